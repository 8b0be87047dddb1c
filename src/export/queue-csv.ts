import Papa from "papaparse";
import { groupBy } from "../base/collections.ts";
import { visible } from "../base/text.ts";
import type { ReviewerPart } from "../intake/saved-review.ts";
import type { Dossier } from "../result/dossier.ts";
import { failedCodes, outcomeOf } from "../result/outcome.ts";
import type { Report } from "../result/report.ts";
import { dispositionText, notesOn } from "./reviewer.ts";

const COLUMNS = [
  "subject",
  "decision",
  "qualifying_notices",
  "reason_codes",
  "summary",
  "kind",
  "file",
  "file_sha256",
  "rebuilt_root",
  "given_root",
  "root_origin",
  "root_source",
  "profile",
  "reconciliation",
  "claim_reference",
  "disposition",
  "notes",
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string>>;

/** A row for every result, every listed case with no bundle and every input error: nothing drops out. */
export function queueCsv(report: Report, dossiers: readonly Dossier[], reviewer: ReviewerPart): string {
  const digests = new Map(report.inputs.map(({ name, sha256 }) => [name, sha256]));
  const discrepancies = groupBy(
    report.reconciliation.flatMap(({ kind, inputs }) => inputs.map((input) => ({ kind, input }))),
    ({ input }) => input,
  );
  const results = dossiers
    .filter(({ result }) => !result.advisory)
    .map(({ result, qualifiers }): Row => {
      const [file = ""] = result.inputs;
      const part = notesOn(reviewer, result.id);
      return {
        subject: result.subject,
        decision: outcomeOf(result),
        qualifying_notices: qualifiers.join(" "),
        reason_codes: failedCodes(result).join(" "),
        summary: result.summary,
        kind: result.kind,
        file,
        file_sha256: digestCell(digests.get(file)),
        rebuilt_root: digestCell(result.computed_root),
        given_root: digestCell(result.given_root?.value),
        root_origin: result.given_root?.origin,
        root_source: result.given_root?.source,
        profile: result.profile?.id,
        reconciliation: discrepancies
          .get(file)
          ?.map(({ kind }) => kind)
          .join(" "),
        claim_reference: part.claim_reference,
        disposition: dispositionText(part, outcomeOf(result)),
        notes: part.notes.replace(/\s+/g, " "),
      };
    });
  const byMessage = new Map(report.reconciliation.map((discrepancy) => [discrepancy.message, discrepancy]));
  const files = new Set(results.map(({ file }) => file));
  // A discrepancy about a bundle is already in that bundle's row.
  const problems = report.errors
    .filter(({ input, message }) => !(files.has(input) && byMessage.has(message)))
    .map(({ input, message }): Row => {
      const discrepancy = byMessage.get(message);
      return {
        subject: discrepancy?.case_id,
        decision: discrepancy?.kind === "no-bundle" ? "NO_BUNDLE" : "INPUT_ERROR",
        summary: message,
        file: input,
        reconciliation: discrepancy?.kind,
      };
    });
  const data = [...results, ...problems].map((row) => COLUMNS.map((column) => inert(row[column] ?? "")));
  // The byte-order mark makes Excel read the file as UTF-8.
  return `\ufeff${Papa.unparse({ fields: [...COLUMNS], data }, { quotes: true })}\r\n`;
}

/** With the prefix, Excel cannot take a digest such as 1234e56… for a number. */
function digestCell(digest: string | undefined): string | undefined {
  return digest && `sha256:${digest}`;
}

/**
 * An apostrophe before anything that could start a formula. Also after a separator inside the
 * text, because a spreadsheet set to another separator would begin a new cell there.
 */
function inert(text: string): string {
  return visible(text).replace(/(^|[,;])([\s"]*[=+\-@＝＋－＠])/g, "$1'$2");
}
