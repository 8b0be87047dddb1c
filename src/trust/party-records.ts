// A party's own log, which the reviewer has from that party, and the form in which a saved review keeps it.
import * as v from "valibot";
import { memoize } from "../base/collections.ts";
import { finish, type Job } from "../base/job.ts";
import { toUtf8 } from "../base/text.ts";
import { type Bundle, hashBundle, type Located, readBundle } from "../core/format/bundle.ts";
import { contentOfRecords } from "../core/format/records.ts";
import { parseJson } from "../json/read.ts";
import { jsonLine, objectOf } from "../json/write.ts";

export interface PartyRecords {
  party: string;
  source: string;
  /** Of the file as it was given. */
  sha256: string;
  /** None if the file could not be read. The party's word is then still needed. */
  parts: Bundle[];
}

export const savedRecordsSchema = v.object({
  party: v.string(),
  source: v.string(),
  sha256: v.string(),
  parts: v.array(v.string()),
});

export type SavedRecords = v.InferOutput<typeof savedRecordsSchema>;

/** `keeps` picks the records to save. A log stays a plain list, in which a later copy of an exchange replaces an earlier. */
export function saveRecords(
  { parts, ...about }: PartyRecords,
  keeps: (record: Located) => boolean = (): boolean => true,
): SavedRecords {
  const textOf = ({ document, ...part }: Bundle): string[] => {
    const lists = [part.events, part.exchanges, part.receipts, part.unanswered ?? []].map((list) =>
      list.filter(keeps).map(({ node }) => node),
    );
    const [events = [], exchanges = [], receipts = []] = lists;
    const all = lists.flat();
    return all.length > 0
      ? [jsonLine(document ? objectOf({ events, a2a_exchanges: exchanges, receipts }) : all)]
      : [];
  };
  return { ...about, parts: parts.flatMap(textOf) };
}

/** Memoized, because a review's trust is restored again whenever an input changes. */
export const restoreRecords: (saved: SavedRecords) => PartyRecords = memoize(({ parts, ...about }) => ({
  ...about,
  parts: parts.map((text) =>
    finish(text.startsWith("[") ? restoreLog(text, about.source) : readBundle(toUtf8(text), about.source)),
  ),
}));

/** Of a log's lines on its calls, only the unanswered requests were saved. */
function restoreLog(text: string, source: string): Job<Bundle> {
  const content = contentOfRecords(parseJson(text).items(), source);
  return hashBundle({ ...content, unanswered: content.callLines }, source);
}
