import { groupBy } from "../../base/collections.ts";
import { compareCodePoints, visible } from "../../base/text.ts";
import type { ReviewerPart } from "../../intake/saved-review.ts";
import { type Tone, URGENCY } from "../../report/outcome.ts";
import type { Discrepancy } from "../../report/report.ts";
import { standingText } from "../../review/reviewer.ts";
import { standingOf } from "../../review/standing.ts";
import type { Summary } from "../engine/summary.ts";

/** One line of the queue: a result, or a case that is in the list of roots but has no result. */
export interface Line {
  id: string | undefined;
  subject: string;
  outcome: string;
  tone: Tone;
  input: string;
  codes: string;
  qualifiers: string;
  flags: string;
  disposition: string;
}

export type Column = Exclude<keyof Line, "id" | "tone">;

export const DISCREPANCY_WORDS: Record<Discrepancy["kind"], string> = {
  "no-bundle": "listed, but no bundle",
  "unread-bundle": "no readable bundle",
  "not-listed": "not listed",
  "unread-root": "no readable root",
  "root-under-other-id": "root listed under another id",
  "conflicting-roots": "roots conflict",
  "several-submissions": "several submissions",
};

export function linesOf({ rows, reconciliation }: Summary, reviewer: ReviewerPart): Line[] {
  const byResult = groupBy(
    reconciliation.flatMap(({ kind, results = [] }) => results.map((id) => ({ kind, id }))),
    ({ id }) => id,
  );
  const results = rows.map(({ id, subject, outcome, tone, input, reason_codes, qualifiers }): Line => {
    const standing = standingOf(reviewer, id);
    const discrepancies = byResult.get(id) ?? [];
    return {
      id,
      subject,
      outcome,
      tone,
      input,
      codes: reason_codes.join(" "),
      qualifiers: qualifiers.join(" "),
      flags: [...new Set(discrepancies.map(({ kind }) => DISCREPANCY_WORDS[kind]))].join(", "),
      disposition: standing.status === "undecided" ? "" : visible(standingText(standing, outcome)),
    };
  });
  const lacking = reconciliation
    .filter(({ kind }) => kind === "no-bundle" || kind === "unread-bundle")
    .map(
      ({ case_id, kind }): Line => ({
        id: undefined,
        subject: case_id,
        outcome: kind === "no-bundle" ? "NO BUNDLE" : "NOT READ",
        tone: "open",
        input: "",
        codes: "",
        qualifiers: "",
        flags: DISCREPANCY_WORDS[kind],
        disposition: "",
      }),
    );
  return results.concat(lacking);
}

/** Decisions sort by urgency, and numbers inside text by their value. */
export function compareBy(column: Column): (a: Line, b: Line) => number {
  const padded = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return (a: Line, b: Line): number =>
    (column === "outcome" ? URGENCY[a.tone] - URGENCY[b.tone] : 0) ||
    compareCodePoints(padded(a[column]), padded(b[column]));
}
