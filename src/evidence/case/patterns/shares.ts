// How many cases may depart from the others before that counts as a second way of doing business.

/** No share exceeds one in this many, so among fewer cases a pattern holds in all. */
export const LEAST_FOR_A_BREAK = 4;

/** With fewer cases than this, little shows what is usual. */
export const LEAST_CASES = 8;

/** The most cases that may break a pattern. */
export function most(cases: number): number {
  return Math.min(cases / LEAST_FOR_A_BREAK, 3 + cases * 0.1);
}

/** The most cases that may break a pattern and no better one. */
export function few(cases: number): number {
  return Math.min(cases / LEAST_FOR_A_BREAK, 3 + cases * 0.05);
}

/** For what is often innocent, such as a value left out or a smaller amount. */
export function rare(cases: number): number {
  return Math.min(cases / LEAST_FOR_A_BREAK, Math.max(1, cases * 0.03));
}

/** By their positions in the search. */
export type Cases = ReadonlySet<number>;

/**
 * The cases that have a row which fails, or undefined if they are too many for a pattern. `fails` is undefined for a
 * row that takes no part. Cases come in no meaningful order, so a bad start is enough to give up.
 */
export function casesFailing(
  caseOf: readonly number[],
  fails: (row: number) => boolean | undefined,
): Set<number> | undefined {
  const failing = new Set<number>();
  let [judged, last] = [0, -1];
  for (let row = 0; row < caseOf.length; row++) {
    const failed = fails(row);
    if (failed === undefined) continue;
    if (caseOf[row] !== last) judged++;
    last = caseOf[row] as number;
    if (failed && failing.add(last).size > 5 + judged * 0.3) return undefined;
  }
  return judged > 0 && failing.size <= most(judged) ? failing : undefined;
}

/** Of the rows for which `holds` is defined. */
export function shareOf(rows: number, holds: (row: number) => boolean | undefined): number {
  let [held, judged] = [0, 0];
  for (let row = 0; row < rows; row++) {
    const result = holds(row);
    if (result !== undefined) judged++;
    if (result) held++;
  }
  return judged === 0 ? 0 : held / judged;
}

/** A row of another case. What holds between the values of different cases holds by chance. */
export function strangerTo(row: number, rows: number): number {
  return (row + Math.ceil(rows / 2)) % rows;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)] ?? Number.NaN;
}

export function isConstant(values: readonly (string | undefined)[]): boolean {
  return new Set(values.filter(Boolean)).size === 1;
}

/** The one share of `rows` exceeds the other by three standard errors. */
export function isBeyondChance(share: number, byChance: number, rows: number): boolean {
  const mean = (share + byChance) / 2;
  return share - byChance > 3 * Math.sqrt((2 * mean * (1 - mean)) / rows);
}
