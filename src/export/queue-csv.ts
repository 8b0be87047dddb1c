import { groupBy } from "../base/collections.ts";
import { formatNumber } from "../base/text.ts";
import type { GivenRoot } from "../core/anchors/root.ts";
import { OFFICE } from "../report/audience.ts";
import { failuresFirst } from "../report/check.ts";
import { failedCodes, outcomeOf, questionCodes } from "../report/outcome.ts";
import { editedSuffix } from "../report/profile-name.ts";
import type { Report, Result } from "../report/report.ts";
import { keysWith } from "../review/queue/columns.ts";
import { type QueueEntry, queueOf } from "../review/queue/queue.ts";
import { bylineText, entryHeading, noteText, standingText } from "../review/reviewer.ts";
import { claimReferenceOf, notesOn, standingOf } from "../review/standing.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import type { Judged } from "../views/basis.ts";
import { published } from "../views/published.ts";
import { csvText, digestCell } from "./csv.ts";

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
  "cause",
  "values_compared",
  "open_questions",
  "custody",
  "existed_at",
  "edition",
] as const;

const FINDINGS_LISTED = 10;

type Row = Partial<Record<(typeof COLUMNS)[number], string>> & { entry: QueueEntry | undefined };

/**
 * A row for every result, every listed case with no bundle and every input error: nothing drops out.
 * `chosen` are the keys of the queue's columns to add. Without it, those that need not be chosen are added.
 */
export function queueCsv(
  whole: Report,
  judged: readonly Judged[],
  reviewer: ReviewerPart,
  roots: readonly GivenRoot[] = [],
  chosen?: readonly string[],
): string {
  const { report, allDetails } = published(whole, judged, OFFICE);
  const { entries, columns } = queueOf(report, allDetails, roots);
  const keys = chosen ?? keysWith([], columns);
  const added = columns.filter(({ key }) => keys.includes(key));
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const lacking = new Map(
    entries.filter(({ id }) => id === undefined).map((entry) => [entry.subject, entry]),
  );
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
      const notes = notesOn(reviewer, result.id);
      return {
        entry: byId.get(result.id),
        subject: result.subject,
        decision: outcomeOf(result),
        qualifying_notices: [...questionCodes(result), ...qualifiers].join(" "),
        open_questions: result.open_questions
          ?.map(({ code, question, ask }) => `${code}: ${question} ${ask}`)
          .join(" | "),
        custody: result.custody?.summary,
        existed_at: result.existed_at,
        edition: result.editions && String(result.editions.length),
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
        notes: notes.map((note) => noteText(note).replace(/\s+/g, " ")).join(" | "),
        decided_by: standing.positions.map((one) => `${entryHeading(one)} (${bylineText(one)})`).join(" | "),
        notes_by: notes.map(bylineText).join(" | "),
        rulebooks: result.rulebooks
          ?.map(({ id, version, sha256 }) => `${id} v${version} ${digestCell(sha256)}`)
          .join(" | "),
        rule_findings: ruleFindings(result),
        values_compared: result.kind === "case" ? (hasComparedValues(result) ? "yes" : "no") : undefined,
      };
    });
  const byMessage = new Map(report.reconciliation.map((discrepancy) => [discrepancy.message, discrepancy]));
  // A discrepancy about a bundle is already in that bundle's row.
  const problems = report.errors
    .filter(({ message }) => !byMessage.get(message)?.results?.some((id) => sha256s.has(id)))
    .map(({ input, message }): Row => {
      const discrepancy = byMessage.get(message);
      return {
        entry: discrepancy && lacking.get(discrepancy.case_id),
        subject: discrepancy?.case_id,
        decision: discrepancy?.kind === "no-bundle" ? "NO_BUNDLE" : "INPUT_ERROR",
        summary: message,
        file: input,
        reconciliation: discrepancy?.kind,
      };
    });
  const data = [...results, ...problems].map(({ entry, ...row }) => {
    const named = { ...row, cause: entry?.causes.join(" | ") };
    return [...COLUMNS.map((column) => named[column]), ...added.map(({ key }) => entry?.values[key])];
  });
  return csvText([...COLUMNS, ...added.map(({ from, name }) => `${from}: ${name}`)], data);
}

/** A rulebook's rules are not run on a case that was altered. */
function hasComparedValues({ checks }: Result): boolean {
  return checks.some(
    ({ layer, status }) => layer === "consistency" && (status === "PASS" || status === "FAIL"),
  );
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
