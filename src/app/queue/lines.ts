// The queue's entries with their dispositions, and the columns in which the page shows them.
import { decimalsOf, isAmountLabel, withDecimals } from "../../base/amounts.ts";
import { memoize, unique } from "../../base/collections.ts";
import { compareCodePoints, visible } from "../../base/text.ts";
import { URGENCY } from "../../report/outcome.ts";
import { amountsIn, amountText } from "../../review/queue/amounts.ts";
import type { ValueColumn } from "../../review/queue/columns.ts";
import { isPartlyCompared, type Queue, type QueueEntry, remarksOn } from "../../review/queue/queue.ts";
import { looksLikeMoney } from "../../review/queue/sums.ts";
import { STANDING_WORDS, standingText } from "../../review/reviewer.ts";
import { type Standing, type Status, standingOf } from "../../review/standing.ts";
import type { ReviewerPart } from "../../verify/saved-review/saved-review.ts";

export interface Line {
  entry: QueueEntry;
  remarks: string[];
  standing: Standing;
  status: Status;
  /** Empty while it is undecided. */
  disposition: string;
}

export interface Column {
  key: string;
  label: string;
  /** Set for a column of a rulebook or of the list of roots. */
  source?: ValueColumn;
  /** Whether the queue shows it until the reviewer says otherwise. */
  isUsual: boolean;
  textOf: (line: Line) => string;
  /** What a filter can pick. Without this, it is the text. */
  choicesOf?: (line: Line) => string[];
  /** For a column of numbers or of dates, which is sorted and filtered by them. */
  range?: "number" | "date";
  /** Sorts before the text does. */
  numberOf?: (line: Line) => number | undefined;
}

/** In the order of their cases. */
export function linesOf(queue: Queue, reviewer: ReviewerPart): Line[] {
  const marksUncompared = isPartlyCompared(queue);
  return entriesByCase(queue).map((entry) => {
    const standing = standingOf(reviewer, entry.id ?? "");
    return {
      entry,
      remarks: remarksOn(entry, marksUncompared),
      standing,
      status: standing.status,
      disposition:
        standing.positions.length + standing.unconfirmed.length === 0
          ? ""
          : visible(standingText(standing, entry.outcome)),
    };
  });
}

export const CAUSE: Column = {
  key: "cause",
  label: "Cause",
  isUsual: true,
  textOf: ({ entry, remarks }: Line): string => [...entry.causes, ...remarks].join(", "),
  choicesOf: ({ entry, remarks }: Line): string[] => [...entry.causes, ...remarks],
};

const DISPOSITION: Column = {
  key: "disposition",
  label: "Disposition",
  isUsual: true,
  textOf: ({ disposition }: Line): string => disposition,
  choicesOf: ({ entry, status, disposition }: Line): string[] =>
    entry.id === undefined
      ? []
      : [STANDING_WORDS[status], ...(status === "undecided" && disposition ? ["To confirm"] : [])],
};

function notConfirming({ entry }: Line): string[] {
  return entry.parties
    .filter(({ standing }) => standing === "unconfirmed" || standing === "sealers-word")
    .map(({ party }) => party ?? "(no party named)");
}

/** Those that are empty in every line are left out. */
export function columnsOf(queue: Queue, lines: readonly Line[]): Column[] {
  const { entries } = queue;
  const isEachOneCase =
    entries.every(({ isCase }) => isCase) &&
    unique(entries.map(({ subject }) => subject)).length === entries.length;
  const all: Column[] = [
    {
      key: "subject",
      label: "Case",
      isUsual: true,
      textOf: ({ entry }: Line): string => entry.subject || "(no case id)",
    },
    {
      key: "outcome",
      label: "Decision",
      isUsual: true,
      textOf: ({ entry }: Line): string => entry.outcome,
      // Among equal decisions, those with something to read come first.
      numberOf: ({ entry, remarks }: Line): number =>
        URGENCY[entry.tone] - (entry.causes.length > 0 ? 0.5 : remarks.length > 0 ? 0.25 : 0),
    },
    CAUSE,
    DISPOSITION,
    ...valueColumnsOf(queue),
    {
      key: "unconfirmed",
      label: "Not confirmed by",
      // With no party's key or records at hand, it would list every party of every case.
      isUsual: entries.some(({ parties }) => parties.some(({ standing }) => standing === "unconfirmed")),
      textOf: (line: Line): string => notConfirming(line).join(", "),
      choicesOf: notConfirming,
    },
    {
      key: "existed",
      label: "Existed by",
      isUsual: false,
      range: "date",
      textOf: ({ entry }: Line): string => entry.existedAt ?? "",
    },
    {
      key: "codes",
      label: "Codes",
      isUsual: false,
      textOf: ({ entry }: Line): string => entry.codes.join(" "),
      choicesOf: ({ entry }: Line): string[] => entry.codes,
    },
    { key: "file", label: "File", isUsual: !isEachOneCase, textOf: ({ entry }: Line): string => entry.file },
  ];
  return all.filter(({ textOf }) => lines.some((line) => textOf(line) !== ""));
}

const valueColumnsOf: (queue: Queue) => Column[] = memoize(({ columns, entries }) =>
  columns.map((source) => {
    const { key, label, isNumber } = source;
    const cellOf = ({ entry }: Line): string => entry.values[key] ?? "";
    const column = { key, label, source, isUsual: true, textOf: cellOf };
    const filled = entries.flatMap(({ values }) => values[key] ?? []);
    if (filled.every((text) => /^\d{4}-\d\d-\d\d/.test(text))) return { ...column, range: "date" };
    // A column of digits may as well hold ids, which must be shown as they are.
    const amounts = isNumber || looksLikeMoney(source) ? amountsIn(entries, source) : undefined;
    if (!amounts || amounts.size * 2 < filled.length) return column;
    const decimals = isAmountLabel(label) ? decimalsOf(filled) : 0;
    const textOf = (line: Line): string => {
      const amount = amounts.get(line.entry);
      if (!amount) return cellOf(line);
      return looksLikeMoney(source)
        ? `${amountText(amount.value)} ${amount.currency}`.trim()
        : withDecimals(cellOf(line), decimals);
    };
    return {
      ...column,
      textOf,
      range: "number",
      numberOf: ({ entry }: Line): number | undefined => amounts.get(entry)?.value.toNumber(),
    };
  }),
);

/** Empty cells come last in either direction, and ties stay in the order of `lines`. */
export function sortedBy(
  { textOf, numberOf, range }: Column,
  descending: boolean,
  lines: readonly Line[],
): Line[] {
  const keyed = lines.map((line) => {
    const number = numberOf?.(line);
    // Writing out an amount is slow, and would tell no more than its number.
    const text = range === "number" && number !== undefined ? "0" : padded(textOf(line));
    return { line, number: number ?? Number.MAX_VALUE, text };
  });
  keyed.sort(
    (a, b) =>
      Number(a.text === "") - Number(b.text === "") ||
      (descending ? -1 : 1) * (a.number - b.number || compareTexts(a, b)),
  );
  return keyed.map(({ line }) => line);
}

const entriesByCase: (queue: Queue) => QueueEntry[] = memoize(({ entries }) =>
  entries
    .map((entry) => ({ entry, text: padded(entry.subject) }))
    .sort(compareTexts)
    .map(({ entry }) => entry),
);

/** So that numbers inside text sort by their value. */
function padded(text: string): string {
  return text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}

function compareTexts(a: { text: string }, b: { text: string }): number {
  return a.text === b.text ? 0 : compareCodePoints(a.text, b.text);
}
