// A number that stays within another without often reaching it. Most pairs of numbers do that by chance, so this takes
// a name such as "limit", or values that move together and stop short.
import { groupBy, memoize } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { newCondition } from "../authoring/draft.ts";
import { type Candidate, scaled } from "./candidate.ts";
import { areEqual } from "./fit.ts";
import { comparing, type Frame, nameOf, type Term } from "./frames.ts";
import { type Gap, marginsOf, standApart } from "./gap.ts";
import { haveOneName, isLowerLimit, isMeasure, isMoney, isUpperLimit, shareWord } from "./names.ts";
import { type Cases, casesFailing, isConstant, median, shareOf, strangerTo } from "./shares.ts";
import { areLinked, type Column } from "./tables.ts";
import { hasManyValues } from "./terms.ts";

interface Bounded extends Gap {
  frame: Frame;
  value: Term;
  limit: Term;
  /** The limit is multiplied by this. */
  leeway: number;
  breaks: Cases;
  /** 1 for a value that is usually at its limit, and 0 for one that is nowhere near it. */
  closeness: number;
}

/** A price may be a little above the order's, and two scales never agree. */
const LEEWAYS = [1.01, 1.02, 1.03, 1.05, 1.1];

export function* limits(frames: readonly Frame[]): Job<Candidate[]> {
  const named: Bounded[] = [];
  const unnamed: Bounded[] = [];
  for (const [done, frame] of frames.entries())
    for (const own of frame.own) {
      yield { stage: "Comparing amounts", done, total: frames.length };
      const others = frame.others.filter(({ mayLack }) => !mayLack);
      for (const other of [...(frame.join || own.isSum ? [] : frame.own), ...others]) {
        if (!isNamedLimit(other)) unnamed.push(...followed(frame, own, other));
        else if (other !== own) named.push(...bounded(frame, own, other));
      }
      // A limit that only some cases have can be applied only from its own record.
      if (isNamedLimit(own) && !own.isSum)
        named.push(...others.flatMap((other) => bounded(frame, other, own)));
    }
  const meant = [...groupBy(named, ({ limit }) => limit.column).values()].flatMap(
    (all) => meantBy(all) ?? [],
  );
  // Where a payout is cut to the limit, the loss may well exceed it.
  const isSpokenFor = (one: Bounded): boolean =>
    meant.some((other) => other === one || (other.limit.column === one.limit.column && isCapped(other)));
  const doubtful = [...named.filter((one) => !isSpokenFor(one)), ...unnamed];
  return [
    ...meant.map(candidateFor),
    ...doubtful.map((one) => ({ ...candidateFor(one), isTentative: true, gap: one })),
  ];
}

function isNamedLimit({ column }: Term): boolean {
  return isUpperLimit(column) || isLowerLimit(column);
}

function bounded(frame: Frame, value: Term, limit: Term, leeway: number = 1): Bounded[] {
  const side = isLowerLimit(limit.column) ? -1 : 1;
  const margin = (row: number): number => {
    const [own, most] = [value.at(row), limit.at(row) * leeway];
    return areEqual(own, most) ? 0 : (side * (own - most)) / Math.max(Math.abs(own), Math.abs(most));
  };
  const breaks = casesFailing(frame.caseOf, (row) =>
    Number.isNaN(margin(row)) ? undefined : margin(row) > 0,
  );
  if (!breaks) return [];
  const margins = marginsOf(frame.caseOf, margin);
  const closeness = 1 + median([...margins.values()]);
  const [grain, isNamed] = [grainOf(value.column), isNamedLimit(limit)];
  const one = { frame, value, limit, leeway, breaks, margins, grain, isNamed, closeness };
  const isAlike = !isNamed || (!isMeasure(value.column) && !isMeasure(limit.column));
  return (isAlike && closeness > 0.03) || isNamesake(one) ? [one] : [];
}

