import { isCase } from "../../../evidence/case/index.ts";
import type { ReportOptions } from "../../../export/html-report.ts";
import { type Letter, requestLetters, type Signature } from "../../../export/request.ts";
import { type FieldGroup, fieldGroupsOf } from "../../../export/values/fields.ts";
import { toneOf, URGENCY } from "../../../report/outcome.ts";
import { fileLabeller, type Judged } from "../../../views/basis.ts";
import { reportOnOne } from "../exports.ts";
import type { OpenResults } from "../open-results.ts";

// Without an id, these are about the whole queue.

export function reportChoices(
  open: OpenResults,
  id: string | undefined,
): { groups: FieldGroup[]; submissions: { id: string; name: string }[] } {
  const all = allIn(open);
  if (id === undefined) return { groups: fieldGroupsOf(all), submissions: [] };
  const own = open.details(id);
  const fileLabel = fileLabeller(all);
  const submissions = all
    .filter((other) => other.result.id !== id && isSameCase(own, other) && !areEditions(own, other))
    .map((other) => ({ id: other.result.id, name: fileLabel(other) }));
  return { groups: fieldGroupsOf([own]), submissions };
}

/** Of a queue, it shows the result that most needs attention. */
export async function reportPreview(
  open: OpenResults,
  id: string | undefined,
  options: ReportOptions & { compareWith?: string },
): Promise<string> {
  const [urgent] = allIn(open)
    .filter(({ result }) => !result.advisory)
    .sort((a, b) => URGENCY[toneOf(a.result)] - URGENCY[toneOf(b.result)]);
  const shown = id === undefined ? urgent : open.details(id);
  return shown ? await reportOnOne(open, shown, options) : "";
}

export function letters(open: OpenResults, id: string, signature: Signature): Letter[] {
  const details = open.details(id);
  return details.result.later_edition ? [] : requestLetters(details, signature);
}

function allIn({ evaluation }: OpenResults): Judged[] {
  return [...(evaluation?.allDetails.values() ?? [])];
}

/** A report on a case tells of its editions already. */
function areEditions({ result: one }: Judged, { result: other }: Judged): boolean {
  return one.later_edition === other.id || other.later_edition === one.id;
}

function isSameCase(one: Judged, other: Judged): boolean {
  if (!isCase(one) || !isCase(other)) return false;
  const [own, theirs] = [one, other].map(({ verified }) => verified.context.model.bundle.majorityCaseId);
  return one.result.subject === other.result.subject || (own !== undefined && own === theirs);
}
