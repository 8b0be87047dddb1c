// A bundle's exchanges and receipts may come as a second file. Many cases use the same event ids, so
// a second file goes to the bundle beside it, and to one further away only if its hashes say so.

import { addTo, isDefined, memoize, unique } from "../../base/collections.ts";
import { compareCodePoints, listOf } from "../../base/text.ts";
import { type Bundle, withSecondFile } from "../../core/format/bundle.ts";
import { folderOf } from "../../intake/files.ts";
import type { UnreadableFile } from "../../intake/unreadable.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { EvidenceItem, JoinContext, Joined } from "../kind.ts";
import type { CaseContent } from "./recognize.ts";

/** A bundle, with the second files that have been joined to it so far. */
interface Submission {
  item: EvidenceItem;
  bundle: Bundle;
  joinedIds: string[];
}

interface SecondFile {
  item: EvidenceItem;
  records: Bundle;
}

/** What a bundle lacks or a second file has: an exchange by its event's id, or a record by its hash. */
interface Piece {
  eventId: string | undefined;
  hash: string | undefined;
}

/** Words by which a second file and a bundle recognize each other. More in common is a better match. */
type Labels = (piece: Piece, item: EvidenceItem) => (string | undefined)[];

/** A label that more bundles than this share tells none of them apart, so the rest need no counting. */
const RIVALS_COUNTED = 16;

/** Remembered, so that a bundle keeps its identity, and its hashed model, from one run to the next. */
const joined: (bundle: Bundle) => (second: Bundle) => Bundle = memoize((bundle) =>
  memoize((second) => withSecondFile(bundle, second)),
);

export function joinSecondFiles(
  items: readonly EvidenceItem<CaseContent>[],
  { unreadable, trust, diagnostics }: JoinContext,
): Joined<CaseContent> {
  const submissions = items.flatMap((item): Submission[] =>
    item.content.type === "bundle" ? [{ item, bundle: item.content.bundle, joinedIds: [] }] : [],
  );
  const files = items.flatMap((item): SecondFile[] =>
    item.content.type === "second-file" ? [{ item, records: item.content.bundle }] : [],
  );
  const beside: Labels = ({ eventId, hash }, item) => [
    eventId && `${item.directory} id ${eventId}`,
    hash && `${item.directory} hash ${hash}`,
  ];
  const anywhere: Labels = ({ hash }) => [hash];
  const matcher = new Matcher(
    submissions,
    unique(trust.profiles.available.map(({ names }) => names.event_id)),
    diagnostics,
  );
  for (const { item } of matcher.join(matcher.join(files, beside), anywhere))
    diagnostics.error(
      item.record.name,
      "This file holds only exchanges or receipts, and no open bundle lacks them. Open it together with its bundle, from the same folder.",
    );

  // Rejecting these for lack of exchanges would blame the sender for our own trouble.
  const mayBeUnread = unreadExchangesNear(unreadable, submissions);
  const waiting = new Set(
    submissions.filter(
      (submission) =>
        (matcher.inDoubt.has(submission) || mayBeUnread(submission)) && lacksExchanges(submission.bundle),
    ),
  );
  for (const { bundle } of waiting)
    diagnostics.error(
      bundle.inputs[0],
      "Not verified: it lacks exchanges, and a file that may hold them could not be used.",
    );
  const ready = submissions
    .filter((submission) => !waiting.has(submission) && isWholeCase(submission.bundle, diagnostics))
    .map(({ item, bundle, joinedIds }) => ({
      ...item,
      joinedIds,
      content: { type: "bundle" as const, bundle },
    }));
  return {
    items: [...ready, ...items.filter(({ content }) => content.type === "disclosure")],
    waiting: [...waiting].map(({ bundle }) => ({
      name: bundle.inputs[0],
      holds: "events",
      caseId: bundle.majorityCaseId,
    })),
  };
}

/** If each event of a sound case came as a file and was judged as a case, every one would be rejected. */
function isWholeCase({ document, events, inputs }: Bundle, diagnostics: Diagnostics): boolean {
  const isLoneEvent = !document && events.length === 1;
  if (isLoneEvent)
    diagnostics.error(
      inputs[0],
      "This is a single event, and not a case. Put all of a case's events in one file.",
    );
  return !isLoneEvent;
}

class Matcher {
  /** The bundles that an ambiguous second file may belong to. */
  readonly inDoubt = new Set<Submission>();
  readonly #submissions: readonly Submission[];
  readonly #idFields: readonly string[];
  readonly #diagnostics: Diagnostics;

  constructor(submissions: readonly Submission[], idFields: readonly string[], diagnostics: Diagnostics) {
    this.#submissions = submissions;
    this.#idFields = idFields;
    this.#diagnostics = diagnostics;
  }

