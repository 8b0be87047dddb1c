import Papa from "papaparse";
import { groupBy } from "../base/collections.ts";
import { formatNumber, visible } from "../base/text.ts";
import type { ReviewerPart } from "../intake/saved-review.ts";
import { failuresFirst } from "../report/check.ts";
import { failedCodes, outcomeOf } from "../report/outcome.ts";
import type { Report, Result } from "../report/report.ts";
import { bylineText, entryHeading, standingText } from "../review/reviewer.ts";
import { claimReferenceOf, notesOn, standingOf } from "../review/standing.ts";
import { editedSuffix } from "../trust/profile/naming.ts";
import type { ResultDetails } from "../views/details.ts";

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
  "rulebooks",
  "rule_findings",
  "decided_by",
  "notes_by",
] as const;

const FINDINGS_LISTED = 10;

type Row = Partial<Record<(typeof COLUMNS)[number], string>>;

/** A row for every result, every listed case with no bundle and every input error: nothing drops out. */
export function queueCsv(
  report: Report,
  allDetails: readonly ResultDetails[],
  reviewer: ReviewerPart,
): string {
  const flags = groupBy(
    report.reconciliation.flatMap(({ kind, results = [] }) => results.map((id) => ({ kind, id }))),
    ({ id }) => id,
  );
  const sha256s = new Map(allDetails.map(({ result }) => [result.id, result.input_sha256?.[0]]));
  const results = allDetails
    .filter(({ result }) => !result.advisory)
    .map(({ result, qualifiers }): Row => {
      const [file = ""] = result.inputs;
      const standing = standingOf(reviewer, result.id);
      const notes = notesOn(reviewer, result.id).filter(({ about }) => !about);
      return {
        subject: result.subject,
        decision: outcomeOf(result),
        qualifying_notices: qualifiers.join(" "),
        reason_codes: failedCodes(result).join(" "),
        summary: result.summary,
        kind: result.kind,
        file,
        file_sha256: digestCell(sha256s.get(result.parent ?? result.id)),
        rebuilt_root: digestCell(result.computed_root),
        given_root: digestCell(result.given_root?.value),
        root_origin: result.given_root?.origin,
        root_source: result.given_root?.source,
        profile: result.profile && result.profile.id + editedSuffix(result.profile),
        reconciliation: flags
          .get(result.id)
          ?.map(({ kind }) => kind)
          .join(" "),
        claim_reference: claimReferenceOf(reviewer, result.id),
        disposition: standingText(standing, outcomeOf(result)),
        notes: notes.map(({ text }) => text.replace(/\s+/g, " ")).join(" | "),
        decided_by: standing.positions.map((one) => `${entryHeading(one)} (${bylineText(one)})`).join(" | "),
        notes_by: notes.map(bylineText).join(" | "),
        rulebooks: result.rulebooks
          ?.map(({ id, version, sha256 }) => `${id} v${version} ${digestCell(sha256)}`)
          .join(" | "),
        rule_findings: ruleFindings(result),
      };
    });
  const byMessage = new Map(report.reconciliation.map((discrepancy) => [discrepancy.message, discrepancy]));
  // A discrepancy about a bundle is already in that bundle's row.
  const problems = report.errors
    .filter(({ message }) => !byMessage.get(message)?.results?.some((id) => sha256s.has(id)))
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

function ruleFindings({ checks }: Result): string {
  const rules = checks.filter(({ layer }) => layer === "consistency");
  const listed = failuresFirst(rules.flatMap(({ findings }) => findings)).slice(0, FINDINGS_LISTED);
  const more = rules.reduce((sum, { finding_count }) => sum + finding_count, 0) - listed.length;
  return [
    ...listed.map(({ code, message }) => `${code}: ${message}`),
    ...(more > 0 ? [`and ${formatNumber(more)} more`] : []),
  ].join(" | ");
}

/** With the prefix, Excel cannot take a digest such as 1234e56… for a number. */
function digestCell(digest: string | undefined): string | undefined {
  return digest && `sha256:${digest}`;
}

/** What could start a formula, at the start of a cell. */
const AT_START = /^(?=[\s"]*[=+\-@＝＋－＠])/;
/**
 * The same after a separator inside the text, where a spreadsheet set to that separator would begin
 * a cell. A sign after a space, or before a plain amount, starts no formula and is left alone.
 */
const AFTER_SEPARATOR = /(?<=[,;])(?=[\s"]*[=＝]|"*[+\-@＋－＠])(?![+-]\d[\p{L}\p{Sc}\d .%]*(?:[,;]|$))/gu;

/** An apostrophe keeps a spreadsheet from running the text. */
function inert(text: string): string {
  return visible(text).replace(AFTER_SEPARATOR, "'").replace(AT_START, "'");
}
