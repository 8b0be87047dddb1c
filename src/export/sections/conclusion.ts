// What the reviewers wrote, each entry with its author and date.

import {
  bylineText,
  entryHeading,
  NAMES_ARE_STATED,
  noteText,
  outdatedDecisions,
  STANDING_WORDS,
} from "../../review/reviewer.ts";
import { currentIn, historyOf, isSameName, notesOn, standingOf } from "../../review/standing.ts";
import type { DispositionEntry, Entry } from "../../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";
import { type Content, facts, html, lines, type Markup, muted, paragraphs } from "../html.ts";

/** What stands now, and for later pages, the history and the notes on findings and events. */
export function conclusionSections(
  reviewer: ReviewerPart,
  resultId: string,
  outcome: string,
): { conclusion: Markup; history: Content } {
  const { status, positions, unconfirmed } = standingOf(reviewer, resultId);
  // A reviewer who differs from another must say why, and may have said it on a finding.
  const dissenters = positions.filter(({ act }) => act === "dissent" || act === "overrule");
  const notes = notesOn(reviewer, resultId).filter(
    ({ about, author }) => !about || dissenters.some((one) => isSameName(one.author, author)),
  );
  const history = historyOf(reviewer, resultId);
  const current = new Set(currentIn(history));
  const onFirstPage = new Set<Entry>([...positions, ...unconfirmed, ...notes]);
  const hasMore = history.some((entry) => entry.kind !== "claim-reference" && !onFirstPage.has(entry));
  const rows = history
    .filter((entry) => onFirstPage.has(entry))
    .map((entry): [string, Content] => [
      bylineText(entry),
      entry.kind === "disposition"
        ? positionOf(entry, outcome)
        : html`Note: ${paragraphs(entry.kind === "note" ? noteText(entry) : entry.text)}`,
    ]);
  const entryRow = (entry: Entry): [string, Content] => [
    bylineText(entry),
    current.has(entry)
      ? lines([entryHeading(entry), entry.kind === "note" && paragraphs(entry.text)])
      : muted(`${entryHeading(entry)} (no longer stands)`),
  ];
  const caveat =
    history.length > 0
      ? `This is the reviewers' own word, which the tool has not checked. ${NAMES_ARE_STATED}`
      : "No reviewer has recorded a conclusion.";
  return {
    conclusion: html`<section class="conclusion entries"><h3>The reviewer's conclusion: ${STANDING_WORDS[status]}</h3>${rows.length > 0 && facts(rows)}<p class="muted">${caveat}${hasMore && " See also “History of the review”."}</p></section>`,
    history:
      hasMore &&
      html`<section class="entries"><h3>History of the review</h3>${facts(history.map(entryRow))}</section>`,
  };
}

function positionOf(entry: DispositionEntry, outcome: string): Markup {
  const [earlier] = outdatedDecisions([entry], outcome);
  return html`<b>${entryHeading(entry)}</b>${earlier && ` (chosen when the decision was ${earlier})`}${entry.written_on && ", not confirmed since"}`;
}
