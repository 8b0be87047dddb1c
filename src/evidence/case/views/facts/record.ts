// One event as a reader sees it.
import { memoize, unique } from "../../../../base/collections.ts";
import { capitalize } from "../../../../base/text.ts";
import { reachableFrom } from "../../../../core/checks/structure.ts";
import type { Context } from "../../../../core/context.ts";
import type { Located } from "../../../../core/format/bundle.ts";
import type { CaseEvent } from "../../../../core/format/model.ts";
import { amendedIn } from "../../../../core/rules/rows.ts";
import type { Table } from "../../../../core/rules/rulebook.ts";
import type { JsonPath } from "../../../../json/pointer.ts";
import type { Fact, FactRecord, Statement } from "../../../../views/facts.ts";
import { type FieldLimits, fieldWithin } from "../../../../views/fields.ts";
import { type Field, placeKey } from "../../../../views/inspection.ts";
import { PROVENANCE, provenanceOf } from "../../provenance.ts";
import type { ReadableCase, VerifiedCase } from "../../result.ts";
import { tablesOf } from "../box-details.ts";
import { drawnMarkingOf } from "../marks.ts";
import { organizationOf } from "../organization.ts";
import { typeNameOf } from "../type-names.ts";
import { type ContentSource, contentSourcesOf, coverageIn } from "./content.ts";
import { disputesOver, marksIn } from "./field-marks.ts";

/** What is shown before the reader asks for more. */
const AT_FIRST: FieldLimits = { fields: 400, children: 50, characters: 2000 };
const LONGEST_TEXT = 500_000;
const FIELDS_PER_CHILD = 30;
const LACKING_SHOWN = 20;

const ABOUT: Record<string, string> = { actor: "Recorded by", timestamp: "Time" };

export function recordOf(verified: VerifiedCase, event: CaseEvent): FactRecord {
  return {
    ...statementOf(verified, event),
    problems: problemsOf(verified, event),
    notes: notesOn(verified.context, event),
    lacking: lackingIn(verified, event),
  };
}

export function statementOf(readable: ReadableCase, event: CaseEvent): Statement {
  const { context } = readable;
  return {
    key: event.key,
    id: event.id,
    typeName: typeNameOf(context, event.type),
    organization: organizationOf(event),
    about: aboutOf(readable, event),
    contents: contentSourcesOf(event).map((source) => {
      const field = fieldIn(readable, event, source.record, source.path);
      const fact = labelled(field as Field, namerFor(context, event, source));
      return { source: source.name, coverage: fact.coverage, fact };
    }),
  };
}

/** A list or a text that `recordOf` shortened, with this many children, or with the whole of its text. */
export function longerFact(
  readable: ReadableCase,
  event: CaseEvent,
  content: number,
  path: JsonPath,
  children: number,
): Fact | undefined {
  const source = contentSourcesOf(event)[content];
  const limits = { children, fields: children * FIELDS_PER_CHILD, characters: LONGEST_TEXT };
  const field = source && fieldIn(readable, event, source.record, path, limits);
  return field && labelled(field, namerFor(readable.context, event, source));
}

/** `record` is the event itself or its exchange. */
export function fieldIn(
  readable: ReadableCase,
  event: CaseEvent,
  record: Located,
  path: JsonPath,
  limits: FieldLimits = AT_FIRST,
): Field | undefined {
  return fieldWithin(record.node, path, coverageIn(readable.context, event, record), {
    limits,
    marks: marksIn(readable, event, record),
  });
}

/** As in the graph, a record that was only compared with the one at fault has none. */
export function problemsOf(verified: VerifiedCase, event: CaseEvent): string[] {
  const { mark, tags } = drawnMarkingOf(verified, event.key);
  return mark === "failure" ? tags : [];
}

/** A member's name as a reader would write it: `unit_price` and `unitPrice` are "Unit price". */
export function inWords(step: string | number): string {
  if (typeof step === "number") return String(step + 1);
  const spaced = step.replace(/([a-z])([A-Z])(?=[a-z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`);
  return capitalize(spaced.replaceAll("_", " ").trim()) || JSON.stringify(step);
}

function labelled({ children, ...field }: Field, nameAt: (path: JsonPath) => string): Fact {
  return { ...field, label: nameAt(field.path), children: children?.map((child) => labelled(child, nameAt)) };
}

/** A value has the label that a rulebook gives its column, or else its own name. */
function namerFor(context: Context, event: CaseEvent, source: ContentSource): (path: JsonPath) => string {
  const labels = new Map(
    tablesOf(context, event.type).flatMap(({ each, columns }) =>
      columns.flatMap(({ pointer: { root, steps }, label }): [string, string][] => {
        if (root === "item" && each?.root === "data")
          return [[[...each.steps, "", ...steps].join("/"), label]];
        return root === "data" ? [[steps.join("/"), label]] : [];
      }),
    ),
  );
  return (path) => {
    const inside = path.slice(source.path.length);
    const anyItem = inside.map((step) => (typeof step === "number" ? "" : step));
    return labels.get(anyItem.join("/")) ?? inWords(inside.at(-1) ?? "content");
  };
}

function aboutOf(readable: ReadableCase, event: CaseEvent): Fact[] {
  const read = tablesOf(readable.context, event.type)
    .flatMap(({ columns }) => columns)
    .flatMap(({ pointer: { root, steps } }) => (root === "event" ? steps.slice(0, 1) : []));
  return unique([...Object.keys(ABOUT), ...read]).flatMap((name) => {
    const field = name === "payload" ? undefined : fieldIn(readable, event, event, [name]);
    // The organization already heads the record.
    if (!field || (name === "organization" && !field.mark)) return [];
    const fact = labelled(field, (path) => inWords(path.at(-1) ?? ""));
    return Object.hasOwn(ABOUT, name) ? { ...fact, label: ABOUT[name] as string } : fact;
  });
}

function lackingIn(verified: VerifiedCase, event: CaseEvent): Fact[] {
  const absent = disputesOver(verified, event)
    .flatMap(({ values = [] }) => values)
    .filter(({ node, value }) => node === event.key && value === "(absent)");
  return [...new Map(absent.map((value) => [placeKey(value), value]))]
    .slice(0, LACKING_SHOWN)
    .map(([place, { record, label }]) => ({
      label: `${record}: ${label}`,
      path: [],
      coverage: "none",
      isAbsent: true,
      mark: { severity: "failure", place },
    }));
}

function notesOn(context: Context, event: CaseEvent): string[] {
  const provenance = provenanceOf(event.node);
  return [
    ...(provenance ? [PROVENANCE[provenance]] : []),
    ...(tablesOf(context, event.type).some((table) => amendedByTable(context)(table).has(event))
      ? ["Amended by a later record."]
      : []),
    ...(underClaim(context)?.has(event) === false ? ["The claim does not rest on it."] : []),
  ];
}

/** Only a rulebook can say that a link between two events of one type means an amendment. */
const amendedByTable: (context: Context) => (table: Table) => ReadonlySet<CaseEvent> = memoize((context) =>
  memoize((table) => amendedIn(context, table)),
);

const underClaim: (context: Context) => ReadonlySet<CaseEvent> | undefined = memoize(
  ({ finalClaim }) => finalClaim && reachableFrom(finalClaim),
);
