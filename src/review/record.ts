// Adds a reviewer's entries to a result's history. Nothing is ever changed or taken out.

import { groupBy } from "../base/collections.ts";
import {
  appended,
  type Byline,
  type Disposition,
  type DispositionEntry,
  type Entry,
  type EntryContent,
  type NoteEntry,
  type Topic,
} from "../verify/saved-review/review-entries.ts";
import type { ReviewerPart } from "../verify/saved-review/saved-review.ts";
import { claimReferenceOf, currentIn, historyOf, isSameName, type Standing, standingOf } from "./standing.ts";

export interface Choice {
  disposition: Disposition;
  /** The decision on the evidence that the reviewer has before them. */
  decision: string;
  /** It takes the place of the other reviewers' dispositions that differ, and does not stand beside them. */
  overrule?: boolean;
}

/** What choosing a disposition amounts to, given what the other reviewers have chosen. */
function actOf({ positions }: Standing, author: string, choice: Choice): DispositionEntry["act"] {
  const others = positions.filter((position) => !isSameName(position.author, author));
  if (others.length === 0 || choice.disposition === "undecided") return "decide";
  const agreeing = others.filter(({ disposition }) => disposition === choice.disposition);
  if (choice.overrule && agreeing.length < others.length) return "overrule";
  return agreeing.length > 0 ? "countersign" : "dissent";
}

/** It replaces the author's own earlier disposition. One that repeats it adds nothing. */
export function withDisposition(
  reviewer: ReviewerPart,
  resultId: string,
  byline: Byline,
  choice: Choice,
): ReviewerPart {
  const { disposition, decision } = choice;
  const standing = standingOf(reviewer, resultId);
  const act = actOf(standing, byline.author, choice);
  const replaced = [...standing.positions, ...standing.unconfirmed].filter(
    (position) =>
      isSameName(position.author, byline.author) ||
      (act === "overrule" && position.disposition !== disposition),
  );
  const repeats =
    replaced.length === 0
      ? disposition === "undecided"
      : replaced.every(
          (own) => own.disposition === disposition && own.decision === decision && !own.written_on,
        );
  if (repeats) return reviewer;
  const replaces = idsOf(replaced);
  return withEntry(reviewer, resultId, byline, { replaces, kind: "disposition", disposition, act, decision });
}

/** A disposition that differs from a colleague's needs a note that says why. */
export function lacksReason(standing: Standing, author: string, choice: Choice, note: string): boolean {
  const act = actOf(standing, author, choice);
  return (act === "dissent" || act === "overrule") && note.trim() === "";
}

/** The same disposition and note on many results. Those with one history and one decision share the history that follows. */
export function withDispositionOnEach(
  reviewer: ReviewerPart,
  results: readonly { id: string; outcome: string }[],
  byline: Byline,
  { disposition, note }: { disposition: Disposition; note: string },
): ReviewerPart {
  const changed = new Map<string, Entry[]>();
  for (const [decision, decided] of groupBy(results, ({ outcome }) => outcome))
    for (const [history, alike] of groupBy(decided, ({ id }) => historyOf(reviewer, id))) {
      const { id: first } = alike[0];
      const alone = { ...reviewer, results: { [first]: history } };
      const next = withNote(
        withDisposition(alone, first, byline, { disposition, decision }),
        first,
        byline,
        note,
      );
      for (const { id } of next === alone ? [] : alike) changed.set(id, historyOf(next, first));
    }
  return changed.size > 0
    ? { ...reviewer, results: Object.fromEntries([...Object.entries(reviewer.results), ...changed]) }
    : reviewer;
}

export function withNote(
  reviewer: ReviewerPart,
  resultId: string,
  byline: Byline,
  text: string,
  about?: Topic,
): ReviewerPart {
  if (text.trim() === "") return reviewer;
  return withEntry(reviewer, resultId, byline, { replaces: [], kind: "note", text: text.trim(), about });
}

export function withNoteWithdrawn(
  reviewer: ReviewerPart,
  resultId: string,
  byline: Byline,
  { id, about }: NoteEntry,
): ReviewerPart {
  return withEntry(reviewer, resultId, byline, { replaces: [id], kind: "note", text: "", about });
}

export function withClaimReference(
  reviewer: ReviewerPart,
  resultId: string,
  byline: Byline,
  text: string,
): ReviewerPart {
  if (text.trim() === claimReferenceOf(reviewer, resultId)) return reviewer;
  const kind = "claim-reference";
  const replaces = idsOf(currentIn(historyOf(reviewer, resultId)).filter((entry) => entry.kind === kind));
  return withEntry(reviewer, resultId, byline, { replaces, kind, text: text.trim() });
}

function withEntry(
  reviewer: ReviewerPart,
  resultId: string,
  byline: Byline,
  content: EntryContent,
): ReviewerPart {
  const history = appended(historyOf(reviewer, resultId), byline, content);
  return { ...reviewer, results: { ...reviewer.results, [resultId]: history } };
}

function idsOf(entries: readonly Entry[]): string[] {
  return entries.map(({ id }) => id);
}
