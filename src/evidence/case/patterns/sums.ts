// Numbers that repeat another number, or are the sum of a list, or of two or three others with plus and minus.
import { addTo, memoize } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import type { DraftOperand } from "../authoring/draft.ts";
import type { Candidate, Order } from "./candidate.ts";
import { areEqual, asking, type Fit, fitOf } from "./fit.ts";
import { comparing, type Frame, nameOf, type Term } from "./frames.ts";
import { haveOneName, isPerUnit, isTotal, isUpperLimit } from "./names.ts";
import { casesFailing, rare, shareOf, strangerTo } from "./shares.ts";
import { distance } from "./tables.ts";

interface Part {
  term: Term;
  sign: 1 | -1;
}

interface Sum {
  frame: Frame;
  total: Term;
  parts: readonly Part[];
  fit: Fit;
}

const MOST_TERMS = 40;
/** Each probe is three rows. A sum is found if it holds in all three of any probe. */
const PROBES = 8;

export function* sums(frames: readonly Frame[]): Job<Candidate[]> {
  const found: Sum[] = [];
  for (const [done, frame] of frames.entries())
    for (const total of frame.own) {
      yield { stage: "Adding up", done, total: frames.length };
      const repeats = [...frame.own, ...frame.others].flatMap((term) => repeat(frame, total, term) ?? []);
      found.push(...repeats, ...(frame.join ? [] : bestSums(frame, total)));
    }
  return found.sort((a, b) => rankOf(a) - rankOf(b)).map(candidateFor);
}

function reachOf({ frame, parts }: Omit<Sum, "fit">): number {
  return Math.max(...parts.map(({ term }) => distance(frame.table, term.column.table)));
}

/** The lowest is the best: within one record, then equations, then the short, the near and those without a minus. */
function rankOf(sum: Sum): number {
  const { total, parts, fit } = sum;
  const reach = reachOf(sum);
  const minuses = parts.filter(({ sign }) => sign < 0).length;
  const isOfList = total.isSum && total.column.table.each !== undefined;
  const shape =
    parts.length * 5 +
    reach +
    minuses / 10 +
    parts.filter(({ term }) => term.isSum).length / 1000 +
    (isTotal(total.column) ? 0 : 0.15) +
    (isOfList ? 100 : 0);
  return (reach > 0 ? 1000 : 0) + (fit.operator === "=" ? 0 : 20 - fit.share * 15) + shape;
}

function sumOf(parts: readonly Part[]): (row: number) => number {
  return (row) => parts.reduce((sum, { term, sign }) => sum + sign * term.at(row), 0);
}

function fitted(frame: Frame, total: Term, parts: readonly Part[]): Sum | undefined {
  const fit = fitOf(frame, total, sumOf(parts), { isExact: reachOf({ frame, total, parts }) === 0 });
  return fit && { frame, total, parts, fit };
}

const zeroShares: (frame: Frame) => (term: Term) => number = memoize(({ caseOf }) =>
  memoize((term) => shareOf(caseOf.length, (row) => !term.at(row))),
);

/** Adds a part that is usually nothing, such as a discount, if that accounts for rows that did not fit. */
function completed(sum: Sum): Sum {
  const { frame, total, parts, fit } = sum;
  if (fit.share === 1 || parts.length > 4) return sum;
  const better = [...frame.own, ...frame.others]
    .filter(
      (term) => term !== total && zeroShares(frame)(term) > 0.7 && !parts.some((part) => part.term === term),
    )
    .flatMap((term) =>
      ([1, -1] as const).flatMap((sign) => fitted(frame, total, [...parts, { term, sign }]) ?? []),
    )
    .find((other) => other.fit.equal > fit.equal);
  return better ? completed(better) : sum;
}

/** The number is another, or often is and is never more. */
function repeat(frame: Frame, total: Term, term: Term): Sum | undefined {
  const { table, caseOf, join } = frame;
  if (term === total || term.mayLack || (total.isSum && term.column.table === table)) return undefined;
  if (isUpperLimit(total.column) && !isUpperLimit(term.column)) return undefined;
  const sum = fitted(frame, total, [{ term, sign: 1 }]);
  // A line is often all of its invoice, and that bounds nothing.
  const leastShare = total.of === "row" && !table.isSingle && term.of === "case" ? 0.6 : 0.15;
  if (!sum || sum.fit.share < leastShare) return undefined;
  const rows = caseOf.length;
  const matching = (other: (row: number) => number): number =>
    shareOf(rows, (row) => total.at(row) !== 0 && areEqual(total.at(row), term.at(other(row))));
  const [matched, byChance] = [matching((row) => row), matching((row) => strangerTo(row, rows))];
  const isNamed = haveOneName(total.column, term.column);
  const isTied = matched > 0.1 + 2 * byChance || (matched > 0.5 && (isNamed || isParticular(frame, total)));
  return (isTied || (isNamed && join)) && !isBackwards(sum) ? completed(sum) : undefined;
}

/** It holds an earlier record to a later one. But a part payment, which is less than the bill, is no fault of the bill. */
function isBackwards({ frame: { table, join }, total, parts, fit }: Sum): boolean {
  const { column } = (parts[0] as Part).term;
  if (join ? join.needsPartner : column.table.position <= table.position) return false;
  if (fit.operator === "=") return fit.breaks.size > rare(table.cases.size);
  return !haveOneName(total.column, column) || fit.share > 0.75;
}

