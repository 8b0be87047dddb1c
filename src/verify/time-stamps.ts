// Examines the time-stamps among the evidence and the trust, and finds what each of them covers.

import { addTo, groupBy, unique, uniqueBy } from "../base/collections.ts";
import type { Runner } from "../base/job.ts";
import type { Jws } from "../core/anchors/signatures.ts";
import { examineTimeStamp, type Imprint, type TimeStamp } from "../core/anchors/time-stamps.ts";
import type { Dating } from "../core/trust.ts";
import type { Certificate } from "../crypto/certificate.ts";
import { CertificateStore } from "../crypto/certificate-store.ts";
import { hashHex } from "../crypto/hash-algorithms.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import { editionRoots } from "../report/editions.ts";
import type { InputRecord, Result, TimeStampRecord } from "../report/report.ts";
import { TIME_STAMP_FAULTS } from "../report/time-stamp-wording.ts";
import type { Item, OpenedFile } from "./open/open.ts";

export interface Stamp {
  token: Item;
  examined: TimeStamp;
  /** The given files that have its digest. */
  covered: GivenRecord[];
  /** Those that it dates: its digest itself, and those that the covered files state. None unless it is valid. */
  roots: ReadonlySet<string>;
}

interface GivenRecord {
  record: InputRecord;
  item: Item | undefined;
  bytes: Uint8Array | undefined;
}

/** A token takes milliseconds, so it is examined again only when the certificates change. */
const lastExamined = new WeakMap<Item, { under: string; examined: TimeStamp }>();

export async function examineStamps(
  files: readonly OpenedFile[],
  authorities: readonly Certificate[],
  runner: Runner,
): Promise<Stamp[]> {
  const tokens = distinctItems(files, "time-stamp");
  if (tokens.length === 0) return [];
  const store = new CertificateStore(authorities);
  const under = authorities.map(({ fingerprint }) => fingerprint).join();
  const coveredBy = digestFinder(files);
  const stamps: Stamp[] = [];
  for (const [done, token] of tokens.entries()) {
    await runner.pause({ stage: "Checking time-stamps", done, total: tokens.length });
    const known = lastExamined.get(token);
    const examined =
      known?.under === under
        ? known.examined
        : await examineTimeStamp(token.file?.bytes as Uint8Array, store);
    lastExamined.set(token, { under, examined });
    const { status, imprint } = examined;
    const covered = imprint ? coveredBy(imprint) : [];
    const itself = imprint?.algorithm === "SHA-256" ? [imprint.hex] : [];
    const roots = status === "valid" ? [...itself, ...covered.flatMap(({ item }) => rootsIn(item))] : [];
    stamps.push({ token, examined, covered, roots: new Set(roots) });
  }
  return stamps;
}

/** The same file may come with the evidence and straight from its maker. */
export function distinctItems(files: readonly OpenedFile[], role: Item["content"]["role"]): Item[] {
  const all = files.flatMap(({ items }) => items).filter(({ content }) => content.role === role);
  return uniqueBy(all, ({ record }) => record.sha256);
}

function digestFinder(files: readonly OpenedFile[]): (imprint: Imprint) => GivenRecord[] {
  const given = files.flatMap(({ records, items, setAside, originals: [whole] }) => {
    const byRecord = new Map(items.map((item) => [item.record, item]));
    const opened = records.map((record): GivenRecord => {
      const item = byRecord.get(record);
      return {
        record,
        item,
        bytes: (item?.file ?? (whole?.name === record.name ? whole : undefined))?.bytes,
      };
    });
    const dropped = setAside.filter(({ record }) => !records.includes(record));
    return [
      ...opened,
      ...dropped.map(({ record, file }) => ({ record, item: undefined, bytes: file.bytes })),
    ];
  });
  const indexes = new Map<string, Map<string | undefined, GivenRecord[]>>();
  return ({ algorithm, hex }: Imprint): GivenRecord[] => {
    const index =
      indexes.get(algorithm) ??
      groupBy(given, ({ record, bytes }) =>
        algorithm === "SHA-256" ? record.sha256 : bytes && hashHex(algorithm, bytes),
      );
    indexes.set(algorithm, index);
    return index.get(hex) ?? [];
  };
}

export function rootsIn(item: Item | undefined): string[] {
  const content = item?.content;
  if (content?.role === "signed-manifest") return [content.manifest.record.root];
  if (content?.role === "confirmation") return [content.signed.confirmation.root];
  return content?.role === "trust" ? (content.stated.roots ?? []).map(({ root }) => root) : [];
}

/** By root, the earliest. */
export function datingsOf(stamps: readonly Stamp[]): Map<string, Dating> {
  const datings = new Map<string, Dating>();
  for (const { examined, token, roots } of stamps)
    for (const root of roots) {
      const { time = "", authority = "" } = examined;
      const earlier = datings.get(root);
      if (!earlier || Date.parse(time) < Date.parse(earlier.time))
        datings.set(root, { time, authority, source: token.record.name });
    }
  return datings;
}

/** For a signed file, the times by which it existed. A copy of it that was saved anew is the same JWS. */
export function stampedTimes(stamps: readonly Stamp[]): (jws: Jws) => readonly string[] {
  const times = new Map<string, string[]>();
  for (const { examined, covered } of stamps)
    for (const { item } of examined.status === "valid" ? covered : []) {
      const content = item?.content;
      const signed =
        content?.role === "signed-manifest"
          ? content.manifest
          : content?.role === "confirmation"
            ? content.signed
            : undefined;
      if (signed) addTo(times, JSON.stringify(signed.jws), examined.time as string);
    }
  return (jws: Jws): readonly string[] => (times.size > 0 && times.get(JSON.stringify(jws))) || [];
}

/** A token that is not valid decides nothing, and one that dates nothing may lack its file. Both get a note. */
export function reportStamps(
  stamps: readonly Stamp[],
  results: readonly Result[],
  diagnostics: Diagnostics,
): TimeStampRecord[] {
  const byRoot = groupBy(
    results.flatMap((result) =>
      result.kind === "case" ? editionRoots(result).map((root) => ({ root, result })) : [],
    ),
    ({ root }) => root,
  );
  return stamps.map(({ token: { record }, examined: { status, fault, time, authority }, covered, roots }) => {
    const dated = unique([...roots].flatMap((root) => byRoot.get(root) ?? []).map(({ result }) => result));
    const idsWhere = (isWhole: boolean): string[] =>
      dated.filter((result) => roots.has(editionRoots(result).at(-1) ?? "") === isWhole).map(({ id }) => id);
    if (fault)
      diagnostics.note(
        record.name,
        "skipped",
        `This time-stamp is ${status}, and dates nothing. ${TIME_STAMP_FAULTS[fault]}`,
      );
    else if (dated.length === 0 && (covered.length === 0 || byRoot.size > 0))
      diagnostics.note(
        record.name,
        "skipped",
        "This time-stamp is valid, but dates no open case. That takes a token over the case's root, or over a manifest, a confirmation or a list of roots that is given with it, byte for byte.",
      );
    return {
      file: record.name,
      status,
      time,
      authority,
      covers: unique(covered.map((one) => one.record.name)),
      results: idsWhere(true),
      earlier_editions_of: idsWhere(false),
    };
  });
}
