// Reads a rulebook. The reader is strict at every level, because a rule that is dropped in silence is a rule passed.

import { listOf, quote } from "../../base/text.ts";
import { readOffset } from "../../base/time.ts";
import { isCaseCode } from "../../core/codes.ts";
import { BUILT_IN_PROFILES } from "../../core/rules/profile/built-in.ts";
import type { Column, Rule, Rulebook, Table } from "../../core/rules/rulebook.ts";
import { digestOf } from "../../crypto/digest.ts";
import type { JsonNode } from "../../json/node.ts";
import { requireFormat } from "../../json/schema.ts";
import { Place } from "./place.ts";
import { spreadPrivacy } from "./privacy.ts";
import type { Names } from "./read-conditions.ts";
import { readRule } from "./read-rule.ts";
import { readTable } from "./read-table.ts";

export const RULEBOOK_FORMATS = ["caseverify-rulebook/1", "caseverify-rulebook/2"] as const;

export function readRulebook(document: JsonNode, source: string): Rulebook {
  const isFirstVersion = document.get("format")?.is(RULEBOOK_FORMATS[0]) ?? false;
  if (!isFirstVersion) requireFormat(document, RULEBOOK_FORMATS[1]);
  const file = new Place(document, isFirstVersion).members(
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
    tables: tables.filter(({ reference }) => reference === undefined),
    references: tables.filter(({ reference }) => reference !== undefined),
    documents: file.documents?.items().map((item) => readDocument(item, names)) ?? [],
    rules: readRules(file.rules, names),
  };
  spreadPrivacy(tables, rulebook.rules);
  return rulebook;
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
  const table = finder(tables, "table");
  const column = finder(
    tables.flatMap(({ columns }) => columns),
    "column",
  );
  const namesWith = (partners: Table | undefined): Names => {
    const refuseReference = (one: Table, place: Place): void => {
      if (one.reference !== undefined && one !== partners)
        place.refuse(
          `names the reference table ${quote(one.name)}, which can only be a rule's with or without table`,
        );
    };
    return {
      anyTable: table,
      namesWith,
      table(place: Place): Table {
        refuseReference(table(place), place);
        return table(place);
      },
      column(place: Place): Column {
        refuseReference(column(place).table, place);
        return column(place);
      },
    };
  };
  return namesWith(undefined);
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
