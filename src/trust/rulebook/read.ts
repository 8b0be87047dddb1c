// Reads a rulebook. The reader is strict at every level, because a rule that is dropped in silence is a rule passed.

import { capitalize, listOf, quote } from "../../base/text.ts";
import { readOffset } from "../../base/time.ts";
import { isCaseCode } from "../../core/codes.ts";
import { BUILT_IN_PROFILES } from "../../core/rules/profile/built-in.ts";
import type { Column, Pointer, Rule, Rulebook, Table } from "../../core/rules/rulebook.ts";
import { VALUE_TYPES } from "../../core/rules/values.ts";
import { digestOf } from "../../crypto/digest.ts";
import type { JsonNode } from "../../json/node.ts";
import { requireFormat } from "../../json/schema.ts";
import { Place } from "./place.ts";
import { spreadPrivacy } from "./privacy.ts";
import type { Names } from "./read-conditions.ts";
import { readRule } from "./read-rule.ts";

export const RULEBOOK_FORMAT = "caseverify-rulebook/1";

export function readRulebook(document: JsonNode, source: string): Rulebook {
  requireFormat(document, RULEBOOK_FORMAT);
  const file = new Place(document).members(
    ["format", "id", "version", "tables", "rules"],
    ["$schema", "title", "profiles", "utc_offset", "labels", "summary", "documents"],
  );
  file.format.text();
  file.$schema?.text();
  const utcOffset = file.utc_offset?.text();
  if (utcOffset !== undefined && readOffset(utcOffset) === undefined)
    file.utc_offset?.refuse("should be like +01:00");
  const tables = file.tables.entries().map(([name, place]) => readTable(name, place, utcOffset));
  const names = namesIn(tables);
  const rulebook: Rulebook = {
    id: file.id.text(),
    version: file.version.text(),
    title: (file.title ?? file.id).text(),
    digest: digestOf(document),
    document,
    source,
    profiles: file.profiles?.items(1).map((item) => item.text()),
    labels: new Map(file.labels?.entries().map(([type, label]) => [type, label.text()])),
    summary: file.summary?.items().map(names.column) ?? [],
    tables,
    documents: file.documents?.items().map((item) => readDocument(item, names)) ?? [],
    rules: readRules(file.rules, names),
  };
  spreadPrivacy(tables, rulebook.rules);
  return rulebook;
}

/** "unit_price" → "Unit price". */
export function labelFor(name: string): string {
  return capitalize(name.replaceAll("_", " "));
}

function readTable(name: string, place: Place, utcOffset: string | undefined): Table {
  if (!/^[^.]+$/.test(name)) place.refuse("should have a name without a full stop");
  const file = place.members(["type", "columns"], ["label", "each", "latest"]);
  const table: Table = {
    name,
    label: file.label?.text() ?? labelFor(name),
    eventType: file.type.text(),
    each: file.each && readPointer(file.each, ["event", "data"]),
    latest: file.latest?.flag() ?? false,
    utcOffset,
    columns: [],
  };
  table.columns = file.columns.entries().map(([columnName, at], index): Column => {
    const column = at.members(["path"], ["label", "as", "optional", "private"]);
    return {
      table,
      index,
      name: `${name}.${columnName}`,
      label: column.label?.text() ?? labelFor(columnName),
      pointer: readPointer(column.path, table.each ? ["event", "data", "item"] : ["event", "data"]),
      type: column.as?.oneOf(VALUE_TYPES, "type") ?? "text",
      optional: column.optional?.flag() ?? false,
      private: column.private?.flag() ?? false,
    };
  });
  return table;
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

function namesIn(tables: readonly Table[]): Names {
  const finder = <T extends { name: string }>(all: readonly T[], what: string): ((place: Place) => T) => {
    const byName = new Map(all.map((one) => [one.name, one]));
    return (place) =>
      byName.get(place.text()) ??
      place.refuse(
        `names the ${what} ${quote(place.text())}, and the rulebook has only ${listOf([...byName.keys()], 8) || "none"}`,
      );
  };
  return {
    table: finder(tables, "table"),
    column: finder(
      tables.flatMap(({ columns }) => columns),
      "column",
    ),
  };
}

function readDocument(place: Place, names: Names): Rulebook["documents"][number] {
  const file = place.members(["name", "sha256"]);
  const [name, sha256] = [names.column(file.name), names.column(file.sha256)];
  if (name.table !== sha256.table || name.type !== "text" || sha256.type !== "text")
    place.refuse("should name two text columns of one table");
  return { name, sha256 };
}

function readRules(list: Place, names: Names): Rule[] {
  const ours = BUILT_IN_PROFILES.flatMap(({ types }) =>
    [...types.values()].map(({ missingCode }) => missingCode),
  );
  const seen = new Set<string>();
  return list.items().map((place) => {
    const rule = readRule(place, names);
    if (isCaseCode(rule.code) || ours.includes(rule.code))
      place.refuse(`takes the code ${rule.code}, which has another meaning`);
    if (seen.has(rule.code)) place.refuse(`repeats the code ${rule.code}`);
    seen.add(rule.code);
    return rule;
  });
}
