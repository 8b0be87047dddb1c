// Links each result to the files and the trust that it was made from.
import { groupBy, unique } from "../base/collections.ts";
import type { EvidenceItem, Found, TrustUsed } from "../evidence/kind.ts";
import type { InputNote, Result, TrustRecord } from "../report/report.ts";
import type { Judged } from "../views/basis.ts";
import type { AdmittedItem } from "./admit-evidence.ts";

const OF_CUSTODY = [
  "party-key",
  "party-records",
  "unconfirmed-party",
  "time-stamp-authority",
  "sealed_before",
];
const OF_SIGNED_ROOTS = ["preserver-key", "witness-key", "witness_threshold", "as_of"];

interface Sources {
  admitted: readonly AdmittedItem[];
  /** The same after joining. */
  judged: readonly EvidenceItem[];
  /** By item id: what was noted while verifying. */
  notes: ReadonlyMap<string, readonly InputNote[]>;
  trust: readonly TrustRecord[];
}

/** Each result is followed by those inside it. What lay inside a case that could not be judged is left out with it. */
export function withBasis(found: readonly Found[], sources: Sources): Judged[] {
  const byRecord = new Map(sources.admitted.map((item) => [item.record, item]));
  const byId = new Map(sources.judged.map((item) => [item.id, item]));
  const byParent = groupBy(found, ({ details }) => details.result.parent);
  const recordsFor = trustFinder(sources.trust);
  return (byParent.get(undefined) ?? []).flatMap((outer) => {
    const { itemId = outer.details.result.id } = outer;
    const { record, joined = [] } = byId.get(itemId) as EvidenceItem;
    const parts = [record, ...joined].flatMap((one) => byRecord.get(one) ?? []);
    const item = parts[0] as AdmittedItem;
    // Thousands of threads share one folder's list of files, so it is not copied for each.
    const files = item.isFolder
      ? item.files
      : unique([...parts.flatMap((part) => part.files), ...(outer.documents ?? []).map(({ file }) => file)]);
    const notes = item.isFolder
      ? item.notes
      : [...parts.flatMap((part) => part.notes), ...(sources.notes.get(itemId) ?? [])];
    if (!item.isFolder) outer.details.result.input_sha256 = parts.map(({ record }) => record.sha256);
    return [outer, ...(byParent.get(outer.details.result.id) ?? [])].map(({ details, trustUsed }): Judged => {
      const trust = (): TrustRecord[] => recordsFor(details.result, trustUsed);
      return { ...details, basis: { itemId, fileId: item.fileId, files, notes, trust } };
    });
  });
}

function trustFinder(records: readonly TrustRecord[]): (result: Result, used: TrustUsed) => TrustRecord[] {
  const byKind = groupBy(records, ({ kind }) => kind);
  const byValue = groupBy(records, ({ kind, value }) => `${kind} ${value}`);
  return ({ subject, given_root: given, profile, rulebooks = [], custody }, used) => {
    const single = [
      given && `root ${given.value}`,
      given && `case ${subject}`,
      profile && `profile ${profile.sha256}`,
      ...rulebooks.map(({ sha256 }) => `rulebook ${sha256}`),
      ...unique(rulebooks.flatMap(({ tables = [] }) => tables.map(({ sha256 }) => `table ${sha256}`))),
    ];
    return [
      ...single.flatMap((key) => (key && byValue.get(key)) || []),
      ...unique([
        ...(given?.origin === "signed" ? OF_SIGNED_ROOTS : []),
        ...(custody ? OF_CUSTODY : []),
        ...used,
      ]).flatMap((one) => (typeof one === "string" ? (byKind.get(one) ?? []) : one)),
    ];
  };
}
