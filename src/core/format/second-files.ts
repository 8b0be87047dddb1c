// A bundle's exchanges and receipts may come as a second file. A file joins the one bundle that lacks
// all of its records that any bundle lacks. If there is no such bundle, or several, it is not used.

import { addTo, groupBy, isDefined, memoize, unique } from "../../base/collections.ts";
import { compareCodePoints } from "../../base/text.ts";
import type { InputRecord } from "../public-types.ts";
import type { Bundle } from "./bundle.ts";

/** A file of events, or a second file. */
export interface CaseFile {
  id: string;
  record: InputRecord;
  /** The same for files that lie beside each other. */
  directory: string;
  bundle: Bundle;
}

/** A file of events, whose `bundle` has the records of the second files that joined it. */
export interface JoinedCase extends CaseFile {
  joined: InputRecord[];
  /** A file that may be its own was not used. */
  inDoubt: boolean;
}

export interface UnusedFile {
  file: CaseFile;
  /** "contested": its bundle has other exchanges for the same events, or is offered them by another file. */
  cause: "no bundle" | "several bundles" | "contested";
  /** The bundle that it is contested for, or two of the several. */
  cases: JoinedCase[];
}

/** What a bundle lacks or a second file has. A receipt has no event id. */
interface Piece {
  hash: string;
  eventId?: string;
}

type Key = (piece: Piece, directory: string) => string | undefined;

/**
 * How a record is recognized, tried in this order. An altered exchange still joins its bundle by its
 * event's id, and fails it. Many cases use the same ids, so that holds only within a folder.
 */
const KEYS: readonly Key[] = [
  ({ hash }: Piece, directory: string): string => `${directory} ${hash}`,
  ({ eventId }: Piece, directory: string): string | undefined => eventId && `${directory} ${eventId}`,
  ({ hash }: Piece): string => hash,
];

/** `idFields` are the names that the profiles give to an event's id. */
export function joinSecondFiles<F extends CaseFile>(
  bundles: readonly F[],
  secondFiles: readonly CaseFile[],
  idFields: readonly string[],
): { cases: (F & JoinedCase)[]; unused: UnusedFile[] } {
  const cases = bundles.map((file): F & JoinedCase => ({ ...file, joined: [], inDoubt: false }));
  const unused: UnusedFile[] = [];
  // A whole file comes before a copy of part of it, and the order in which they came decides nothing.
  let left = secondFiles.toSorted(
    (a, b) => b.bundle.exchanges.length - a.bundle.exchanges.length || compareCodePoints(a.id, b.id),
  );
  for (const key of KEYS) {
    if (left.length === 0) break;
    const matches = matched(left, cases, key, idFields);
    left = matches.unmatched;
    unused.push(...matches.ambiguous);
    for (const [owner, files] of matches.byOwner) unused.push(...join(owner, files, idFields));
  }
  for (const file of left) unused.push({ file, cause: "no bundle", cases: [] });
  return { cases, unused };
}

function matched(
  files: readonly CaseFile[],
  cases: readonly JoinedCase[],
  key: Key,
  idFields: readonly string[],
): { byOwner: Map<JoinedCase, CaseFile[]>; ambiguous: UnusedFile[]; unmatched: CaseFile[] } {
  const lacking = new Map<string | undefined, Set<JoinedCase>>();
  for (const one of cases)
    for (const name of lackedBy(one.bundle, idFields).map((piece) => key(piece, one.directory)))
      if (name) lacking.set(name, (lacking.get(name) ?? new Set<JoinedCase>()).add(one));
  const byOwner = new Map<JoinedCase, CaseFile[]>();
  const ambiguous: UnusedFile[] = [];
  const unmatched: CaseFile[] = [];
  const inDoubt = new Set<Set<JoinedCase>>();
  for (const file of files) {
    const pieces = [...file.bundle.exchanges, ...file.bundle.receipts];
    const sets = pieces.map((piece) => lacking.get(key(piece, file.directory))).filter(isDefined);
    const [owner, rival] = firstTwo(sets.toSorted((a, b) => a.size - b.size).slice(0, 1), (one) =>
      sets.every((set) => set.has(one)),
    );
    if (sets.length === 0) unmatched.push(file);
    else if (owner && !rival) addTo(byOwner, owner, file);
    else {
      ambiguous.push({
        file,
        cause: "several bundles",
        cases: owner && rival ? [owner, rival] : firstTwo(sets),
      });
      for (const set of sets) inDoubt.add(set);
    }
  }
  for (const set of inDoubt) for (const one of set) one.inDoubt = true;
  return { byOwner, ambiguous, unmatched };
}

/** Two are enough to show a doubt, and thousands of cases may lack the same record. */
function firstTwo<T>(sets: readonly Set<T>[], fits: (one: T) => boolean = () => true): T[] {
  const found = new Set<T>();
  for (const set of sets)
    for (const one of set) if (fits(one) && found.add(one).size === 2) return [...found];
  return [...found];
}

/** Where two files give different exchanges for one event, only a file with the exchange that the event records is used. */
function join(owner: JoinedCase, files: readonly CaseFile[], idFields: readonly string[]): UnusedFile[] {
  const offers = files.flatMap((file) =>
    file.bundle.exchanges.map(({ eventId, hash }) => ({ file, eventId, hash })),
  );
  const recorded = new Set(lackedBy(owner.bundle, idFields).map(({ hash }) => hash));
  const contested = new Set(
    [...groupBy(offers, ({ eventId }) => eventId).values()]
      .filter((same) => unique(same.map(({ file }) => file)).length > 1)
      .filter((same) => same.some(({ hash }) => hash !== same[0].hash))
      .flatMap((same) => same.filter(({ hash }) => !recorded.has(hash)).map(({ file }) => file)),
  );
  const unused: UnusedFile[] = [];
  for (const file of files) {
    const present = eventsWithExchange(owner.bundle);
    if (
      contested.has(file) ||
      file.bundle.exchanges.some(({ eventId }) => eventId !== undefined && present.has(eventId))
    ) {
      unused.push({ file, cause: "contested", cases: [owner] });
      owner.inDoubt = true;
    } else {
      owner.bundle = withSecondFile(owner.bundle)(file.bundle);
      owner.joined.push(file.record);
    }
  }
  return unused;
}

/** Remembered, so that a bundle keeps its identity, and its hashed model, from one run to the next. */
const withSecondFile: (bundle: Bundle) => (second: Bundle) => Bundle = memoize((bundle) =>
  memoize((second) => ({
    ...bundle,
    inputs: [...bundle.inputs, ...second.inputs],
    exchanges: bundle.exchanges.concat(second.exchanges),
    receipts: bundle.receipts.concat(second.receipts),
  })),
);

export function lackedBy(bundle: Bundle, idFields: readonly string[]): Piece[] {
  const present = eventsWithExchange(bundle);
  const receipts = new Set(bundle.receipts.map(({ hash }) => hash));
  return bundle.events.flatMap(({ node }) => {
    const eventId = idFields.map((field) => node.get(field)?.string).find(isDefined);
    const [envelope, receipt] = [node.get("a2a_envelope_hash")?.string, node.get("receipt_sha256")?.string];
    return [
      ...(envelope === undefined || present.has(eventId) ? [] : [{ eventId, hash: envelope }]),
      ...(receipt === undefined || receipts.has(receipt) ? [] : [{ hash: receipt }]),
    ];
  });
}

function eventsWithExchange({ exchanges }: Bundle): Set<string | undefined> {
  return new Set(exchanges.map(({ eventId }) => eventId));
}
