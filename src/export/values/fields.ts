// The values of a case that a report can show, each under the name of the field by which it is chosen.
import { groupBy, memoize, unique } from "../../base/collections.ts";
import { truncate } from "../../base/text.ts";
import type { CaseEvent } from "../../core/format/model.ts";
import { fieldName } from "../../core/rules/field-names.ts";
import { isCase, privacyOf, type VerifiedCase } from "../../evidence/case/index.ts";
import { disputesOver, fieldIn, inWords, recordOf, typeNameOf } from "../../evidence/case/views/index.ts";
import type { ResultDetails } from "../../views/details.ts";
import type { Fact } from "../../views/facts.ts";
import type { Coverage } from "../../views/inspection.ts";

const MOST_TYPES = 40;
const RECORDS_PER_TYPE = 20;
const EXAMPLES = 3;
const LONGEST_EXAMPLE = 60;

export interface RecordValue {
  field: string;
  label: string;
  /** For a member of an item of a list: the list's label, and the item's position. */
  item?: { list: string; position: number };
  value: string;
  coverage: Coverage;
  isDisputed: boolean;
}

export interface RecordValues {
  event: CaseEvent;
  notes: string[];
  values: RecordValue[];
  /** A long list or record has more values than these. */
  isShortened: boolean;
}

export interface TypeValues {
  /** Choosing this name chooses every field of the type that is not private. */
  name: string;
  label: string;
  /** How many events have the type, of which `records` are the first few. */
  total: number;
  records: RecordValues[];
  privateFields: ReadonlySet<string>;
}

export interface FieldGroup {
  name: string;
  label: string;
  /** The examples of a private field are for the reviewer's screen only. */
  fields: { name: string; label: string; isPrivate: boolean; examples: string[] }[];
}

/** What there is to choose from, in all of these results. */
export function fieldGroupsOf(allDetails: readonly ResultDetails[]): FieldGroup[] {
  const types = allDetails.filter(isCase).flatMap(({ verified }) => valuesOf(verified));
  return [...groupBy(types, ({ name }) => name)].flatMap(([name, copies]) => {
    const values = copies.flatMap(({ records }) => records).flatMap((record) => record.values);
    const fields = [...groupBy(values, ({ field }) => field)].map(([field, all]) => ({
      name: field,
      label: [all[0].item?.list, all[0].label].filter(Boolean).join(" › "),
      isPrivate: copies.some(({ privateFields }) => privateFields.has(field)),
      examples: unique(all.map(({ value }) => truncate(value, LONGEST_EXAMPLE))).slice(0, EXAMPLES),
    }));
    return fields.length > 0 ? { name, label: copies[0].label, fields } : [];
  });
}

export const valuesOf: (verified: VerifiedCase) => TypeValues[] = memoize((verified) => {
  const { context } = verified;
  const { columns, coversField, occursIn } = privacyOf(context);
  const isDisputed = (event: CaseEvent): boolean => disputesOver(verified, event).length > 0;
  return [...context.byType].slice(0, MOST_TYPES).map(([type, events]) => {
    const listed =
      events.length > RECORDS_PER_TYPE ? unique([...events.filter(isDisputed), ...events]) : events;
    const records = listed.slice(0, RECORDS_PER_TYPE).map((event) => recordValuesOf(verified, event));
    // A rulebook reads JSON in a text too, and a text is shown whole or not at all.
    const hasPrivate = columns.some(
      ({ table, pointer }) => table.eventType === type && pointer.root !== "event",
    );
    const hidden = records
      .flatMap(({ values }) => values)
      .filter(
        ({ field, value }) =>
          coversField(field) ||
          occursIn(value) ||
          occursIn(field) ||
          (hasPrivate && field.endsWith("/@text") && value.includes("{")),
      );
    return {
      name: fieldName(type, "data", []),
      label: typeNameOf(context, type),
      total: events.length,
      records,
      privateFields: new Set(hidden.map(({ field }) => field)),
    };
  });
});

function recordValuesOf(verified: VerifiedCase, event: CaseEvent): RecordValues {
  const { contents, notes } = recordOf(verified, event);
  const trails = contents.flatMap(({ fact }) => trailsFrom(fact));
  return {
    event,
    notes,
    values: [...privateEventValues(verified, event), ...trails.map((trail) => valueAt(event, trail))],
    isShortened: trails.some((trail) => trail.some(({ more }) => more)),
  };
}

/** For each scalar, the facts that lead to it from the content as a whole. */
function trailsFrom(fact: Fact): Fact[][] {
  return fact.children?.flatMap(trailsFrom).map((trail) => [fact, ...trail]) ?? [[fact]];
}

function valueAt({ type }: CaseEvent, trail: readonly Fact[]): RecordValue {
  const { value = "", coverage, mark } = trail.at(-1) as Fact;
  const inside = trail.slice(1);
  const steps = inside.map(({ path }) => path.at(-1) ?? "");
  const labelOf = (facts: readonly Fact[]): string =>
    facts.flatMap(({ path, label }) => (typeof path.at(-1) === "string" ? label : [])).join(" › ");
  const listEnd = steps.findIndex((step) => typeof step === "number");
  const isInItem = listEnd >= 0 && labelOf(inside.slice(listEnd)) !== "";
  const field = fieldName(type, "data", steps);
  return {
    // Content that has no members must not take the name of its whole type.
    field: field.includes("/") ? field : `${field}/@text`,
    label: labelOf(isInItem ? inside.slice(listEnd) : inside) || "Text",
    item: isInItem
      ? { list: labelOf(inside.slice(0, listEnd)) || "Items", position: Number(steps[listEnd]) }
      : undefined,
    value,
    coverage,
    isDisputed: mark?.severity === "failure",
  };
}

/** A report gives an event's actor and time anyway, so they need choosing only where they are private. */
function privateEventValues(verified: VerifiedCase, event: CaseEvent): RecordValue[] {
  const names = privacyOf(verified.context).columns.flatMap(({ table, pointer: { root, steps } }) =>
    table.eventType === event.type && root === "event" ? steps.slice(0, 1) : [],
  );
  return unique(names).flatMap((name) => {
    const { value, coverage = "none", mark } = fieldIn(verified, event, event, [name]) ?? {};
    if (value === undefined) return [];
    const field = fieldName(event.type, "event", [name]);
    return { field, label: inWords(name), value, coverage, isDisputed: mark?.severity === "failure" };
  });
}
