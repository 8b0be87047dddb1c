// A breach as a finding: its events, the links between them, and each value with its place.
import { memoize, unique } from "../../base/collections.ts";
import { textOf } from "../../json/compare.ts";
import type { CaseCode } from "../codes.ts";
import type { Context } from "../context.ts";
import type { Reading, RowName, RuleFacts, Term, UnmetCondition } from "../facts.ts";
import { at, type Details, finding } from "../findings.ts";
import { comparisonKey } from "../format/element-keys.ts";
import type { CaseEvent } from "../format/model.ts";
import { type AnyRow, rowWith, type Scope, valueIn } from "../rules/conditions.ts";
import type { Breach, Gap, Unmet } from "../rules/evaluate.ts";
import { ReferenceRow } from "../rules/reference.ts";
import { type Row, referenceFor, type Source } from "../rules/rows.ts";
import {
  type Column,
  type EachRule,
  type Operand,
  type Rule,
  readersIn,
  readersOf,
  type Table,
  tableOf,
} from "../rules/rulebook.ts";
import type { Finding } from "../verdict.ts";

/** A sum can run over any number of rows. A finding names only the first of them. */
const ROWS_LISTED = 12;
const PARTNERS_LISTED = 3;

/** A column of a row or, without one, the row itself. */
interface Field {
  row: AnyRow;
  column: Column | undefined;
}

const GAP_CODES: Record<Gap["kind"], CaseCode> = {
  unreadable: "VALUE_UNREADABLE",
  ambiguous: "VALUE_AMBIGUOUS",
  uncovered: "RULE_NOT_APPLIED",
  withheld: "RULE_NOT_APPLIED",
  skipped: "ROWS_SKIPPED",
};

export function gapFinding({ kind, row, columns }: Gap): Finding {
  const fields = fieldsOf(row, columns);
  const readings =
    kind === "ambiguous"
      ? (row.listFault ? [undefined] : columns).flatMap((column) =>
          row.disagreeingSources(column).map((source) => readingOf(row, column, source)),
        )
      : readingsOf(fields);
  return finding(GAP_CODES[kind], { kind, row: nameOfRow(row), readings }, placeOf(row, fields));
}

export function findingFor(context: Context, breach: Breach, rule: Rule): Finding {
  const { row } = breach;
  const matchedOn = fieldsOf(row, (rule as Partial<EachRule>).on?.map(([own]) => own) ?? []);
  const failure = (
    fields: Field[],
    facts: (read: Pick<RuleFacts, "row" | "readings">) => RuleFacts,
  ): Finding => ({
    code: rule.code,
    severity: "failure",
    facts: facts({ row: nameOfRow(row), readings: readingsOf(fields) }),
    ...placeOf(row, fields),
  });
  switch (breach.kind) {
    case "differs":
      return failure([{ row, column: breach.column }, breach.first], (read) => ({
        ...read,
        kind: "differs",
      }));
    case "twin": {
      const { twins } = breach;
      const pair = twins.slice(0, 2).map(nameOfRow) as [RowName, RowName];
      const fields = [row, ...twins.slice(0, ROWS_LISTED)].flatMap((one) => fieldsOf(one, rule.named));
      return failure(fields, (read) => ({ ...read, kind: "twin", pair, total: twins.length }));
    }
    case "no partner": {
      const partners = (rule as EachRule).partners as Table;
      const isNarrowed = (rule as EachRule).where.length > 0;
      const file = partners.reference === undefined ? undefined : referenceFor(context, partners).source;
      const fields = [...matchedOn, ...narrowedBy(rule as EachRule, row)];
      return failure(fields, (read) => ({ ...read, kind: "no partner", partners, file, isNarrowed }));
    }
    case "has partner": {
      const { partners } = breach;
      const theirs = partners.slice(0, PARTNERS_LISTED).flatMap((partner) => fieldsShownOf(partner, rule));
      return failure([...matchedOn, ...narrowedBy(rule as EachRule, row), ...theirs], (read) => ({
        ...read,
        kind: "has partner",
        matchedOn: readingsOf(matchedOn),
        partner: nameOfRow(partners[0] as AnyRow),
        about: readingsOf(
          theirs.filter(
            (field) =>
              field.row === partners[0] && !(rule as EachRule).on.some(([, key]) => key === field.column),
          ),
        ),
        total: partners.length,
      }));
    }
    case "unmet": {
      const [first, ...others] = breach.unmet;
      return failure([...breach.unmet.flatMap(fieldsReadBy), ...matchedOn], (read) => ({
        ...read,
        kind: "unmet",
        matchedOn: readingsOf(matchedOn),
        unmet: [conditionOf(first), ...others.map(conditionOf)],
      }));
    }
    default:
      return gapFinding(breach);
  }
}