/** It has too many digits to equal another number by chance. */
function isParticular({ caseOf }: Frame, { at }: Term): boolean {
  return (
    shareOf(
      caseOf.length,
      (row) =>
        at(row)
          .toFixed(4)
          .replace(/\D/, "")
          .replace(/^-?0+|0+$/g, "").length >= 3,
    ) >= 0.5
  );
}

/** Among a few values, some three of the queue's many numbers add up to any other. */
export function hasManyValues({ caseOf }: Frame, { at }: Term): boolean {
  const rows = caseOf.length;
  return rows >= 8 && shareOf(rows, (row) => at(row) === at(strangerTo(row, rows))) < 0.5;
}

function areNearlyOne({ caseOf }: Frame, a: Term, b: Term): boolean {
  return (
    casesFailing(caseOf, (row) => (a.at(row) || b.at(row) ? !areEqual(a.at(row), b.at(row)) : undefined)) !==
    undefined
  );
}

/** The row's own numbers and those of earlier records. Of several copies of one number, only the nearest. */
export const distinctTerms: (frame: Frame) => Term[] = memoize((frame) => {
  const terms = [...frame.own];
  for (const term of frame.others) {
    const isLater = !frame.join && term.column.table.position > frame.table.position;
    if (!isLater && terms.length < MOST_TERMS && !terms.some((other) => areNearlyOne(frame, other, term)))
      terms.push(term);
  }
  return terms.filter((term) => zeroShares(frame)(term) < 0.9);
});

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

/**
 * The sums of two or three terms that give the total in some rows. Each term's values in those rows are folded into one
 * integer, which adds up as they do, so the last part is looked up and not searched for.
 */
function probe({ caseOf }: Frame, total: Term, terms: readonly Term[]): Part[][] {
  const parts = terms.flatMap((term): Part[] => [
    { term, sign: 1 },
    { term, sign: -1 },
  ]);
  const found = new Map<string, Part[]>();
  for (let number = 0; number < PROBES; number++) {
    const rows = [0, 1, 2].map((step) => Math.floor(((number * 3 + step) * caseOf.length) / (PROBES * 3)));
    const folded = ({ at }: Term): number =>
      rows.reduce((sum, row) => sum * 7 + Math.round((at(row) || 0) * 1000), 0);
    const values = parts.map(({ term, sign }) => sign * folded(term));
    const byValue = new Map<number, number[]>();
    for (const [index, value] of values.entries()) if (value !== 0) addTo(byValue, value, index);
    const wanted = folded(total);
    // Parts come in pairs, and each must be of a later term than the one before.
    const extend = (chosen: number[], rest: number): void => {
      const next = chosen.length === 0 ? 0 : ((chosen.at(-1) as number) | 1) + 1;
      for (const last of chosen.length > 0 ? (byValue.get(rest) ?? []) : [])
        if (last >= next && found.size < 200)
          found.set(
            `${chosen} ${last}`,
            [...chosen, last].map((index) => parts[index] as Part),
          );
      for (let index = next; chosen.length < 2 && index < parts.length; index++)
        if (values[index] !== 0) extend([...chosen, index], rest - (values[index] as number));
    };
    if (wanted !== 0) extend([], wanted);
  }
  return [...found.values()].filter((some) => some.some(({ sign }) => sign > 0));
}

function candidateFor(sum: Sum): Candidate {
  const { frame, total, fit } = sum;
  const parts = sum.parts.toSorted((a, b) => b.sign - a.sign);
  const terms = [total, ...parts.map(({ term }) => term)];
  const [first, ...others] = parts as [Part, ...Part[]];
  const isEquation = fit.operator === "=";
  const [left, right] = [nameOf(total), nameOf(first.term)];
  const orders: Order[] = [
    ...(others.every(({ sign }) => sign < 0) ? [[left, right] as const] : []),
    ...(isEquation && others.every(({ sign }) => sign > 0)
      ? parts.map(({ term }): Order => [nameOf(term), left])
      : []),
  ];
  const write: Parameters<typeof comparing>[2] = (operandOf) =>
    asking(
      fit,
      terms,
      operandOf(total),
      others.reduce(
        (before, { term, sign }): DraftOperand => ({
          kind: sign > 0 ? "plus" : "minus",
          operands: [before, operandOf(term)],
        }),
        operandOf(first.term),
      ),
    );
  return comparing(frame, terms, write, {
    kind: others.length > 0 || reachOf(sum) === 0 ? "arithmetic" : "amounts",
    breaks: fit.breaks,
    orders,
    equation:
      isEquation || others.length > 0
        ? new Map([[left, -1], ...parts.map(({ term, sign }) => [nameOf(term), sign] as const)])
        : undefined,
    isTentative: isSecondBest(sum),
  });
}

/** Another form usually says it better: the record's own total, or the sum of all the payments. */
function isSecondBest(sum: Sum): boolean {
  const {
    frame: { table, join },
    total,
    fit,
  } = sum;
  if (total.isSum) return table.each !== undefined && table.empty === 0;
  if (reachOf(sum) === 0) return fit.operator !== "=" && fit.share < 0.8;
  return !table.isSingle && table.each === undefined && !join && !isPerUnit(total.column);
}
