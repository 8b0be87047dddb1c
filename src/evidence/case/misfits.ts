import type { Job } from "../../base/job.ts";
import { checkDocuments } from "../../core/checks/documents.ts";
import { checkEnvelopes } from "../../core/checks/envelopes.ts";
import { readCase } from "../../core/context.ts";
import { isFailure } from "../../core/findings.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { CaseTrust } from "../../core/trust.ts";

/** The digests of the documents that are not the sealed ones, and of the `joined` files if their exchanges are not. */
export function* misfitsOfBundle(bundle: Bundle, trust: CaseTrust, joined: readonly string[]): Job<string[]> {
  const context = yield* readCase(bundle, trust);
  const documents = checkDocuments(context, false).documents.flatMap(
    ({ status, file, impostor }) => (status === "differs" ? file : impostor)?.sha256 ?? [],
  );
  const hasOtherExchanges = joined.length > 0 && checkEnvelopes(context).findings.some(isFailure);
  return hasOtherExchanges ? [...documents, ...joined] : documents;
}