  /** Joins each file to the one bundle that it matches best, and returns the files that match none. */
  join(files: readonly SecondFile[], labelsOf: Labels): SecondFile[] {
    if (files.length === 0) return [];
    const labelled = (pieces: Piece[], item: EvidenceItem): string[] =>
      unique(pieces.flatMap((piece) => labelsOf(piece, item)).filter(isDefined));
    const lacking = new Map<string, Submission[]>();
    for (const submission of this.#submissions)
      for (const label of labelled(this.#lackedBy(submission.bundle), submission.item))
        addTo(lacking, label, submission);
    const matches = files.map((file) => {
      const labels = labelled(piecesOf(file.records), file.item);
      return { file, labels, ...bestAmong(labels.map((label) => lacking.get(label) ?? [])) };
    });
    // Of two files for the same events, the order in which they came must not choose.
    matches.sort(
      (a, b) => b.score - a.score || compareCodePoints(a.file.item.record.sha256, b.file.item.record.sha256),
    );
    const ambiguous = new Set<string>();
    for (const { file, labels, best } of matches) {
      if (best.length === 1) this.#add(file, best[0] as Submission);
      if (best.length <= 1) continue;
      for (const label of labels) ambiguous.add(label);
      this.#diagnostics.error(
        file.item.record.name,
        `It is ambiguous which bundle these exchanges belong to: they name events of ${listOf(best.map(({ bundle }) => bundle.inputs[0]))}. Put each case in a folder of its own.`,
      );
    }
    for (const label of ambiguous) for (const rival of lacking.get(label) ?? []) this.inDoubt.add(rival);
    return matches.filter(({ best }) => best.length === 0).map(({ file }) => file);
  }

  #add({ item, records }: SecondFile, submission: Submission): void {
    const present = eventsWithExchange(submission.bundle);
    if (records.exchanges.some(({ eventId }) => eventId !== undefined && present.has(eventId))) {
      this.#diagnostics.error(
        item.record.name,
        `These exchanges were not used: there already are exchanges for the same events in ${listOf(submission.bundle.inputs)}, so it is ambiguous which are meant.`,
      );
      this.inDoubt.add(submission);
      return;
    }
    submission.bundle = joined(submission.bundle)(records);
    submission.joinedIds.push(item.id);
  }

  #lackedBy(bundle: Bundle): Piece[] {
    const present = eventsWithExchange(bundle);
    const receipts = new Set(bundle.receipts.map(({ hash }) => hash));
    return bundle.events.flatMap(({ node }) => {
      const eventId = this.#idFields.map((field) => node.get(field)?.string).find(isDefined);
      const [envelope, receipt] = [node.get("a2a_envelope_hash")?.string, node.get("receipt_sha256")?.string];
      return [
        ...(envelope === undefined || present.has(eventId) ? [] : [{ eventId, hash: envelope }]),
        ...(receipt === undefined || receipts.has(receipt) ? [] : [{ eventId: undefined, hash: receipt }]),
      ];
    });
  }
}

function eventsWithExchange({ exchanges }: Bundle): Set<string | undefined> {
  return new Set(exchanges.map(({ eventId }) => eventId));
}

function piecesOf({ exchanges, receipts }: Bundle): Piece[] {
  return [...exchanges, ...receipts.map(({ hash }) => ({ eventId: undefined, hash }))];
}

/** The bundles that are in most of the lists, and in how many. */
function bestAmong(lists: readonly Submission[][]): { best: Submission[]; score: number } {
  const scores = new Map<Submission, number>();
  let score = 0;
  for (const list of lists) {
    // A label that is a bundle's own outweighs any number that it shares with a crowd.
    const weight = list.length > RIVALS_COUNTED ? 1 / lists.length : 1;
    for (const submission of list.slice(0, RIVALS_COUNTED)) {
      const sum = (scores.get(submission) ?? 0) + weight;
      scores.set(submission, sum);
      score = Math.max(score, sum);
    }
  }
  return { best: [...scores.keys()].filter((submission) => scores.get(submission) === score), score };
}

/** Whether a file that could not be read may hold a bundle's exchanges. */
function unreadExchangesNear(
  unreadable: readonly UnreadableFile[],
  submissions: readonly Submission[],
): (submission: Submission) => boolean {
  const folderOfCase = ({ bundle }: Submission): string => folderOf(bundle.inputs[0]);
  const foldersOf = (holds: UnreadableFile["holds"]): Set<string> =>
    new Set(unreadable.filter((file) => file.holds === holds).map(({ name }) => folderOf(name)));
  const [ofExchanges, ofUnknown] = [foldersOf("exchanges"), foldersOf("unknown")];
  const withBundles = new Set(submissions.map(folderOfCase));
  const liesApart = [...ofExchanges].some((folder) => !withBundles.has(folder));
  return (submission: Submission): boolean =>
    ofExchanges.has(folderOfCase(submission)) ||
    (submission.bundle.exchanges.length === 0 && (liesApart || ofUnknown.has(folderOfCase(submission))));
}

function lacksExchanges({ events, exchanges }: Bundle): boolean {
  return events.filter(({ node }) => node.get("a2a_envelope_hash")).length > exchanges.length;
}
