// Two submissions of one case, field by field. A hash says that an event changed; only a second
// copy can say which field.

import { MASK } from "../../../a2a/secrets.ts";
import { groupBy, isDefined, unique } from "../../../base/collections.ts";
import { type Job, mapInBatches } from "../../../base/job.ts";
import { count } from "../../../base/text.ts";
import { highlightDifferences, type Piece } from "../../../base/text-diff.ts";
import { digestIn } from "../../../core/checks/documents.ts";
import type { CheckedDocument } from "../../../core/facts.ts";
import type { Hashed } from "../../../core/format/bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../../core/format/commitments.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import type { Table } from "../../../core/rules/rulebook.ts";
import type { Graph } from "../../../graph/graph.ts";
import { canonicalText } from "../../../json/canonical.ts";
import { type Difference, differences } from "../../../json/diff.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { maskedText } from "../../../views/fields.ts";
import { findingsByElement } from "../../../views/marking.ts";
import { showsChange, showsOtherEvidence } from "../explain/headline.ts";
import type { VerifiedCase } from "../result.ts";
import { tablesOf } from "./box-details.ts";
import { columnLabel, dataSteps, placeOf, type RecordKind, stepsInWords } from "./changed-fields.ts";
import { comparisonGraph } from "./comparison-graph.ts";
import { type DocumentRow, documentRow } from "./documents.ts";
import { organizationOf } from "./organization.ts";
import { typeNameOf } from "./type-names.ts";

const CHANGES_LISTED = 200;
const FIELDS_PER_CHANGE = 50;
const PLACES_PER_FIELD = 20;
/** Sealing a case again changes these in a record that says what it said before. */
const SEAL_FIELDS: readonly string[] = ["salt", "event_hash", "predecessor_edge_hashes", "extends_root"];
/** These follow from a record's content. Where no value is seen to differ, they are the only sign that one does. */
const CONTENT_DIGESTS: readonly string[] = ["a2a_envelope_hash", "envelope_commitment", "payload_sha256"];

export interface FieldChange {
  field: string;
  /** Whether `steps` lead into the event's content or into the event itself. Undefined when it is neither. */
  root: "data" | "event" | undefined;
  steps: JsonPath;
  isScalar: boolean;
  /** A hash or a salt that changed along with a value or with a new seal. */
  isRecordedHash: boolean;
  /** Where this same change was made: each place in words, and its exact path. */
  places: { name: string; path: string }[];
  morePlaces: number;
  before: Piece[] | undefined;
  after: Piece[] | undefined;
  /** Whether a credential is masked in either value, and whether that hides every difference between them. */
  masked: "nothing" | "part" | "the difference";
}

/** A difference as it was found. Only those that are listed are put into words. */
interface FoundField extends Difference {
  record: RecordKind;
  isRecordedHash?: boolean;
  records: [before: JsonNode | undefined, after: JsonNode | undefined];
}

type FoundChange = Omit<Change, "fields" | "moreFields"> & {
  fields: FoundField[];
  tables?: readonly Table[];
};

export interface Change {
  /** Absent for a record that belongs to no event. */
  key?: string;
  title: string;
  subtitle: string;
  kind: "added" | "removed" | "altered";
  fields: FieldChange[];
  moreFields: number;
}

/** A document that both copies commit to, and for which they came with different files. */
export interface DocumentChange {
  /** The key of its event. */
  key: string;
  name: string;
  before: DocumentRow;
  after: DocumentRow;
}

export interface Side {
  id: string;
  /** "matches" needs the trusted root and every hash below it. */
  standing: "matches" | "differs" | "no-root";
}

export interface Comparison {
  before: Side;
  after: Side;
  summary: string;
  changes: Change[];
  moreChanges: number;
  /** The first of the events that differ only in their salts and hashes. They are not among `changes`. */
  resealed: Pick<Change, "key" | "title" | "subtitle">[];
  moreResealed: number;
  documents: DocumentChange[];
  /** Both copies in one picture. */
  graph: Graph;
}

