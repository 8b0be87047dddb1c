// A case in little memory: without its file until it is decided, and without its model afterwards. Both are read again
// when they are asked for.

import { finish } from "../../base/job.ts";
import { type Context, readCase } from "../../core/context.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import { forgetModel } from "../../core/format/model.ts";
import { lackedBy } from "../../core/format/second-files.ts";
import type { CaseTrust } from "../../core/trust.ts";
import type { ReleasedFile } from "../kind.ts";
import { hasEditions } from "./editions.ts";
import { privacyOver } from "./explain/privacy.ts";
import { type CaseContent, claimOf } from "./recognize.ts";
import type { VerifiedCase } from "./result.ts";

/** Only a bundle that stands alone: nothing is joined to it, and no other case's root or receipts depend on it. */
export function releaseBundle(
  content: CaseContent,
  file: ReleasedFile<CaseContent>,
): CaseContent | undefined {
  if (content.type !== "bundle") return undefined;
  const { bundle } = content;
  if (!bundle.document || bundle.receipts.length > 0 || hasEditions(bundle)) return undefined;
  if (lackedBy(bundle, ["event_id"]).length > 0) return undefined;
  return {
    type: "released",
    claim: claimOf(content),
    names: bundle.document.tape.keys,
    file,
  };
}

/** An export takes the cases one at a time, so only the last is kept. */
let last: { of: VerifiedCase; context: Context } | undefined;

export function withoutModel(
  { context, privacy, ...plain }: VerifiedCase,
  readBundle: () => Bundle,
): VerifiedCase {
  const lean = readingAgain(plain, privacy.values(), readBundle, { ...context.trust });
  keep(lean, context);
  return lean;
}

/** A function of its own, so that the getter cannot hold on to the first context. */
export function readingAgain(
  plain: Omit<VerifiedCase, "context" | "privacy">,
  privateValues: readonly string[],
  readBundle: () => Bundle,
  trust: CaseTrust,
): VerifiedCase {
  return {
    ...plain,
    privacy: privacyOver(privateValues, plain.rules.rulebooks, plain.audience),
    readBundle,
    get context(): Context {
      return last?.of === this ? last.context : keep(this, finish(readCase(readBundle(), { ...trust })));
    },
  };
}

function keep(of: VerifiedCase, context: Context): Context {
  if (last && last.context.model !== context.model) forgetModel(last.context.model.bundle);
  last = { of, context };
  return context;
}
