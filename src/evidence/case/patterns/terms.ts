// What the values of a number say about how much a match with it can mean.
import { memoize } from "../../../base/collections.ts";
import { areEqual } from "./fit.ts";
import type { Frame, Term } from "./frames.ts";
import { haveOneName, isMoney } from "./names.ts";
import { casesFailing, isBeyondChance, isConstant, shareOf, strangerTo } from "./shares.ts";

const MOST_TERMS = 80;

const zerosIn: (frame: Frame) => (term: Term) => number = memoize(({ caseOf }) =>
  memoize((term) => shareOf(caseOf.length, (row) => !term.at(row))),
);

export function shareOfZeros(frame: Frame, term: Term): number {
  return zerosIn(frame)(term);
}

/** It has too many digits to equal another number by chance. */
export function isParticular({ caseOf }: Frame, { at }: Term): boolean {
  const digitsOf = (value: number): string => value.toFixed(4).replace(/\D|^[-0.]+|[0.]+$/g, "");
  return shareOf(caseOf.length, (row) => digitsOf(at(row)).length >= 3) >= 0.5;
}

/** Among a few values, some three of the queue's many numbers add up to any other. */
export function hasManyValues({ caseOf }: Frame, { at }: Term): boolean {
  const rows = caseOf.length;
  return rows >= 8 && shareOf(rows, (row) => at(row) === at(strangerTo(row, rows))) < 0.5;
}

/** They are equal more often than they would be in two different cases, or else their names say so. */
export function areOneThing(frame: Frame, a: Term, b: Term): boolean {
  const { caseOf, join } = frame;
  const rows = caseOf.length;
  const matching = (other: (row: number) => number): number =>
    shareOf(rows, (row) => {
      const [own, theirs] = [a.at(row), b.at(other(row))];
      return Number.isNaN(own - theirs) || (own === 0 && theirs === 0) ? undefined : areEqual(own, theirs);
    });
  const [matched, byChance] = [matching((row) => row), matching((row) => strangerTo(row, rows))];
  const isFarMore = matched > 0.1 + 2 * byChance || 1 - matched < (1 - byChance) / 3;
  if (isFarMore && isBeyondChance(matched, byChance, rows)) return true;
  const isNamed = haveOneName(a.column, b.column);
  if (isNamed && join) return true;
  // Two counters that are nearly always 1 are not one thing, and a deductible that two records state is.
  const isAmount = isMoney(a.column) || a.column.numbers.some((value) => value >= 10);
  const isFixed = matched === 1 || [a, b].some(({ column }) => isConstant(column.keys));
  return matched > 0.5 && (isParticular(frame, a) || (isNamed && isAmount && isFixed));
}

function areNearlyOne({ caseOf }: Frame, a: Term, b: Term): boolean {
  const differ = (row: number): boolean | undefined =>
    a.at(row) || b.at(row) ? !areEqual(a.at(row), b.at(row)) : undefined;
  return casesFailing(caseOf, differ) !== undefined;
}

/** The row's own numbers and those of earlier records. Of several copies of one number, only the nearest. */
export const distinctTerms: (frame: Frame) => Term[] = memoize((frame) => {
  const terms = [...frame.own];
  for (const term of frame.others) {
    const isLater = !frame.join && term.column.table.position > frame.table.position;
    if (!isLater && terms.length < MOST_TERMS && !terms.some((other) => areNearlyOne(frame, other, term)))
      terms.push(term);
  }
  return terms.filter((term) => shareOfZeros(frame, term) < 0.9);
});