/** An earlier edition is taken as the original, and otherwise the one copy that matches the trusted root. */
export function* compareCases(
  first: VerifiedCase,
  second: VerifiedCase,
  unmasked: boolean = false,
): Job<Comparison> {
  const swap =
    extendsCase(first, second) ||
    (!extendsCase(second, first) &&
      sideOf(second).standing === "matches" &&
      sideOf(first).standing !== "matches");
  const [before, after] = swap ? [second, first] : [first, second];
  const [old, current] = [byKey(before), byKey(after)];
  const keys = unique([...old.keys(), ...current.keys()]);
  const ofEvents = yield* mapInBatches("Comparing", keys, (key) =>
    eventChange([before, after], old.get(key), current.get(key)),
  );
  const byResealing = groupBy(ofEvents.flat(), isOnlyResealed);
  const resealed = byResealing.get(true) ?? [];
  const changes = [...(byResealing.get(false) ?? []), ...looseChanges(before, after)];
  const documents = documentChanges(before, after);
  const totals = [
    ...[...groupBy(changes, ({ kind }) => kind)].map(
      ([kind, all]) => `${count(all.length, "record")} ${kind}`,
    ),
    ...(documents.length > 0 ? [count(documents.length, "document differs", "documents differ")] : []),
  ];
  const altered = changes.flatMap(({ key, kind }) => (kind === "altered" ? (key ?? []) : []));
  const graph = comparisonGraph(before, after, new Set([...altered, ...documents.map(({ key }) => key)]));
  const listed = yield* mapInBatches(
    "Comparing",
    changes.slice(0, CHANGES_LISTED),
    ({ fields, tables = [], ...change }) => {
      const distinct = [...groupBy(fields, identityOf).values()];
      return {
        ...change,
        fields: distinct.slice(0, FIELDS_PER_CHANGE).map((copies) => shownField(copies, tables, unmasked)),
        moreFields: Math.max(0, distinct.length - FIELDS_PER_CHANGE),
      };
    },
  );
  const differing =
    totals.length > 0
      ? `${totals.join(", ")}.`
      : `The two copies hold the same events, exchanges${before.documents.length > 0 ? ", receipts and documents" : " and receipts"}.`;
  const ofSeals = `${count(resealed.length, "record differs", "records differ")} only in salts and hashes, as after sealing again.`;
  const told = resealed.length === 0 || totals.length > 0 ? differing : `No value differs. ${ofSeals}`;
  const bothRejected = [before, after].every(({ result }) => result.decision === "REJECTED");
  return {
    before: sideOf(before),
    after: sideOf(after),
    summary: bothRejected ? `${told} Both copies are rejected.` : told,
    changes: listed,
    moreChanges: changes.length - listed.length,
    resealed: resealed.slice(0, CHANGES_LISTED).map(({ key, title, subtitle }) => ({ key, title, subtitle })),
    moreResealed: Math.max(0, resealed.length - CHANGES_LISTED),
    documents: documents.slice(0, CHANGES_LISTED),
    graph,
  };
}

function extendsCase(later: VerifiedCase, earlier: VerifiedCase): boolean {
  return later.context.model.editions.slice(0, -1).some(({ root }) => root === earlier.result.computed_root);
}

function isOnlyResealed({ kind, fields }: FoundChange): boolean {
  return kind === "altered" && fields.every(({ isRecordedHash }) => isRecordedHash);
}

export function sideOf({ result, context, findings }: VerifiedCase): Side {
  const changed = [...findings.values()].some((ofCheck) => showsOtherEvidence(ofCheck, context));
  return { id: result.id, standing: !result.anchored ? "no-root" : changed ? "differs" : "matches" };
}

function documentChanges(before: VerifiedCase, after: VerifiedCase): DocumentChange[] {
  const keyOf = (one: CheckedDocument): string => JSON.stringify([one.node, one.name, digestIn(one)]);
  const earlier = new Map(before.documents.map((document) => [keyOf(document), document]));
  return after.documents.flatMap((document) => {
    const old = earlier.get(keyOf(document));
    if (!old || old.file?.sha256 === document.file?.sha256) return [];
    const row = documentRow(after, document);
    return { key: document.node, name: row.name, before: documentRow(before, old), after: row };
  });
}

function eventChange(
  copies: readonly [VerifiedCase, VerifiedCase],
  before: CaseEvent | undefined,
  after: CaseEvent | undefined,
): FoundChange[] {
  const [, { context }] = copies;
  const event = (after ?? before) as CaseEvent;
  const { key, type, id } = event;
  const change = {
    key,
    title: typeNameOf(context, type),
    subtitle: `${id} · ${organizationOf(before ?? event)}`,
  };
  if (!before || !after) return [{ ...change, kind: before ? "removed" : "added", fields: [] }];
  const isHash = (field: FoundField): boolean => isAmong([...SEAL_FIELDS, ...CONTENT_DIGESTS], field);
  const inEvent = fieldChanges("event", before.node, after.node).filter(
    (field) => isHash(field) || !UNCOMMITTED_EVENT_FIELDS.has(String(field.path[0])),
  );
  // Events that repeat an id share their exchanges, whose changes are listed once, under the first event.
  const isFirst = context.model.byId.get(id)?.[0] === after;
  const exchanges = isFirst ? Math.max(before.exchanges.length, after.exchanges.length) : 0;
  const inExchanges = Array.from({ length: exchanges }, (_, index) =>
    fieldChanges("exchange", before.exchanges[index]?.node, after.exchanges[index]?.node),
  );
  const parted = groupBy([...inEvent, ...inExchanges.flat()], isHash);
  const [values = [], hashes = []] = [parted.get(false), parted.get(true)];
  // In a record that is not as it was sealed, a hash or a salt may be the very thing that was altered.
  const isSound = (copy: VerifiedCase): boolean =>
    !findingsByElement(copy.findings)
      .get(key)
      ?.some((finding) => showsChange(finding, copy.context));
  const follows = (field: FoundField): boolean =>
    values.length > 0 || (isAmong(SEAL_FIELDS, field) && copies.every(isSound));
  const fields = [...values, ...hashes.map((field) => ({ ...field, isRecordedHash: follows(field) }))];
  return fields.length === 0 ? [] : [{ ...change, kind: "altered", fields, tables: tablesOf(context, type) }];
}

