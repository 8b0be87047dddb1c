// Two submissions of one case, field by field. A hash says that an event changed; only a second
// copy can say which field.
import { shownText } from "../../a2a/fields.ts";
import { groupBy } from "../../base/collections.ts";
import { mapInBatches, type Task } from "../../base/task.ts";
import { count } from "../../base/text.ts";
import type { Graph, GraphElement, Mark } from "../../graph/graph.ts";
import { differences } from "../../json/diff.ts";
import type { JsonNode } from "../../json/node.ts";
import type { Hashed } from "./bundle.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "./commitments.ts";
import { showsChange } from "./explain/headline.ts";
import type { CaseEvent } from "./model.ts";
import { labelOf } from "./profile/profile.ts";
import type { VerifiedCase } from "./verify.ts";
import { graphOf } from "./views/graph.ts";

const CHANGES_LISTED = 200;
const FIELDS_PER_CHANGE = 50;
const RECORDED_HASHES: readonly string[] = ["event_hash", "a2a_envelope_hash", "predecessor_edge_hashes"];

export interface FieldChange {
  /** The record that the field is in. */
  record: "event" | "exchange" | "receipt" | "recorded hashes";
  field: string;
  before: string | undefined;
  after: string | undefined;
}

export interface Change {
  /** Absent for a record that belongs to no event. */
  key?: string;
  title: string;
  subtitle: string;
  kind: "added" | "removed" | "altered";
  fields: FieldChange[];
  moreFields: number;
}

export interface Side {
  id: string;
  name: string;
  /** "matches" needs the trusted root and every hash below it. */
  standing: "matches" | "differs" | "no-root";
}

export interface Comparison {
  before: Side;
  after: Side;
  summary: string;
  changes: Change[];
  moreChanges: number;
  /** Both copies in one picture. */
  graph: Graph;
}

/** Changes are told from the copy that matches the trusted root, if only one does. */
export function* compareCases(first: VerifiedCase, second: VerifiedCase): Task<Comparison> {
  const swap = sideOf(second).standing === "matches" && sideOf(first).standing !== "matches";
  const [before, after] = swap ? [second, first] : [first, second];
  const [old, current] = [byKey(before), byKey(after)];
  const keys = [...new Set([...old.keys(), ...current.keys()])];
  const ofEvents = yield* mapInBatches("Comparing", keys, (key) =>
    eventChange(after, old.get(key), current.get(key)),
  );
  const changes = ofEvents.flat().concat(looseChanges(before, after));
  const totals = [...groupBy(changes, ({ kind }) => kind)].map(
    ([kind, all]) => `${count(all.length, "record")} ${kind}`,
  );
  return {
    before: sideOf(before),
    after: sideOf(after),
    summary:
      totals.length > 0
        ? `${totals.join(", ")}.`
        : "The two copies hold the same events, exchanges and receipts.",
    changes: changes.slice(0, CHANGES_LISTED),
    moreChanges: Math.max(0, changes.length - CHANGES_LISTED),
    graph: overlay(before, after, changes),
  };
}

function sideOf({ result, context, findings }: VerifiedCase): Side {
  const changed = [...findings.values()].some((ofCheck) =>
    ofCheck.some((finding) => showsChange(finding, context)),
  );
  return {
    id: result.id,
    name: result.inputs[0] ?? "",
    standing: !result.anchored ? "no-root" : changed ? "differs" : "matches",
  };
}

function eventChange(
  { context }: VerifiedCase,
  before: CaseEvent | undefined,
  after: CaseEvent | undefined,
): Change[] {
  const { key, type, id } = (after ?? before) as CaseEvent;
  const change = { key, title: labelOf(context.profile, type), subtitle: id };
  if (!before || !after)
    return [{ ...change, kind: before ? "removed" : "added", fields: [], moreFields: 0 }];
  const inEvent = fieldChanges("event", before.node, after.node).filter(
    ({ top }) => !UNCOMMITTED_EVENT_FIELDS.has(top) || RECORDED_HASHES.includes(top),
  );
  const copies = Math.max(before.exchanges.length, after.exchanges.length);
  const inExchanges = Array.from({ length: copies }, (_, index) =>
    fieldChanges("exchange", before.exchanges[index]?.node, after.exchanges[index]?.node),
  );
  const hashes = inEvent
    .filter(({ top }) => RECORDED_HASHES.includes(top))
    .map((field) => ({ ...field, record: "recorded hashes" as const }));
  const fields = [
    ...inEvent.filter(({ top }) => !RECORDED_HASHES.includes(top)),
    ...inExchanges.flat(),
    ...hashes,
  ];
  return fields.length === 0 ? [] : [{ ...change, kind: "altered", ...abridged(fields) }];
}

