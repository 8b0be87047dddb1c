// A breach as a finding: its sentence, its events, the links between them, and each value with its place.

import { maskValue } from "../../a2a/secrets.ts";
import { memoize, unique } from "../../base/collections.ts";
import { capitalize, truncate } from "../../base/text.ts";
import {
  expectedFor,
  type Hides,
  sentenceFor,
  WITHHELD,
} from "../../evidence/case/wording/rule-sentences.ts";
import { textOf } from "../../json/compare.ts";
import { pointerTo } from "../../json/pointer.ts";
import { withPrivateForm } from "../../report/private.ts";
import type { ComparedValue, Finding } from "../../report/report.ts";
import type { CaseCode } from "../codes.ts";
import { at, finding } from "../context.ts";
import { comparisonKey } from "../format/element-keys.ts";
import type { CaseEvent } from "../format/model.ts";
import { rowWith } from "../rules/conditions.ts";
import type { Breach } from "../rules/evaluate.ts";
import type { Row, Source } from "../rules/rows.ts";
import { type Column, type EachRule, type Rule, readersOf, tableOf } from "../rules/rulebook/rulebook.ts";

/** A sum can run over any number of rows. A finding names only the first of them. */
const VALUES_LISTED = 12;
const LONGEST_VALUE = 400;

export interface Field {
  row: Row;
  column: Column | undefined;
  /** One of the places of an ambiguous value. */
  source?: Source;
}

const GAP_CODES: Partial<Record<Breach["kind"], CaseCode>> = {
  unreadable: "VALUE_UNREADABLE",
  ambiguous: "VALUE_AMBIGUOUS",
  withheld: "RULE_NOT_APPLIED",
  skipped: "ROWS_SKIPPED",
};

export function findingFor(breach: Breach, rule: Rule): Finding {
  const fields = fieldsIn(breach, rule);
  const { event } = breach.row;
  const others = unique(fields.map(({ row }) => row.event)).filter((other) => other !== event);
  const [own] = breach.row.sourcesOf(fields.find(({ row }) => row === breach.row)?.column);
  const gapCode = GAP_CODES[breach.kind];
  const worded = wordedFor(rule, (hides) => {
    const message = sentenceFor(breach, rule, hides);
    const details = {
      nodes: [event, ...others].map(({ key }) => key),
      edges: others.map((other) => edgeBetween(event, other)),
      ...at(own.record, ...own.path),
      values: valuesOf(fields, hides),
      expected: expectedFor(breach, hides),
    };
    return gapCode
      ? finding(gapCode, message, details)
      : { code: rule.code, severity: "failure", message, ...details };
  });
  if (breach.kind === "no partner") withoutPartner.add(worded);
  return worded;
}

const withoutPartner = new WeakSet<Finding>();

/** Whether a record is missing, and not in conflict. A request for it goes to whoever keeps such records. */
export function lacksPartner(one: Finding): boolean {
  return withoutPartner.has(one);
}

/** The finding leaves private values out. The same finding with them is kept for the reviewer's screen. */
export function wordedFor(rule: Rule, word: (hides: Hides) => Finding): Finding {
  const worded = word((column) => column.private);
  return rule.named.some((column) => column.private)
    ? withPrivateForm(worded, () => word(() => false))
    : worded;
}

function fieldsIn(breach: Breach, rule: Rule): Field[] {
  const of = (row: Row, columns: readonly Column[]): Field[] => columns.map((column) => ({ row, column }));
  const { row } = breach;
  const matchedOn = (rule as Partial<EachRule>).on?.map(([own]) => own) ?? [];
  switch (breach.kind) {
    case "unreadable":
    case "withheld":
    case "skipped":
      return of(row, breach.columns);
    case "ambiguous":
      return breach.columns.flatMap((column) =>
        row.disagreeingSources(column).map((source) => ({ row, column, source })),
      );
    case "differs":
      return [{ row, column: breach.column }, breach.first];
    case "twin":
      return unique([row, ...breach.twins.slice(0, VALUES_LISTED)]).flatMap((twin) => of(twin, rule.named));
    case "no partner":
      return of(row, matchedOn);
    case "unmet":
      return [
        ...breach.unmet.flatMap(({ condition, scope }) =>
          readersOf(condition).flatMap((reader): Field[] => {
            const rows =
              reader.kind === "column" ? [rowWith(tableOf(reader), scope)] : scope.rowsOf(tableOf(reader));
            return rows
              .slice(0, VALUES_LISTED)
              .map((one) => ({ row: one, column: reader.kind === "count" ? undefined : reader.column }));
          }),
        ),
        ...of(row, matchedOn),
      ];
  }
}

export function valuesOf(fields: readonly Field[], hides: Hides): ComparedValue[] {
  const isRepeat = ({ row, column, source }: Field, index: number): boolean =>
    !source && fields.findIndex((other) => other.row === row && other.column === column) < index;
  return fields.flatMap((field, index) => {
    const { row, column, source } = field;
    if (!column || isRepeat(field, index)) return [];
    const { record, path, node } = source ?? row.sourcesOf(column)[0];
    const text = !node
      ? "(absent)"
      : node.isContainer
        ? `(an ${node.type})`
        : maskValue(column.pointer.steps, textOf(node));
    const name = row.position === undefined ? row.table.label : `${row.table.label} ${row.position + 1}`;
    return {
      record: source ? capitalize(source.place) : name,
      label: column.label,
      type: column.type,
      value: node && hides(column) ? WITHHELD : truncate(text, LONGEST_VALUE),
      node: row.event.key,
      input: record.input,
      path: record.path + pointerTo(path),
    };
  });
}

const linksByPredecessor: (event: CaseEvent) => ReadonlyMap<CaseEvent | undefined, string> = memoize(
  ({ links }) => new Map(links.toReversed().map(({ from, key }) => [from, key])),
);

/** The link between two events, or where there is none, the key of a line that stands for the comparison. */
export function edgeBetween(a: CaseEvent, b: CaseEvent): string {
  const [earlier, later] = a.leafIndex < b.leafIndex ? [a, b] : [b, a];
  return (
    linksByPredecessor(later).get(earlier) ??
    linksByPredecessor(earlier).get(later) ??
    comparisonKey(earlier.key, later.key)
  );
}