function isAmong(names: readonly string[], { record, path }: FoundField): boolean {
  return record === "event" && names.includes(String(path[0]));
}

/** Receipts, and exchanges that belong to no event in either copy. They have no ids, so they pair in order. */
function looseChanges(before: VerifiedCase, after: VerifiedCase): FoundChange[] {
  const loose = ({ context }: VerifiedCase): Hashed[] =>
    context.model.bundle.exchanges.filter(
      ({ eventId }) =>
        ![before, after].some((side) => eventId !== undefined && side.context.model.byId.has(eventId)),
    );
  const receipts = ({ context }: VerifiedCase): Hashed[] => context.model.bundle.receipts;
  return [
    ...recordChanges("receipt", "Receipt", receipts(before), receipts(after)),
    ...recordChanges("exchange", "Exchange of no event", loose(before), loose(after)),
  ];
}

function recordChanges(
  record: RecordKind,
  title: string,
  before: readonly Hashed[],
  after: readonly Hashed[],
): FoundChange[] {
  const only = (own: readonly Hashed[], other: readonly Hashed[]): Hashed[] => {
    const hashes = new Set(other.map(({ hash }) => hash));
    return own.filter(({ hash }) => !hashes.has(hash));
  };
  const [gone, come] = [only(before, after), only(after, before)];
  return Array.from({ length: Math.max(gone.length, come.length) }, (_, index): FoundChange => {
    const [old, current] = [gone[index], come[index]];
    const fields = old && current ? fieldChanges(record, old.node, current.node) : [];
    const kind = !old ? "added" : current ? "altered" : "removed";
    return { title, subtitle: (current ?? old)?.path ?? "", kind, fields };
  });
}

function fieldChanges(
  record: RecordKind,
  before: JsonNode | undefined,
  after: JsonNode | undefined,
): FoundField[] {
  return [...differences(before, after)].map((one) => ({ ...one, record, records: [before, after] }));
}

/** The same for each copy of one change, as when a payload and the exchange behind it both hold the value. */
function identityOf({ record, path, before, after }: FoundField): string {
  return JSON.stringify([
    placeOf(record, path).steps,
    ...[before, after].map((node) => node && canonicalText(node)),
  ]);
}

function shownField(
  copies: [FoundField, ...FoundField[]],
  tables: readonly Table[],
  unmasked: boolean,
): FieldChange {
  const [{ record, records, path, before, after, isRecordedHash = false }] = copies;
  const listed = copies.slice(0, PLACES_PER_FIELD);
  const label = listed
    .map((copy) => columnLabel(tables, copy.record, copy.records[0] ?? copy.records[1], copy.path))
    .find(isDefined);
  const [old = "", current = ""] = [before, after].map(
    (node, side) => node && (unmasked ? canonicalText(node) : maskedText(node, path, records[side])),
  );
  const pieces = highlightDifferences(old, current);
  const holdsMask = !unmasked && (old.includes(MASK) || current.includes(MASK));
  return {
    field: label ?? stepsInWords(placeOf(record, path).steps),
    root: rootOf(copies),
    steps: placeOf(record, path).steps,
    isScalar: !before?.isContainer && !after?.isContainer,
    isRecordedHash,
    places: listed.map((copy) => ({ name: placeOf(copy.record, copy.path).name, path: copy.path.join(".") })),
    morePlaces: copies.length - listed.length,
    before: before && pieces[0],
    after: after && pieces[1],
    masked: !holdsMask ? "nothing" : old === current ? "the difference" : "part",
  };
}

function rootOf(copies: readonly FoundField[]): FieldChange["root"] {
  if (copies.some(({ record, records, path }) => dataSteps(record, records[0] ?? records[1], path)))
    return "data";
  return copies.some(({ record }) => record === "event") ? "event" : undefined;
}

function byKey({ context }: VerifiedCase): Map<string, CaseEvent> {
  return new Map(context.model.events.map((event) => [event.key, event]));
}
