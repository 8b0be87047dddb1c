// What reviewers write about a result. Entries are only ever added, so that two records can be merged.

import * as v from "valibot";
import { groupBy } from "../../base/collections.ts";
import { compareCodePoints } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";

export const DISPOSITIONS = ["undecided", "pending-evidence", "accept", "decline", "escalate"] as const;

const common = {
  id: v.string(),
  /** The name and the date are as the author stated them. Nothing is signed. */
  author: v.string(),
  date: v.string(),
  /** The ids of the entries that no longer stand because of this one. They stay in the history. */
  replaces: v.array(v.string()),
  /** It was written on another result, such as "edition 1", and came along. Such a disposition waits to be confirmed. */
  written_on: v.optional(v.string()),
};

const dispositionSchema = v.object({
  ...common,
  kind: v.literal("disposition"),
  /** "undecided" withdraws the author's earlier one. */
  disposition: v.picklist(DISPOSITIONS),
  /** How it answered the other reviewers' dispositions that its author could see. */
  act: v.picklist(["decide", "countersign", "dissent", "overrule"]),
  /** The decision on the evidence when the disposition was chosen. */
  decision: v.string(),
});

const topicSchema = v.variant("kind", [
  v.object({ kind: v.literal("finding"), code: v.string(), message: v.string() }),
  /** An event, or anything else that the inspector shows. The label names it where the evidence is not at hand. */
  v.object({ kind: v.literal("element"), key: v.string(), label: v.string() }),
]);

const noteSchema = v.object({
  ...common,
  kind: v.literal("note"),
  /** Empty when it withdraws a note. */
  text: v.string(),
  /** Without it, the note is about the whole result. */
  about: v.optional(topicSchema),
});

const referenceSchema = v.object({ ...common, kind: v.literal("claim-reference"), text: v.string() });

export const entrySchema = v.variant("kind", [dispositionSchema, noteSchema, referenceSchema]);

export type Disposition = (typeof DISPOSITIONS)[number];
export type Topic = v.InferOutput<typeof topicSchema>;
export type DispositionEntry = v.InferOutput<typeof dispositionSchema>;
export type NoteEntry = v.InferOutput<typeof noteSchema>;
export type Entry = v.InferOutput<typeof entrySchema>;

type Unwritten<E> = E extends Entry ? Omit<E, "id" | "author" | "date"> : never;
export type EntryContent = Unwritten<Entry>;
export type Byline = Pick<Entry, "author" | "date">;

/** The id is a hash of the entry and of the one before it, so colleagues who work apart need no counter. */
export function appended(history: readonly Entry[], byline: Byline, content: EntryContent): Entry[] {
  const written = { author: byline.author, date: byline.date, ...content };
  const id = sha256Hex(JSON.stringify([history.at(-1)?.id, written])).slice(0, 16);
  return [...history, { id, ...written }];
}

/** Every entry of both, each once. If the second adds nothing, the first itself is returned. */
export function joinedHistory(known: Entry[], offered: readonly Entry[]): Entry[] {
  const added = newTo(known, offered);
  return added.length > 0 ? byDate(known, added) : known;
}

/** Entries are compared whole, since a file may put other words under a known id. */
export function newTo(known: readonly Entry[], offered: readonly Entry[]): Entry[] {
  const wording = (entry: Entry): string =>
    JSON.stringify([{ ...entry, written_on: undefined }, entry.written_on]);
  const held = new Set(known.map(wording));
  return [...groupBy(offered, wording)].flatMap(([text, [entry]]) => (held.has(text) ? [] : entry));
}

/** Dates are only stated, so they interleave two histories but never reorder either. */
function byDate(first: readonly Entry[], second: readonly Entry[]): Entry[] {
  const all: Entry[] = [];
  let at = 0;
  for (const entry of second) {
    const replaces = new Set(entry.replaces);
    const lastReplaced = first.findLastIndex(({ id }) => replaces.has(id));
    for (let next = first[at]; next; next = first[++at]) {
      if (at > lastReplaced && compareCodePoints(next.date, entry.date) > 0) break;
      all.push(next);
    }
    all.push(entry);
  }
  return all.concat(first.slice(at));
}
