// Related records in one row: the order, the result, the invoice line and the claim line of one test.
import { groupBy, isDefined, memoize, unique } from "../../../../base/collections.ts";
import { type Page, pageOf } from "../../../../base/paging.ts";
import type { Fact } from "../../../../views/facts.ts";
import type { Coverage } from "../../../../views/inspection.ts";
import type { VerifiedCase } from "../../result.ts";
import { disputesOver, marksIn } from "./field-marks.ts";
import type { End, Entry, Match, Side } from "./matches.ts";
import { matchesByLinks } from "./matches-by-links.ts";
import { matchesByRules } from "./matches-by-rules.ts";
import { fieldIn } from "./record.ts";

const LINES_PER_PAGE = 20;
const ENTRIES_PER_CELL = 4;
const VALUES_PER_ENTRY = 12;

export interface SideBySide extends Page<SideCell[]> {
  basis: "rulebook" | "links";
  headings: string[];
  /** Texts that every row of this page has. They are left out of the rows. */
  throughout: Fact[];
}

export interface SideCell {
  entries: SideEntry[];
  /** How many further records belong here. */
  more: number;
}

interface SideEntry {
  key: string;
  /** The event's id, and for an item its number in the list. */
  name: string;
  coverage: Coverage;
  facts: Fact[];
}

/** For each side, its entries in this row. */
type Line = Map<Side, readonly Entry[]>;

interface Layout {
  basis: SideBySide["basis"];
  sides: Side[];
  lines: Line[];
}

/** One table for each set of sides that matches connect. `pages` holds the page number of each. */
export function sideBySide(verified: VerifiedCase, pages: Readonly<Record<number, number>>): SideBySide[] {
  return layoutsOf(verified).map(({ basis, sides, lines }, index) => {
    const { items, ...paging } = pageOf(lines, pages[index] ?? 0, LINES_PER_PAGE);
    const rows = items.map((line) => sides.map((side) => cellOf(verified, side, line.get(side) ?? [])));
    const throughout = rows.length > 1 ? inEvery(rows) : [];
    return {
      ...paging,
      basis,
      headings: sides.map(({ label }) => label),
      throughout,
      items: rows.map((row) => withoutRepeats(row, throughout)),
    };
  });
}

const layoutsOf: (verified: VerifiedCase) => Layout[] = memoize((verified) => {
  const { context } = verified;
  const byRules = matchesByRules(context);
  const matches = byRules.length > 0 ? byRules : matchesByLinks(context);
  const left = new Set(matches.flat().map(({ side }) => side));
  const layouts: Layout[] = [];
  // A set is read in order while it shrinks, so each side starts a table only if no earlier table took it.
  for (const start of left) {
    const connected = new Set([start]);
    for (const side of connected) for (const [, to] of leaving(side, matches)) connected.add(to.side);
    for (const side of connected) left.delete(side);
    // Rules start from the rows that they judge. Otherwise the side with the fewest records gathers the others.
    const starts = [...connected];
    if (byRules.length === 0)
      starts.sort((a, b) => a.entries.length - b.entries.length || startOf(b) - startOf(a));
    const lines = linesOf(starts, matches);
    if (lines.length > 0)
      layouts.push({
        basis: byRules.length > 0 ? "rulebook" : "links",
        sides: [...connected].sort((a, b) => startOf(a) - startOf(b)),
        lines: lines.length > LINES_PER_PAGE ? disputedFirst(verified, lines) : lines,
      });
  }
  return layouts;
});

/** The sides stand in the order of the work. One with no records stands last. */
function startOf({ entries }: Side): number {
  return entries[0]?.event.leafIndex ?? Number.MAX_SAFE_INTEGER;
}

function leaving(side: Side, matches: readonly Match[]): Match[] {
  return matches.flatMap(([a, b]): Match[] => (a.side === side ? [[a, b]] : b.side === side ? [[b, a]] : []));
}

const entriesByKey: (end: End) => ReadonlyMap<unknown, readonly Entry[]> = memoize((end) => {
  const byKey = groupBy(end.side.entries, (entry) => end.keyOf(entry));
  byKey.delete(undefined);
  return byKey;
});

