// Quantity times price, and a percentage of an amount.
import type { Job } from "../../../base/job.ts";
import { type Candidate, scaled } from "./candidate.ts";
import { asking, fitOf } from "./fit.ts";
import type { Frame, Term } from "./frames.ts";
import { casesFailing, median, shareOf } from "./shares.ts";
import type { Column } from "./tables.ts";
import { distinctTerms, hasManyValues } from "./terms.ts";

const SCALES = [1, 0.01];

/** One for each number at most, from the nearest factors. */
export function* products(frames: readonly Frame[]): Job<Candidate[]> {
  const found = new Map<Column, Candidate>();
  for (const [done, frame] of frames.entries())
    for (const term of frame.own) {
      yield { stage: "Multiplying", done, total: frames.length };
      const product = term.isSum || found.has(term.column) ? undefined : productFor(frame, term);
      if (product) found.set(term.column, product);
    }
  return [...found.values()];
}

function productFor(frame: Frame, product: Term): Candidate | undefined {
  const { caseOf } = frame;
  const isVaried = hasManyValues(frame, product);
  // Zeros and ones satisfy too many equations.
  const factors = (isVaried ? distinctTerms(frame) : frame.own).filter(
    (term) =>
      term !== product &&
      !term.mayLack &&
      shareOf(caseOf.length, (row) => ![0, 1].includes(term.at(row))) > 0,
  );
  const { numbers } = product.column;
  const rounding =
    numbers.every((value) => !(value % 1)) && median(numbers.filter(Boolean)) > 100 ? 0.5 : 0.01;
  for (const [index, b] of factors.entries())
    for (const a of factors.slice(0, index))
      for (const scale of SCALES) {
        const expected = (row: number): number => a.at(row) * b.at(row) * scale;
        const isOff = (row: number): boolean | undefined =>
          product.at(row) && !Number.isNaN(expected(row))
            ? Math.abs(product.at(row) - expected(row)) >
              Math.min(rounding * 1.01, Math.abs(product.at(row)) / 100)
            : undefined;
        const fit =
          casesFailing(caseOf, isOff) && fitOf(frame, product, expected, { isExact: true, rounding });
        // Where the quantity is nearly always 1, the price is nearly always the amount times the quantity.
        const isAsGood = ({ at }: Term): boolean =>
          shareOf(caseOf.length, (row) => at(row) === product.at(row)) >= (fit?.share ?? 0);
        if (!fit || isAsGood(a) || isAsGood(b)) continue;
        return asking(
          frame,
          fit,
          [product, a, b],
          (operandOf) => scaled({ kind: "times", operands: [operandOf(a), operandOf(b)] }, scale),
          { kind: "arithmetic", isTentative: a.isSum || b.isSum },
        );
      }
  return undefined;
}
