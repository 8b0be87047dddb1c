// Chance gives a tail of cases that thins out across a bound. A real bound has cases up to it, and then a gap.

export interface Gap {
  /** By how much each case exceeds the bound. One that keeps it has 0 or less. */
  margins: ReadonlyMap<number, number>;
  /** The least difference between margins that means anything. */
  grain: number;
  /** Its name says that it is a bound. */
  isNamed: boolean;
}

/** How wide the gap must be, against the spread of the ten cases that come nearest to the bound. */
const LEAST_WIDTH = 1.5;

/** For each case, the greatest margin of its rows. */
export function marginsOf(caseOf: readonly number[], marginAt: (row: number) => number): Map<number, number> {
  const margins = new Map<number, number>();
  for (const [row, at] of caseOf.entries()) {
    const margin = marginAt(row);
    if (margin > (margins.get(at) ?? Number.NEGATIVE_INFINITY)) margins.set(at, margin);
  }
  return margins;
}

/**
 * Three in four of the cases lie beyond a gap. Among hundreds of pairs some have one or two that do, so those take
 * a name and a wider gap.
 */
export function standApart(cases: readonly number[], { margins, grain, isNamed }: Gap): boolean {
  if (cases.length <= 2 && !isNamed) return false;
  const keeping = [...margins.values()].filter((margin) => margin <= 0).sort((a, b) => b - a);
  const [nearest, tenth] = [keeping[0], keeping[Math.max(10, cases.length * 2)]];
  if (nearest === undefined || tenth === undefined) return false;
  const beyond = cases.map((at) => (margins.get(at) ?? nearest) - nearest).sort((a, b) => a - b);
  const width = LEAST_WIDTH * (cases.length > 2 ? 1 : 2) * (nearest - tenth + grain);
  return (beyond[Math.floor(cases.length / 4)] ?? 0) >= width;
}
