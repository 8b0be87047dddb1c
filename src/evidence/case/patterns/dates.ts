// A date within another record's dates, a date that two records share, and records that are dated in order.
// Nearly all times of a case are in some order by chance, so only these are compared.
import { memoize } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import type { RequiredEdge } from "../../../core/rules/profile/profile.ts";
import { newCondition, newRule } from "../authoring/draft.ts";
import { type Candidate, operandFor } from "./candidate.ts";
import { marginsOf } from "./gap.ts";
import { type Join, joining, type Pairing } from "./joins.ts";
import { haveOneName, isBill, isEnd, isPaperwork, isStart, isValidity, shareWord } from "./names.ts";
import { casesFailing, median } from "./shares.ts";
import { accompanies, areLinked, type Column, canBeJudged, type Table, typed } from "./tables.ts";

type Operator = "<=" | ">=" | "=";

export function* dates(
  tables: readonly Table[],
  joins: readonly Join[],
  edges: readonly RequiredEdge[],
): Job<Candidate[]> {
  const times = tables.flatMap((table) => typed(table, "time"));
  const laterThan = (bound: Column): Column[] =>
    times.filter(({ table }) => table.position > bound.table.position);
  const withinUpTo = memoize((end: Column) => withinPeriod(end, laterThan(end), joins));
  // Once a period has its date, another date that precedes its start now and then is about something else.
  const isSpokenFor = memoize((start: Column) =>
    times.some((end) => isEnd(end) && startOf(end) === start && withinUpTo(end).length > 0),
  );
  const found: Candidate[] = [];
  for (const [done, bound] of times.entries()) {
    yield { stage: "Comparing dates", done, total: times.length };
    const others = times.filter(({ table }) => table !== bound.table);
    const later = laterThan(bound);
    if (isTimestamp(bound)) found.push(...inOrder(bound, later, edges, joins));
    else {
      // Two records each have a "date" of their own, so the name must say more.
      const copies = later.filter((date) => haveOneName(date, bound) && bound.label.includes(" "));
      const within = isEnd(bound) ? withinUpTo(bound) : [];
      // When something was recorded is a last resort for when it happened.
      const rest = others.filter(
        (date) =>
          ![date, bound].some(isSpokenFor) &&
          (!isTimestamp(date) || (date.table.isRequired && within.length === 0)),
      );
      found.push(
        ...copies.flatMap((date) => certain(compared(joins, date, "=", bound))),
        ...within,
        ...rest
          .flatMap((date) =>
            operatorsFor(date, bound).flatMap((one) => compared(joins, date, one, bound) ?? []),
          )
          // A date that is late whenever the period's own date is late only follows that one.
          .filter(({ breaks }) => !within.some((one) => [...one.breaks].some((at) => breaks.has(at)))),
      );
    }
  }
  return found;
}

/** Along the links between the records. */
function inOrder(
  time: Column,
  later: readonly Column[],
  edges: readonly RequiredEdge[],
  joins: readonly Join[],
): Candidate[] {
  return later
    .filter((date) => isTimestamp(date) && areLinked(date.table, time.table))
    .flatMap((date) => {
      const isRequired = edges.some(
        ({ from, to }) => from === time.table.eventType && to === date.table.eventType,
      );
      return certain(compared(joins, date, ">=", time)).map((one) => ({ ...one, isTentative: !isRequired }));
    });
}

/** How it is worth comparing the two, if the cases that break the pattern stand apart. */
function operatorsFor(date: Column, bound: Column): Operator[] {
  if (isStart(bound) || isEnd(bound)) return isOfPaperwork(date) ? [] : [isEnd(bound) ? "<=" : ">="];
  return !isTimestamp(date) && areLinked(date.table, bound.table) ? ["<=", ">="] : [];
}

function isTimestamp({ path }: Column): boolean {
  return path === "/event/timestamp";
}

function isOfPaperwork(date: Column): boolean {
  return isTimestamp(date) ? isBill(date.table) || isPaperwork(date.table) : isPaperwork(date);
}

/** Its names speak for it, so it needs no further sign. */
function certain(candidate: Candidate | undefined): Candidate[] {
  return candidate ? [{ ...candidate, isTentative: false, gap: undefined }] : [];
}

/**
 * A period is about the date that fills it and keeps to it best, among the profile's steps first. What follows, such as the invoice, may come after its
 * end. Without a date for that, it is about a record that a code joins to it. An end alone may be that of anything.
 */
