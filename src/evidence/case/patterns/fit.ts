// How a number compares with what it might be: always equal, never more, or neither.

import { type DraftOperand, newCondition } from "../authoring/draft.ts";
import { type Candidate, constant } from "./candidate.ts";
import { comparing, type Frame, type Term } from "./frames.ts";
import { isUpperLimit } from "./names.ts";
import { type Cases, casesFailing, most, rare } from "./shares.ts";

export interface Fit {
  operator: "=" | "<=";
  breaks: Cases;
  /** In how many rows the two are equal, and what share of the rows that is. */
  equal: number;
  share: number;
  /** For rounding, if any row needs it. */
  tolerance: string;
  /** It is 0 where it would be less than that, as a payout below the deductible is. */
  stopsAtZero: boolean;
}

/** A smaller amount in a later record is so often innocent that it takes this many cases to show that it is not. */
const CASES_FOR_EQUALITY = 30;
const CENT = 0.01;

export function areEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-12 * Math.max(1, Math.abs(a));
}

interface Options {
  /** It is worked out within one record, so less is as wrong as more. */
  isExact: boolean;
  rounding?: number;
}

/** Undefined if `term` exceeds `expected` in too many cases. */
export function fitOf(
  frame: Frame,
  term: Term,
  expected: (row: number) => number,
  { isExact, rounding = CENT }: Options,
): Fit | undefined {
  const { caseOf } = frame;
  const limits = [...frame.own, ...frame.others].filter(
    (other) => other !== term && isUpperLimit(other.column),
  );
  const [under, judged] = [new Set<number>(), new Set<number>()];
  let [rows, equal, isRounded, isCapped, stopsAtZero] = [0, 0, false, false, false];
  const over = casesFailing(caseOf, (row) => {
    const [value, wanted] = [term.at(row), expected(row)];
    if (Number.isNaN(value - wanted)) return undefined;
    rows++;
    judged.add(caseOf[row] as number);
    const isNear = Math.abs(value) >= 1 && Math.abs(value - wanted) <= rounding * 1.000_001;
    if (areEqual(value, wanted) || isNear) {
      isRounded ||= !areEqual(value, wanted);
      equal++;
    } else if (value === 0 && wanted < 0) stopsAtZero = true;
    else if (value > wanted) return true;
    else if (limits.some((limit) => limit.at(row) === value)) isCapped = true;
    else under.add(caseOf[row] as number);
    return false;
  });
  if (!over) return undefined;
  const both = new Set([...over, ...under]);
  const isEquality =
    !isCapped &&
    both.size <= most(judged.size) &&
    (isExact || (judged.size >= CASES_FOR_EQUALITY && under.size <= rare(judged.size)));
  // Values that stray about as often either way are two measurements, and neither bounds the other.
  if (!isEquality && under.size > rare(judged.size) && over.size > under.size * 0.8 && equal < rows * 0.8)
    return undefined;
  return {
    operator: isEquality ? "=" : "<=",
    breaks: isEquality ? both : over,
    equal,
    share: equal / rows,
    tolerance: isRounded ? String(rounding) : "",
    stopsAtZero,
  };
}

/** A candidate that asks the first of `terms` to fit `expected`, which is written from the others. */
export function asking(
  frame: Frame,
  fit: Fit,
  terms: readonly [Term, ...Term[]],
  expected: (operandOf: (term: Term) => DraftOperand) => DraftOperand,
  members: Omit<Candidate, "rule" | "breaks">,
): Candidate {
  // A producer that adds in binary writes 0.30000000000000004, and rules are exact.
  const isNoisy = terms.some(({ column }) => column.keys.some((key = "") => /\.\d{9}/.test(key)));
  const tolerance = fit.tolerance || (isNoisy ? "0.000001" : "");
  return comparing(frame, terms, { ...members, breaks: fit.breaks }, (operandOf) => {
    const left = operandOf(terms[0]);
    return {
      when: fit.stopsAtZero ? [newCondition(left, "!=", constant(0))] : [],
      require: [{ ...newCondition(left, fit.operator, expected(operandOf)), tolerance }],
    };
  });
}