/** The row's own values that `where` reads. */
function narrowedBy({ where }: EachRule, row: Row): Field[] {
  return where
    .flatMap(readersOf)
    .flatMap((reader) =>
      reader.kind === "column" && reader.column.table === row.table ? { row, column: reader.column } : [],
    );
}

/** Of a reference row, every filled column: one that no rule names may say which claim it was. */
function fieldsShownOf(row: AnyRow, { named }: Rule): Field[] {
  const columns = row.table.columns.filter((column) =>
    row instanceof ReferenceRow ? row.value(column) : named.includes(column),
  );
  return [{ row, column: undefined }, ...fieldsOf(row, columns)];
}

export function fieldsOf(row: AnyRow, columns: readonly Column[]): Field[] {
  return columns.map((column) => ({ row, column }));
}

function fieldsReadBy({ condition, scope }: Unmet): Field[] {
  return readersOf(condition).flatMap((reader) =>
    rowsReadBy(reader, scope)
      .slice(0, ROWS_LISTED)
      .map((row) => ({ row, column: reader.kind === "count" ? undefined : reader.column })),
  );
}

function rowsReadBy(reader: ReturnType<typeof readersIn>[number], scope: Scope): readonly AnyRow[] {
  return reader.kind === "column" ? [rowWith(tableOf(reader), scope)] : scope.rowsOf(tableOf(reader));
}

export function placeOf(blamed: Row, fields: readonly Field[]): Details & Pick<Finding, "nodes" | "edges"> {
  const { event } = blamed;
  const others = unique(fields.flatMap(({ row }) => (row instanceof ReferenceRow ? [] : row.event))).filter(
    (other) => other !== event,
  );
  const [own] = blamed.sourcesOf(fields.find(({ row }) => row === blamed)?.column);
  return {
    nodes: [event, ...others].map(({ key }) => key),
    edges: others.map((other) => edgeBetween(event, other)),
    ...at(own.record, ...own.path),
  };
}

export function nameOfRow(row: AnyRow): RowName {
  const { table } = row;
  return row instanceof ReferenceRow
    ? { table, position: undefined, node: "", eventId: "", inFile: row.inFile }
    : { table, position: row.position, node: row.event.key, eventId: row.event.id };
}

export function readingsOf(fields: readonly Field[]): Reading[] {
  const isFirst = ({ row, column }: Field, index: number): boolean =>
    fields.findIndex((other) => other.row === row && other.column === column) === index;
  return fields
    .filter((field, index) => field.column && isFirst(field, index))
    .map(({ row, column }) =>
      row instanceof ReferenceRow
        ? referenceReading(row, column as Column)
        : readingOf(row, column, row.sourcesOf(column)[0]),
    );
}

function referenceReading(row: ReferenceRow, column: Column): Reading {
  const { text } = row.value(column);
  const found = { type: "string", text, items: 0 } as const;
  return { row: nameOfRow(row), column, found, read: text, place: "", input: row.inFile.source, path: "" };
}

function readingOf(row: Row, column: Column | undefined, { record, path, place, node }: Source): Reading {
  const cell = column && row.cell(column);
  return {
    row: nameOfRow(row),
    column,
    found: node && {
      type: node.type,
      text: node.isContainer ? "" : textOf(node),
      items: node.type === "array" ? node.items().length : 0,
    },
    read: typeof cell === "object" ? cell.text : undefined,
    place,
    ...at(record, ...path),
  };
}

function conditionOf({ condition: { left, operator, right, tolerance }, scope }: Unmet): UnmetCondition {
  return {
    left: termOf(left, scope),
    operator,
    right: right.map((operand) => termOf(operand, scope)),
    tolerance: tolerance?.gt(0) ? tolerance.toFixed() : undefined,
  };
}

function termOf(operand: Operand, scope: Scope): Term {
  const value = valueIn(operand, scope);
  const term = {
    kind: operand.kind,
    value: value && { type: value.type, text: value.text },
    columns: readersIn(operand).flatMap((reader) => (reader.kind === "count" ? [] : reader.column)),
  };
  if (operand.kind === "constant") return term;
  if ("operands" in operand)
    return { ...term, operands: operand.operands.map((inner) => termOf(inner, scope)) };
  const [only, another] = rowsReadBy(operand, scope);
  return { ...term, table: tableOf(operand), row: only && !another ? nameOfRow(only) : undefined };
}

const linksByPredecessor: (event: CaseEvent) => ReadonlyMap<CaseEvent | undefined, string> = memoize(
  ({ links }) => new Map(links.toReversed().map(({ from, key }) => [from, key])),
);

/** The link between two events, or where there is none, the key of a line that stands for the comparison. */
function edgeBetween(a: CaseEvent, b: CaseEvent): string {
  const [earlier, later] = a.leafIndex < b.leafIndex ? [a, b] : [b, a];
  return (
    linksByPredecessor(later).get(earlier) ??
    linksByPredecessor(earlier).get(later) ??
    comparisonKey(earlier.key, later.key)
  );
}
