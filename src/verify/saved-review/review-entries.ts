// What reviewers write about a result. Entries are only ever added, so that two records can be merged.

import * as v from "valibot";
import { toUtf8 } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";

export const DISPOSITIONS = ["undecided", "pending-evidence", "accept", "decline", "escalate"] as const;

const common = {
  id: v.string(),
  /** The name and the date are as the author stated them. Nothing is signed. */
  author: v.string(),
  date: v.string(),
  /** The ids of the entries that no longer stand because of this one. They stay in the history. */
  replaces: v.array(v.string()),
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
  const id = sha256Hex(toUtf8(JSON.stringify([history.at(-1)?.id, written]))).slice(0, 16);
  return [...history, { id, ...written }];
}
