// Reads one table and its columns: a table of a case's events, or a reference table.
import { capitalize, listOf, quote } from "../../base/text.ts";
import type { Column, Pointer, Table } from "../../core/rules/rulebook.ts";
import { readValue, TIME_UNITS, VALUE_TYPES } from "../../core/rules/values.ts";
import type { Place } from "./place.ts";

/** "unit_price" → "Unit price". */
export function labelFor(name: string): string {
  return capitalize(name.replaceAll("_", " "));
}

export function readTable(name: string, place: Place, utcOffset: string | undefined): Table {
  if (!/^[^.]+$/.test(name)) place.refuse("should have a name without a full stop");
  const table: Table = {
    name,
    label: labelFor(name),
    reference: undefined,
    eventType: "",
    artifact: undefined,
    each: undefined,
    latest: false,
    latestBy: [],
    mayBeEmpty: false,
    utcOffset,
    columns: [],
  };
  return place.node.member("reference") ? withReference(table, place) : withEvents(table, place);
}

function withReference(table: Table, place: Place): Table {
  const file = place.members(["reference", "columns"], ["label"]);
  table.label = file.label?.text() ?? table.label;
  table.reference = file.reference.sinceVersion2().text();
  if (table.reference.includes("=")) file.reference.refuse("should be a name without =");
  table.columns = file.columns.entries().map(([name, at], index) => {
    const { heading, ...members } = at.members(["heading"], OF_ANY_COLUMN);
    const pointer: Pointer = { root: "heading", steps: [heading.text()] };
    return readColumn({ table, index, name, label: heading.text(), pointer }, members);
  });
  return table.columns.length > 0 ? table : file.columns.refuse("should not be empty");
}

function withEvents(table: Table, place: Place): Table {
  const file = place.members(["type", "columns"], ["label", "each", "latest", "artifact", "may_be_empty"]);
  table.label = file.label?.text() ?? table.label;
  table.eventType = file.type.text();
  table.artifact = file.artifact?.sinceVersion2().text();
  table.each = file.each && readPointer(file.each, ["event", "data"]);
  table.mayBeEmpty = file.may_be_empty?.sinceVersion2().flag() ?? false;
  table.columns = file.columns.entries().map(([name, at], index) => {
    const { path, ...members } = at.members(["path"], OF_ANY_COLUMN);
    const pointer: Pointer =
      path.text() === "/party" && path.sinceVersion2()
        ? { root: "party", steps: [] }
        : readPointer(path, table.each ? ["event", "data", "item"] : ["event", "data"]);
    return readColumn({ table, index, name, label: labelFor(name), pointer }, members);
  });
  const keys = file.latest?.node.type === "array" ? file.latest.sinceVersion2().items(1) : undefined;
  table.latest = keys !== undefined || (file.latest?.flag() ?? false);
  table.latestBy = keys?.map((key) => amendmentKey(table, key)) ?? [];
  return table;
}

function amendmentKey({ name, columns }: Table, place: Place): Column {
  const names = columns.map((column) => column.name.slice(name.length + 1));
  const column =
    columns[names.indexOf(place.text())] ??
    place.refuse(
      `names the column ${quote(place.text())}, and the table has only ${listOf(names, 8) || "none"}`,
    );
  return column.pointer.root === "item"
    ? place.refuse("is a column of a list item, and it is a whole event that is amended")
    : column;
}

const OF_ANY_COLUMN = ["label", "as", "unit", "default", "optional", "private"] as const;

function readColumn(
  { table, index, name, label, pointer }: Pick<Column, "table" | "index" | "name" | "label" | "pointer">,
  file: Partial<Record<(typeof OF_ANY_COLUMN)[number], Place>>,
): Column {
  const type = file.as?.oneOf(VALUE_TYPES, "type") ?? "text";
  const unit = file.unit?.sinceVersion2().oneOf(TIME_UNITS, "unit");
  if (type !== "time") file.unit?.refuse("is a unit, which only times can have");
  const optional = file.optional?.flag() ?? false;
  if (optional)
    file.default?.refuse("is for a value that is absent, and so is optional. Keep one of the two");
  const fallback = file.default?.sinceVersion2();
  if (fallback && !readValue(fallback.node, type, table.utcOffset, unit))
    fallback.refuse(`should be a ${type}`);
  return {
    table,
    index,
    name: `${table.name}.${name}`,
    label: file.label?.text() ?? label,
    pointer,
    type,
    unit,
    default: fallback?.node.spelling,
    optional,
    private: file.private?.flag() ?? false,
  };
}

/** A JSON Pointer (RFC 6901) whose first step is one of `roots`. */
function readPointer(place: Place, roots: readonly Pointer["root"][]): Pointer {
  const [empty, first, ...steps] = place.text().split("/");
  const root = roots.find((name) => name === first);
  if (empty !== "" || !root)
    return place.refuse(`should begin with ${roots.map((name) => `/${name}`).join(" or ")}`);
  if (steps.some((step) => /~(?![01])/.test(step))) place.refuse("has a ~ that is not written as ~0");
  return { root, steps: steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")) };
}