function withinPeriod(end: Column, later: readonly Column[], joins: readonly Join[]): Candidate[] {
  const start = startOf(end);
  const isJoined = ({ table }: Column): boolean =>
    joinOf(joins, table, end.table) !== undefined || joinOf(joins, end.table, table) !== undefined;
  const acts = later.filter((date) => !isOfPaperwork(date) && (start || isValidity(end) || isJoined(date)));
  const fitsFor = (date: Column): Candidate[][] => {
    // Of a stay that must lie in the period, the arrival is compared with its start and the departure with its end.
    const leaving = isStart(date) ? acts.find((one) => one.table === date.table && isEnd(one)) : undefined;
    const [before, after] = [
      compared(joins, leaving ?? date, "<=", end),
      start && compared(joins, date, ">=", start),
    ];
    return before && (!start || after) && comesNear(before) ? [[...certain(before), ...certain(after)]] : [];
  };
  const stated = acts.filter(
    (date) => !isTimestamp(date) && !isEnd(date) && date.table.cases.size > end.table.cases.size / 2,
  );
  const preferred = [
    stated.filter(({ table }) => table.isRequired),
    stated.filter(({ table }) => !table.isRequired),
    acts.filter((date) => isTimestamp(date) && isJoined(date)),
  ];
  const fits = preferred.map((some) => some.flatMap(fitsFor)).find(({ length }) => length > 0) ?? [];
  const breaksIn = (some: readonly Candidate[]): number =>
    some.reduce((sum, { breaks }) => sum + breaks.size, 0);
  return fits.sort((a, b) => breaksIn(a) - breaksIn(b))[0] ?? [];
}

/** A record may have several ends. A start belongs to the one that is named like it, or else stands nearest. */
function startOf(end: Column): Column | undefined {
  const times = typed(end.table, "time");
  const gapBetween = (a: Column, b: Column): number =>
    shareWord(a, b) ? 0 : Math.abs(times.indexOf(a) + 0.5 - times.indexOf(b));
  const endOf = (start: Column): Column | undefined =>
    times.filter(isEnd).sort((a, b) => gapBetween(start, a) - gapBetween(start, b))[0];
  return times.find((one) => isStart(one) && !isEnd(one) && endOf(one) === end);
}

/** An application always lies long before the end of the period that it applies for. */
function comesNear({ gap }: Candidate): boolean {
  const margins = [...(gap?.margins.values() ?? [])];
  const nearest = margins.reduce((one, other) => Math.max(one, other));
  return margins.length < 30 ? nearest > -400 : nearest >= median(margins) / 3;
}

function joinOf(joins: readonly Join[], table: Table, partners: Table): Join | undefined {
  return joins.find((join) => join.table === table && join.partners === partners);
}

/** By a code if one joins them, and from the side that a sound case cannot have alone. */
function pairingOf(joins: readonly Join[], a: Table, b: Table): Pairing | undefined {
  const whole = (table: Table, partners: Table): Pairing | undefined => {
    if (!canBeJudged(table) || !canBeJudged(partners) || !accompanies(partners, table)) return undefined;
    const partnersOf = (row: number): number[] => partners.rowsIn[table.caseOf[row] as number] as number[];
    return { table, partners, on: [], needsPartner: false, partnersOf };
  };
  return joinOf(joins, a, b) ?? joinOf(joins, b, a) ?? whole(a, b) ?? whole(b, a);
}

function compared(
  joins: readonly Join[],
  date: Column,
  operator: Operator,
  bound: Column,
): Candidate | undefined {
  const hasClocks = date.clock !== "none" && bound.clock !== "none";
  if (hasClocks && date.clock !== bound.clock) return undefined;
  const pairing = bound.optional
    ? pairingOf(joins, bound.table, date.table)
    : pairingOf(joins, date.table, bound.table);
  if (!pairing) return undefined;
  const { table, on, partnersOf, needsPartner } = pairing;
  const [own, theirs] = table === date.table ? [date, bound] : [bound, date];
  const [ownTimes, theirTimes] = hasClocks ? [own.numbers, theirs.numbers] : [own.days, theirs.days];
  const rangeOf = memoize((rows: readonly number[]) => {
    const sorted = rows.map((row) => theirTimes[row] as number).sort((a, b) => a - b);
    return { first: sorted[0] ?? Number.NaN, last: sorted.at(-1) ?? Number.NaN };
  });
  const margin = (row: number): number => {
    const { first, last } = rangeOf(partnersOf(row));
    const [late, early] = [(ownTimes[row] as number) - first, last - (ownTimes[row] as number)];
    if (operator === "=") return Math.max(late, early);
    return (operator === "<=") === (own === date) ? late : early;
  };
  const breaks = casesFailing(table.caseOf, (row) =>
    Number.isNaN(margin(row)) ? undefined : margin(row) > 0,
  );
  // Without a code, nothing says which of several periods or earlier records is the one that counts.
  if (!breaks || (on.length === 0 && [...breaks].some((at) => bound.table.rowsIn[at]?.[1] !== undefined)))
    return undefined;
  const rising = [date.name, bound.name] as const;
  const falling = [bound.name, date.name] as const;
  return {
    kind: "dates",
    rule: newRule("each", {
      ...joining(pairing),
      require: [newCondition(operandFor(date), operator, operandFor(bound))],
    }),
    breaks,
    needsPartner,
    orders: { "<=": [rising], ">=": [falling], "=": [rising, falling] }[operator],
    isTentative: true,
    gap: { margins: marginsOf(table.caseOf, margin), grain: 1, isNamed: isValidity(bound) },
  };
}