/** Each entry that no row holds yet starts one, so an order that nobody billed is shown as well. */
function linesOf(sides: readonly Side[], matches: readonly Match[]): Line[] {
  const ways = new Map(sides.map((side) => [side, leaving(side, matches)]));
  const placed = new Set<Entry>();
  const placedGroups = new Set<readonly Entry[]>();
  const lines: Line[] = [];
  for (const start of sides)
    for (const entry of start.entries) {
      if (placed.has(entry)) continue;
      const line: Line = new Map([[start, [entry]]]);
      for (const [side, [first]] of line)
        for (const [from, to] of ways.get(side) ?? []) {
          const partners = line.has(to.side) ? undefined : entriesByKey(to).get(from.keyOf(first as Entry));
          if (!partners) continue;
          line.set(to.side, partners);
          // Many rows can share one large group, which is walked only once.
          if (!placedGroups.has(partners)) for (const partner of partners) placed.add(partner);
          placedGroups.add(partners);
        }
      lines.push(line);
    }
  return lines;
}

function disputedFirst(verified: VerifiedCase, lines: readonly Line[]): Line[] {
  const isTouched = memoize((event: Entry["event"]) => disputesOver(verified, event).length > 0);
  const isMarked = (side: Side, entry: Entry): boolean =>
    isTouched(entry.event) &&
    side.valuesOf(entry).some(({ record, path }) => marksIn(verified, entry.event, record).leadsTo(path));
  const groups = groupBy(lines, (line) =>
    [...line].some(([side, entries]) =>
      entries.slice(0, ENTRIES_PER_CELL).some((one) => isMarked(side, one)),
    ),
  );
  return [...(groups.get(true) ?? []), ...(groups.get(false) ?? [])];
}

function cellOf(verified: VerifiedCase, side: Side, all: readonly Entry[]): SideCell {
  const entries = all.slice(0, ENTRIES_PER_CELL).map((entry): SideEntry => {
    const { event, position } = entry;
    const facts = side
      .valuesOf(entry)
      .slice(0, VALUES_PER_ENTRY)
      .map(({ label, record, path }): Fact | undefined => {
        const field = fieldIn(verified, event, record, path);
        // Times have the Timeline, and lists the records below.
        const isElsewhere = field?.children || (record === event && path[0] === "timestamp" && !field?.mark);
        return field && !isElsewhere ? { ...field, label, children: undefined } : undefined;
      })
      .filter(isDefined);
    const [coverage = "none", other] = unique(facts.map((fact) => fact.coverage));
    return {
      key: event.key,
      name: position === undefined ? event.id : `${event.id}, item ${position + 1}`,
      coverage: other ? "partly" : coverage,
      facts,
    };
  });
  return { entries, more: all.length - entries.length };
}

/** Amounts are what a reader compares across a row, so only texts count as repeats, and never one in dispute. */
function repeatKey(fact: Fact): string | undefined {
  const isAmount = !fact.isString || /^-?\d+\.\d+$/.test(fact.value ?? "");
  return !isAmount && !fact.mark && !fact.abridged ? JSON.stringify([fact.label, fact.value]) : undefined;
}

function factsIn(row: readonly SideCell[]): Fact[] {
  return row.flatMap(({ entries }) => entries.flatMap(({ facts }) => facts));
}

function inEvery(rows: readonly SideCell[][]): Fact[] {
  const all = rows.flatMap(factsIn);
  const keysOfRows = rows.map((row) => new Set(factsIn(row).map(repeatKey)));
  return [...groupBy(all, ({ label }) => label).values()].flatMap(([first, ...others]) => {
    const key = repeatKey(first);
    const isSame = key && others.every((fact) => repeatKey(fact) === key);
    return isSame && keysOfRows.every((keys) => keys.has(key)) ? first : [];
  });
}

function withoutRepeats(row: readonly SideCell[], throughout: readonly Fact[]): SideCell[] {
  const seen = new Set(throughout.map(repeatKey));
  // Where one of a label's values differs or is in dispute, all of them are shown.
  const byLabel = groupBy(factsIn(row), ({ label }) => label);
  const agrees = (fact: Fact): boolean =>
    (byLabel.get(fact.label) ?? []).every((other) => repeatKey(other) === repeatKey(fact));
  const isNew = (fact: Fact): boolean => {
    const key = repeatKey(fact);
    const isRepeat = key !== undefined && seen.has(key) && agrees(fact);
    seen.add(key);
    return !isRepeat;
  };
  return row.map(({ entries, more }) => ({
    more,
    entries: entries.map((entry) => ({ ...entry, facts: entry.facts.filter(isNew) })),
  }));
}