/** Among small whole numbers, being over by one is a large share and still no gap. */
const grainOf: (column: Column) => number = memoize(({ numbers }) =>
  numbers.some((value) => value % 1) ? 0.01 : Math.max(0.01, 1 / (median(numbers.filter(Boolean)) || 1)),
);

/** As a gross weight is of a greatest weight. Within one record, the words that both begin with say nothing. */
function isNamesake({ value: { column: own }, limit: { column: limit } }: Bounded): boolean {
  const isSibling = own.table === limit.table && own.label.split(" ")[0] === limit.label.split(" ")[0];
  return shareWord(own, limit) && (!isSibling || limit.label.startsWith(`${own.label} `));
}

/** Of the numbers that keep within one named limit, the one that it is a limit on. */
function meantBy(all: readonly Bounded[]): Bounded | undefined {
  const positionOf = ({ column }: Term): number => column.table.position;
  // A later limit may keep within an earlier one. Under the same name it is a copy, or another matter.
  const open = all.filter(
    ({ value, limit }) =>
      !isNamedLimit(value) ||
      (positionOf(value) > positionOf(limit) && !haveOneName(value.column, limit.column)),
  );
  const ofMoney = open.filter(({ value }) => isMoney(value.column));
  const ofRecord = ofMoney.filter(({ value, limit }) => shareWord(value.column.table, limit.column));
  const fitting =
    [open.filter(isNamesake), ofMoney.filter(isCapped), ofRecord, ofMoney].find(({ length }) => length > 0) ??
    [];
  const closest = Math.max(...fitting.map(({ closeness }) => closeness));
  const isJoined = ({ frame }: Bounded): number => Number(frame.join !== undefined);
  return fitting
    .filter(({ closeness }) => closeness >= closest - Math.abs(closest) * 0.35)
    .sort(
      (a, b) =>
        isJoined(b) - isJoined(a) || positionOf(b.value) - positionOf(a.value) || b.closeness - a.closeness,
    )[0];
}

function isCapped({ margins }: Bounded): boolean {
  return [...margins.values()].includes(0);
}

/** It comes close to a number of an earlier record, which is fixed, or which it would often exceed in another case. */
function followed(frame: Frame, value: Term, limit: Term): Bounded[] {
  const [own, theirs] = [value.column, limit.column];
  if (own.table.position <= theirs.table.position) return [];
  const areRelated = areLinked(own.table, theirs.table) || haveOneName(own, theirs) || shareWord(own, theirs);
  if (!frame.join && !areRelated) return [];
  const rows = frame.caseOf.length;
  const isWithin = (share: number): number =>
    shareOf(rows, (row) => Math.abs(value.at(row) / limit.at(row) - 1) < share);
  if (isWithin(0.1) < 0.05 || !hasManyValues(frame, value)) return [];
  if (isConstant(theirs.keys)) return bounded(frame, value, limit);
  if (shareOf(rows, (row) => value.at(row) > limit.at(strangerTo(row, rows))) < 0.1) return [];
  const strictly = bounded(frame, value, limit);
  if (strictly.length > 0 || isWithin(0.1) < 0.8) return strictly;
  return LEEWAYS.flatMap((leeway) => bounded(frame, value, limit, leeway))
    .filter(
      (one) =>
        one.breaks.size > 0 &&
        [...one.breaks].every((at) => standApart([at], { ...one, grain: 0.003, isNamed: true })),
    )
    .slice(0, 1);
}

function candidateFor({ frame, value, limit, leeway, breaks }: Bounded): Candidate {
  const isLower = isLowerLimit(limit.column);
  const [low, high] = isLower ? [limit, value] : [value, limit];
  const orders = leeway === 1 ? [[nameOf(low), nameOf(high)] as const] : undefined;
  return comparing(frame, [value, limit], { kind: "amounts", breaks, orders }, (operandOf) => ({
    require: [newCondition(operandOf(value), isLower ? ">=" : "<=", scaled(operandOf(limit), leeway))],
  }));
}