/** Receipts, and exchanges that belong to no event in either copy. They have no ids, so they pair in order. */
function looseChanges(before: VerifiedCase, after: VerifiedCase): Change[] {
  const loose = ({ context }: VerifiedCase): Hashed[] =>
    context.model.bundle.exchanges.filter(
      ({ eventId }) =>
        ![before, after].some((side) => eventId !== undefined && side.context.model.byId.has(eventId)),
    );
  return [
    ...recordChanges(
      "receipt",
      "Receipt",
      before.context.model.bundle.receipts,
      after.context.model.bundle.receipts,
    ),
    ...recordChanges("exchange", "Exchange of no event", loose(before), loose(after)),
  ];
}

function recordChanges(
  record: FieldChange["record"],
  title: string,
  before: readonly Hashed[],
  after: readonly Hashed[],
): Change[] {
  const only = (own: readonly Hashed[], other: readonly Hashed[]): Hashed[] => {
    const hashes = new Set(other.map(({ hash }) => hash));
    return own.filter(({ hash }) => !hashes.has(hash));
  };
  const [gone, come] = [only(before, after), only(after, before)];
  return Array.from({ length: Math.max(gone.length, come.length) }, (_, index): Change => {
    const [old, current] = [gone[index], come[index]];
    const fields = old && current ? fieldChanges(record, old.node, current.node) : [];
    return {
      title,
      subtitle: (current ?? old)?.path ?? "",
      kind: !old ? "added" : current ? "altered" : "removed",
      ...abridged(fields),
    };
  });
}

function fieldChanges(
  record: FieldChange["record"],
  before: JsonNode | undefined,
  after: JsonNode | undefined,
): (FieldChange & { top: string })[] {
  return [...differences(before, after)].map(({ path, ...sides }) => ({
    record,
    top: String(path[0]),
    field: path.join(".") || "(the whole record)",
    before: sides.before && shownText(sides.before, path, before),
    after: sides.after && shownText(sides.after, path, after),
  }));
}

function abridged(fields: readonly FieldChange[]): Pick<Change, "fields" | "moreFields"> {
  return {
    fields: fields.slice(0, FIELDS_PER_CHANGE),
    moreFields: Math.max(0, fields.length - FIELDS_PER_CHANGE),
  };
}

function overlay(before: VerifiedCase, after: VerifiedCase, changes: readonly Change[]): Graph {
  const kinds = new Map(changes.map(({ key, kind }) => [key, kind]));
  const [old, current] = [graphOf(before), graphOf(after)];
  const marked = <E extends GraphElement>(element: E, mark: Mark = "none"): E => ({
    ...element,
    mark,
    ghost: mark === "removed",
    tags: mark === "none" ? [] : [mark],
  });
  const nodes = new Map(
    [...old.nodes, ...current.nodes]
      .filter(({ ghost }) => !ghost)
      .map((node) => [node.key, marked(node, kinds.get(node.key))]),
  );
  const real = ({ edges }: Graph): Map<string, Graph["edges"][number]> =>
    new Map(edges.filter(({ ghost }) => !ghost).map((edge) => [edge.key, edge]));
  const [oldEdges, newEdges] = [real(old), real(current)];
  const edges = [...new Map([...oldEdges, ...newEdges]).values()].map((edge) =>
    marked(edge, !oldEdges.has(edge.key) ? "added" : newEdges.has(edge.key) ? "none" : "removed"),
  );
  return { nodes: [...nodes.values()], edges };
}

function byKey({ context }: VerifiedCase): Map<string, CaseEvent> {
  return new Map(context.model.events.map((event) => [event.key, event]));
}
