// Codes that match: the texts by which the rows of one table find their partners in another.
import { groupBy, memoize, unique } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { type DraftRule, newRule } from "../authoring/draft.ts";
import type { Candidate } from "./candidate.ts";
import { haveOneName, isBill } from "./names.ts";
import { isCode, variesWithinCases } from "./one-value.ts";
import { type Cases, casesFailing, rare, shareOf, strangerTo } from "./shares.ts";
import { type Column, canBeJudged, distance, type Table, typed } from "./tables.ts";

type Pair = readonly [own: Column, theirs: Column];

export interface Pairing {
  table: Table;
  partners: Table;
  on: readonly Pair[];
  partnersOf: (row: number) => readonly number[];
  /** What is billed must have been ordered, but what is ordered need not be billed. */
  needsPartner: boolean;
}

export interface Join extends Pairing {
  /** The cases in which a row has no partner. */
  breaks: Cases;
}

interface Match extends Join {
  /** How many partners a row has, on average. */
  spread: number;
  /** The share of rows that find no partner in another case. */
  particularity: number;
}

export function* joinsAmong(tables: readonly Table[]): Job<Join[]> {
  const keysOf = memoize((table: Table) => typed(table, "text").filter(variesWithinCases));
  const joins: Join[] = [];
  for (const [done, table] of tables.filter(canBeJudged).toReversed().entries())
    for (const partners of tables.toReversed()) {
      yield { stage: "Matching codes", done, total: tables.length };
      const pairs = typed(table, "text").flatMap((own) => keysOf(partners).map((key): Pair => [own, key]));
      const join = partners === table ? undefined : bestJoin(pairs);
      if (join) joins.push(join);
    }
  const isReversed = ({ table, partners }: Join): boolean =>
    joins.some((other) => other.needsPartner && other.table === partners && other.partners === table);
  return joins.filter((join) => join.needsPartner || !isReversed(join));
}

/** On the most telling code, and on a second if that narrows the partners or is as telling. */
function bestJoin(pairs: readonly Pair[]): Join | undefined {
  const [best, ...others] = pairs
    .flatMap((pair) => matchOn([pair]) ?? [])
    .filter(isNoAccident)
    .sort((a, b) => b.particularity / b.spread - a.particularity / a.spread || a.spread - b.spread);
  if (!best) return undefined;
  for (const { on, particularity } of others) {
    const all = [...best.on, ...on];
    const both = unique(all.flat()).length === 4 ? matchOn(all) : undefined;
    if (!both) continue;
    const areCodes = on.every(([{ keys }]) =>
      keys.every((key) => key === undefined || /^\S*\d\S*$/.test(key)),
    );
    if (both.spread < best.spread * 0.9 || (areCodes && particularity > 0.5)) return both;
  }
  return best;
}

function matchOn(on: readonly Pair[]): Match | undefined {
  const [[{ table }, { table: partners }]] = on as [Pair];
  const keyAt = (side: 0 | 1, row: number): string => on.map((pair) => pair[side].keys[row]).join("\n");
  const indexOf = memoize((rows: number[]) => groupBy(rows, (row) => keyAt(1, row)));
  const lookUp = (row: number, inCaseOf: number): readonly number[] =>
    indexOf(partners.rowsIn[table.caseOf[inCaseOf] as number] as number[]).get(keyAt(0, row)) ?? NO_ROWS;
  const partnersOf = (row: number): readonly number[] => lookUp(row, row);
  const breaks = casesFailing(table.caseOf, (row) =>
    on.every(([own]) => own.keys[row] !== undefined) ? partnersOf(row).length === 0 : undefined,
  );
  if (!breaks) return undefined;
  const rows = table.caseOf.length;
  const counts = table.caseOf.map((_, row) => partnersOf(row).length).filter(Boolean);
  return {
    table,
    partners,
    on,
    partnersOf,
    breaks,
    needsPartner: follows(table, partners),
    spread: counts.reduce((sum, one) => sum + one, 0) / counts.length,
    particularity: shareOf(rows, (row) => lookUp(row, strangerTo(row, rows)).length === 0),
  };
}

/** A bill answers to the records of what was done, even if it is sent before them. */
function follows(table: Table, other: Table): boolean {
  if (isBill(table) === isBill(other)) return table.position >= other.position;
  return isBill(table) || table.restsOn.includes(other.eventType);
}

const NO_ROWS: readonly number[] = [];

/** A unit or a category turns up in most lists by chance. A price list has every code too, but each only once. */
function isNoAccident({ table, on, spread, particularity, partnersOf }: Match): boolean {
  const [[own, theirs]] = on as [Pair];
  const isDate = table.columns.some(({ path, type }) => path === own.path && type === "time");
  if (isDate && table.isSingle) return false;
  const missed = shareOf(table.caseOf.length, (row) => partnersOf(row).length === 0);
  if (particularity > 0.2 + 3 * missed) return true;
  return (haveOneName(own, theirs) || own.keys.some(isCode)) && (spread < 1.1 || missed === 0);
}

/** The members of a rule on each row and its partners. */
export function joining({ table, partners, on }: Pairing): Pick<DraftRule, "table" | "partners" | "on"> {
  return {
    table: table.name,
    partners: partners.name,
    on: on.map(([own, theirs]) => [own.name, theirs.name]),
  };
}

export function codesThatMatch(joins: readonly Join[]): Candidate[] {
  const needed = joins
    .filter(({ needsPartner }) => needsPartner)
    .sort((a, b) => distance(a.table, a.partners) - distance(b.table, b.partners));
  const matches = needed.map((join): Candidate => {
    const { breaks, needsPartner } = join;
    const rule = newRule("each", joining(join));
    return { kind: "codes", rule, breaks, needsPartner, orders: rule.on };
  });
  return [
    ...matches,
    ...[...groupBy(needed, ({ table }) => table).values()].flatMap(([join]) => noRepeats(join)),
  ];
}

/** A line that is repeated finds its partner twice. Where a code returns with other values, repeating it is allowed. */
function noRepeats({ table, on }: Join): Candidate[] {
  const codes = on.map(([own]) => own);
  if (table.each === undefined || table.columns.length === codes.length || !codes.some(variesWithinCases))
    return [];
  const repeating = (columns: readonly Column[]): number[] =>
    table.rowsIn.flatMap((rows, at) =>
      new Set(rows.map((row) => columns.map(({ keys }) => keys[row]).join("\n"))).size < rows.length
        ? at
        : [],
    );
  const breaks = new Set(repeating(codes));
  if (breaks.size > repeating(table.columns).length) return [];
  const rule = newRule("unique", { columns: codes.map(({ name }) => name) });
  return breaks.size > rare(table.cases.size)
    ? []
    : [{ kind: "codes", rule, breaks, isTentative: !isBill(table) }];
}
