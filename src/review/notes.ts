// The reviewer's notes, as files are opened and closed. Those in a saved review are only ever offered.

import { isDefined } from "../base/collections.ts";
import type { CaseNotes, Copy, ReviewerPart } from "../intake/saved-review.ts";
import type { Evidence } from "../verify/admit-evidence.ts";
import { type Copies, copyKey, copyOf, evidenceIdOf, idGiver, idTranslator } from "../verify/copies.ts";

export interface NotesOffer {
  id: string;
  source: string;
  reviewer: ReviewerPart;
}

/** What adopting an offer would overwrite. */
export interface Clash {
  name: boolean;
  results: number;
}

/** The notes of each open review, and then those that were still on offer when it was saved. */
export function savedNotesIn({ reviews }: Evidence): NotesOffer[] {
  return [...reviews].flatMap(([file, { reviewer, unadopted }]) => [
    { id: file.id, source: file.name, reviewer },
    ...unadopted.notes.map((earlier, index) => ({
      id: `${file.id}/${index}`,
      source: `${file.name}/${earlier.source}`,
      reviewer: earlier.reviewer,
    })),
  ]);
}

/** A closed copy keeps its id for as long as it has notes, so that no other copy can inherit them. */
export function withOpenCopies(reviewer: ReviewerPart, open: Copies): ReviewerPart {
  const noted = new Set(Object.keys(reviewer.results).map(evidenceIdOf));
  const kept = Object.entries(reviewer.copies).filter(([id]) => noted.has(id));
  return { ...reviewer, copies: { ...Object.fromEntries(kept), ...open } };
}

export function withNotes(reviewer: ReviewerPart, resultId: string, notes: CaseNotes): ReviewerPart {
  return { ...reviewer, results: { ...reviewer.results, [resultId]: notes } };
}

export function isBlank({ claim_reference, disposition, notes, finding_notes }: CaseNotes): boolean {
  return claim_reference === "" && disposition === "undecided" && notes === "" && finding_notes.length === 0;
}

/** The evidence that has notes and is not among the `open`. */
export function notedBeyond({ results, copies }: ReviewerPart, open: ReadonlySet<string>): Copy[] {
  const noted = new Set(
    Object.entries(results).flatMap(([id, notes]) => (isBlank(notes) ? [] : evidenceIdOf(id))),
  );
  return [...noted]
    .filter((id) => !open.has(id))
    .map((id) => copyOf(id, copies))
    .filter(isDefined);
}

/** Only the notes on these copies: others may be about another patient. */
export function limitedTo(reviewer: ReviewerPart, wanted: readonly Copy[]): ReviewerPart {
  const keys = new Set(wanted.map(copyKey));
  const copies = Object.fromEntries(
    Object.entries(reviewer.copies).filter(([, copy]) => keys.has(copyKey(copy))),
  );
  const results = Object.entries(reviewer.results).filter(([id]) => copyOf(id, copies));
  return { ...reviewer, copies, results: Object.fromEntries(results) };
}

/** Two people's words are never joined. Where both wrote on one result, `winner` says whose stand. */
export function adopted(own: ReviewerPart, saved: ReviewerPart, winner: "own" | "saved"): ReviewerPart {
  const offered = underIdsOf(own, saved);
  const stays = (id: string): boolean => winner === "own" && !isBlankAt(own, id);
  const taken = Object.entries(offered.results).filter(([id]) => !stays(id));
  const [first, second] = winner === "own" ? [own, saved] : [saved, own];
  // A date belongs with the name that it was written beside.
  const signer = first.name || !second.name ? first : second;
  const isSamePerson = !clashesInName(own, saved);
  return {
    name: signer.name,
    date: isSamePerson ? first.date || second.date : signer.date,
    results: { ...own.results, ...Object.fromEntries(taken) },
    copies: offered.copies,
  };
}

export function clashOf(own: ReviewerPart, saved: ReviewerPart): Clash {
  return {
    name: clashesInName(own, saved),
    results: differing(own, saved).filter((id) => !isBlankAt(own, id)).length,
  };
}

/** An offer that would change nothing needs no answer. */
export function addsNothing(own: ReviewerPart, saved: ReviewerPart): boolean {
  const isHeld = (member: "name" | "date"): boolean => saved[member] === "" || saved[member] === own[member];
  return isHeld("name") && isHeld("date") && differing(own, saved).length === 0;
}

function clashesInName(own: ReviewerPart, saved: ReviewerPart): boolean {
  return own.name !== "" && saved.name !== "" && own.name !== saved.name;
}

function isBlankAt({ results }: ReviewerPart, resultId: string): boolean {
  const notes = results[resultId];
  return !notes || isBlank(notes);
}

/** The results on which the saved notes say something else. */
function differing(own: ReviewerPart, saved: ReviewerPart): string[] {
  const wording = (notes: CaseNotes | undefined): string =>
    !notes || isBlank(notes)
      ? ""
      : JSON.stringify([
          notes.claim_reference,
          notes.disposition,
          notes.disposition_on,
          notes.notes,
          notes.finding_notes,
        ]);
  return Object.entries(underIdsOf(own, saved).results)
    .filter(([id, notes]) => wording(notes) !== wording(own.results[id]))
    .map(([id]) => id);
}

/** The saved notes under the ids that their copies have here. A copy that is not here gets a free id. */
function underIdsOf(own: ReviewerPart, saved: ReviewerPart): Pick<ReviewerPart, "results" | "copies"> {
  const noted = Object.keys(saved.results)
    .map((id) => copyOf(id, saved.copies))
    .filter(isDefined);
  const idOf = idGiver(own.copies, [saved.copies], noted);
  const copies = { ...own.copies, ...Object.fromEntries(noted.map((copy) => [idOf(copy), copy])) };
  const idHere = idTranslator(copies);
  const results = Object.entries(saved.results).flatMap(([savedId, notes]) => {
    const id = idHere(savedId, saved.copies);
    return id ? [[id, notes] as const] : [];
  });
  return { copies, results: Object.fromEntries(results) };
}

/** What is to be remembered after each run: the open copies, and which offers need no answer. */
export function afterRun(
  { reviewer, answered }: Notebook,
  open: Copies,
  offers: readonly NotesOffer[],
): Notebook {
  const next = withOpenCopies(reviewer, open);
  return {
    reviewer: next,
    answered: offers
      .filter(({ id, reviewer: saved }) => answered.includes(id) || addsNothing(next, saved))
      .map(({ id }) => id),
  };
}

export interface Notebook {
  reviewer: ReviewerPart;
  /** The ids of the offers that were adopted or set aside. */
  answered: readonly string[];
}
