import type { Job } from "../../../base/job.ts";
import type { DraftOperand } from "../authoring/draft.ts";
import type { Candidate, Order } from "./candidate.ts";
import { areEqual, asking, type Fit, fitOf } from "./fit.ts";
import { type Frame, nameOf, type Term } from "./frames.ts";
import { haveOneName, isPerUnit, isTotal, isUpperLimit } from "./names.ts";
import { type Part, probe } from "./probe.ts";
import { rare, shareOf } from "./shares.ts";
import { type Column, distance } from "./tables.ts";
import { areOneThing, distinctTerms, hasManyValues, isParticular, shareOfZeros } from "./terms.ts";

interface Sum {
  frame: Frame;
  total: Term;
  parts: readonly Part[];
  fit: Fit;
}

export function* sums(frames: readonly Frame[]): Job<Candidate[]> {
  const found: Sum[] = [];
  for (const [done, frame] of frames.entries())
    for (const total of frame.own) {
      yield { stage: "Adding up", done, total: frames.length };
      const repeats = [...frame.own, ...frame.others].flatMap((term) => repeat(frame, total, term) ?? []);
      found.push(...repeats, ...(frame.join ? [] : bestSums(frame, total)));
    }
  const workedOut = new Set(
    found.filter((sum) => reachOf(sum) === 0 && sum.fit.operator === "=").map(({ total }) => total),
  );
  // A total that its own record works out can be worked out again from every copy of its parts.
  const isRoundabout = (sum: Sum): boolean =>
    reachOf(sum) > 0 && sum.parts.length > 1 && workedOut.has(sum.total);
  // A subtotal is often its total and seldom more. Their equation says when it may be, as with a discount.
  const equations = found.filter(({ fit, parts }) => fit.operator === "=" && parts.length > 1);
  const isExplained = (sum: Sum): boolean =>
    sum.fit.operator !== "=" &&
    equations.some((equation) => columnsIn(sum).every((column) => columnsIn(equation).includes(column)));
  return found
    .filter((sum) => !isExplained(sum))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((sum) => ({ ...candidateFor(sum), isTentative: isSecondBest(sum) || isRoundabout(sum) }));
}

function columnsIn({ total, parts }: Sum): Column[] {
  return [total.column, ...parts.map(({ term }) => term.column)];
}

function reachOf({ frame, parts }: Omit<Sum, "fit">): number {
  return Math.max(...parts.map(({ term }) => distance(frame.table, term.column.table)));
}

/** The lowest is the best: within one record, then equations, then the short, the near and those without a minus. */
function rankOf(sum: Sum): number {
  const { total, parts, fit } = sum;
  const reach = reachOf(sum);
  const minuses = parts.filter(({ sign }) => sign < 0).length;
  const ofLists = parts.filter(({ term }) => term.isSum).length;
  const isOfList = total.isSum && total.column.table.each !== undefined;
  const form =
    (reach > 0 ? 1000 : 0) + (isOfList ? 100 : 0) + (fit.operator === "=" ? 0 : 20 - fit.share * 15);
  const reading =
    (fit.stopsAtZero ? 2 : 0) + (isTotal(total.column) ? 0 : 0.15) + minuses / 10 + ofLists / 1000;
  return form + parts.length * 5 + reach + reading;
}

function sumOf(parts: readonly Part[]): (row: number) => number {
  return (row) => parts.reduce((sum, { term, sign }) => sum + sign * term.at(row), 0);
}

function fitted(frame: Frame, total: Term, parts: readonly Part[]): Sum | undefined {
  const fit = fitOf(frame, total, sumOf(parts), { isExact: reachOf({ frame, total, parts }) === 0 });
  return fit && { frame, total, parts, fit };
}

/** Adds a part that is usually nothing, such as a discount, if that accounts for rows that did not fit. */
function completed(sum: Sum): Sum {
  const { frame, total, parts, fit } = sum;
  if (fit.share === 1 || parts.length > 4) return sum;
  const better = [...frame.own, ...frame.others]
    .filter(
      (term) =>
        term !== total && shareOfZeros(frame, term) > 0.7 && !parts.some((part) => part.term === term),
    )
    .flatMap((term) =>
      ([1, -1] as const).flatMap((sign) => fitted(frame, total, [...parts, { term, sign }]) ?? []),
    )
    .find((other) => other.fit.equal > fit.equal);
  return better ? completed(better) : sum;
}

/** The number is another, or often is and is never more. */
function repeat(frame: Frame, total: Term, term: Term): Sum | undefined {
  const { table } = frame;
  if (term === total || term.mayLack || (total.isSum && term.column.table === table)) return undefined;
  if (isUpperLimit(total.column) && !isUpperLimit(term.column)) return undefined;
  const sum = fitted(frame, total, [{ term, sign: 1 }]);
  // A line is often all of its invoice, and that bounds nothing.
  const leastShare = total.of === "row" && !table.isSingle && term.of === "case" ? 0.6 : 0.15;
  if (!sum || sum.fit.share < leastShare) return undefined;
  return areOneThing(frame, total, term) && !isBackwards(sum) ? completed(sum) : undefined;
}

/** It holds an earlier record to a later one. But a part payment, which is less than the bill, is no fault of the bill. */
function isBackwards({ frame: { table, join }, total, parts, fit }: Sum): boolean {
  const { column } = (parts[0] as Part).term;
  if (join ? join.needsPartner : column.table.position <= table.position) return false;
  if (fit.operator === "=") return fit.breaks.size > rare(table.cases.size);
  return !haveOneName(total.column, column) || fit.share > 0.75;
}

/** The best sum within the record, and the best that reaches into others. */
function bestSums(frame: Frame, total: Term): Sum[] {
  const isVaried = hasManyValues(frame, total);
  if (!isVaried && !isParticular(frame, total)) return [];
  const terms = distinctTerms(frame).filter(
    (term) => term !== total && (isVaried || distance(frame.table, term.column.table) === 0),
  );
  const found = probe(frame, total, terms)
    .flatMap((parts) => fitted(frame, total, parts) ?? [])
    .filter((sum) => sum.fit.share > 0.5 && needsEveryPart(sum))
    .filter(({ parts }) => !total.isSum || parts.some(({ term }) => term.column.table !== frame.table))
    .sort((a, b) => rankOf(a) - rankOf(b));
  return [found.find((sum) => reachOf(sum) === 0), found.find((sum) => reachOf(sum) > 0)].flatMap((sum) =>
    sum ? completed(sum) : [],
  );
}

/** Neither a part that is nothing, nor two that cancel. */
function needsEveryPart({ frame: { caseOf }, total, parts }: Sum): boolean {
  const matching = (some: readonly Part[]): number =>
    shareOf(caseOf.length, (row) => areEqual(total.at(row), sumOf(some)(row)));
  const share = matching(parts);
  const fewer = parts.flatMap((part) => [[part], parts.filter((other) => other !== part)]);
  return fewer.every((some) => matching(some) < share);
}

function candidateFor(sum: Sum): Candidate {
  const { frame, total, fit } = sum;
  const parts = sum.parts.toSorted((a, b) => b.sign - a.sign);
  const [first, ...others] = parts as [Part, ...Part[]];
  const isEquation = fit.operator === "=";
  const [left, right] = [nameOf(total), nameOf(first.term)];
  const orders: Order[] = [
    ...(others.every(({ sign }) => sign < 0) ? [[left, right] as const] : []),
    ...(isEquation && others.every(({ sign }) => sign > 0)
      ? parts.map(({ term }): Order => [nameOf(term), left])
      : []),
  ];
  const written = (operandOf: (term: Term) => DraftOperand): DraftOperand =>
    others.reduce(
      (before, { term, sign }): DraftOperand => ({
        kind: sign > 0 ? "plus" : "minus",
        operands: [before, operandOf(term)],
      }),
      operandOf(first.term),
    );
  return asking(frame, fit, [total, ...parts.map(({ term }) => term)], written, {
    kind: others.length > 0 || reachOf(sum) === 0 ? "arithmetic" : "amounts",
    orders,
    equation:
      isEquation || others.length > 0
        ? new Map([[left, -1], ...parts.map(({ term, sign }) => [nameOf(term), sign] as const)])
        : undefined,
  });
}

/** Another form usually says it better: the record's own total, or the sum of all the payments. */
function isSecondBest(sum: Sum): boolean {
  const { frame, total, fit } = sum;
  const { table, join } = frame;
  if (total.isSum) return table.each !== undefined && table.empty === 0;
  if (reachOf(sum) === 0) return fit.operator !== "=" && fit.share < 0.8;
  return !table.isSingle && table.each === undefined && !join && !isPerUnit(total.column);
}
