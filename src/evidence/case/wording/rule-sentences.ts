// Words what a rule found, with the values that were compared. `privacy` says which of them to withhold.

import Big from "big.js";
import { maskValue } from "../../../a2a/secrets.ts";
import { decimalsOf, isAmountLabel, withDecimals } from "../../../base/amounts.ts";
import { LIMITS } from "../../../base/limits.ts";
import { capitalize, count, formatNumber, inSentence, listOf, quote, truncate } from "../../../base/text.ts";
import type { Reading, RowName, RuleFacts, Term, UnmetCondition } from "../../../core/facts.ts";
import type { Column, Operator } from "../../../core/rules/rulebook.ts";
import { isTooLong } from "../../../core/rules/values.ts";
import { WITHHELD } from "../../../report/audience.ts";
import type { ComparedValue } from "../../../report/report.ts";
import type { Privacy } from "../explain/privacy.ts";

const CONDITIONS_WORDED = 3;
const CASES_NAMED = 3;
const LONGEST_VALUE = 400;

export function ruleSentence(facts: RuleFacts, privacy: Privacy): string {
  const { row, readings } = facts;
  const shown = (reading: Reading): string => valueText(reading, privacy);
  const having = (all: readonly Reading[]): string =>
    listOf(
      all.map((reading) => `the ${labelOf(reading.column as Column)} ${shown(reading)}`),
      6,
    );
  switch (facts.kind) {
    case "unreadable":
      return `${capitalize(whyUnreadable(row, readings, privacy))}.`;
    case "ambiguous":
      return `${capitalize(whyAmbiguous(row, readings, privacy))}.`;
    case "uncovered":
      return `The root does not cover the names of the Artifacts of the event ${quote(row.eventId)}, so nothing shows which is ${quote(row.table.artifact ?? "")}.`;
    case "withheld":
      return `The bundle lacks the content that the event ${quote(row.eventId)} commits to, so ${nameOf(row)} could not be judged.`;
    case "skipped":
      return `${capitalize(nameOf(row))} has no ${listOf(readings.map(({ column }) => labelOf(column as Column)))}, so it was not judged.`;
    case "empty list":
      return `The event ${quote(row.eventId)} lists no ${inSentence(row.table.label)}, so there was none to judge.`;
    case "differs": {
      const [own, first] = readings as [Reading, Reading];
      return `${capitalize(fieldOf(own))} is ${shown(own)}, but ${fieldOf(first, row)} is ${shown(first)}.`;
    }
    case "twin": {
      const own = readings.filter((one) => one.row.node === row.node && one.row.position === row.position);
      const more = facts.total > 2 ? `, as do ${formatNumber(facts.total - 2)} more` : "";
      const [first, second] = facts.pair;
      return `${capitalize(nameOf(first, second))} and ${nameOf(second, first)} both have ${having(own)}${more}.`;
    }
    case "no partner": {
      const others = facts.file ? `row of ${fileName(facts.file)}` : inSentence(facts.partners.label);
      return readings.length === 0
        ? `There is no ${others} for ${nameOf(row)}.`
        : `${capitalize(nameOf(row))} has ${having(readings)}, and no ${others} ${facts.isNarrowed ? "fits that" : "has the same"}.`;
    }
    case "has partner": {
      const { matchedOn, partner, about, total } = facts;
      const other = partner.inFile
        ? `${nameOf(partner)} (${inSentence(partner.table.label)})`
        : nameOf(partner);
      const rest = `${about.length > 0 ? `, with ${having(about)}` : ""}${total > 1 ? `, and ${count(total - 1, "more row")}` : ""}`;
      return matchedOn.length === 0
        ? `${capitalize(nameOf(row))} is ruled out by ${other}${rest}.`
        : `${capitalize(nameOf(row))} has ${having(matchedOn)}, and so has ${other}${rest}.`;
    }
    case "unmet": {
      const clauses = facts.unmet.slice(0, CONDITIONS_WORDED).map((unmet) => clauseFor(unmet, privacy));
      const subject =
        facts.matchedOn.length > 0 ? `for ${nameOf(row)} with ${having(facts.matchedOn)}, ` : "";
      return `${capitalize(subject + clauses.join("; and "))}.`;
    }
    case "shared":
      return `${capitalize(nameOf(row))} has ${having(readings)}, which is also in ${otherCases(facts)}.`;
  }
}

/** The same in few words, to lead with. Undefined where it would have to withhold the values that it is about. */
export function whatHappened(facts: RuleFacts, privacy: Privacy): string | undefined {
  if (facts.kind === "unmet") {
    const [unmet] = facts.unmet;
    const {
      left,
      right: [right, another],
    } = unmet;
    if ([left, ...unmet.right].some(({ columns }) => columns.some((column) => hides(privacy, column))))
      return undefined;
    const stated = (term: Term): string => `${phraseFor(term)} is ${termValue(term, unmet, privacy)}`;
    const areBothRead = right && !another && left.kind !== "constant" && right.kind !== "constant";
    return `${capitalize(areBothRead ? `${stated(left)}, and ${stated(right)}` : clauseFor(unmet, privacy))}.`;
  }
  if (!facts.readings.some(({ column }) => hides(privacy, column))) return ruleSentence(facts, privacy);
  const [own, first] = facts.readings as [Reading, Reading];
  return facts.kind === "differs"
    ? `${capitalize(fieldOf(own))} is not ${fieldOf(first, facts.row)}.`
    : undefined;
}

function otherCases({ others, total }: Extract<RuleFacts, { kind: "shared" }>): string {
  if (others.length === 0) return "another case";
  const names = others.slice(0, CASES_NAMED).map(({ case_id }) => quote(case_id));
  const more = total > CASES_NAMED ? [`${formatNumber(total - CASES_NAMED)} more`] : [];
  return `${total === 1 ? "case" : "the cases"} ${listOf([...names, ...more], CASES_NAMED + 1)}`;
}

export function comparedValues({ kind, readings }: RuleFacts, privacy: Privacy): ComparedValue[] {
  return readings.flatMap((reading) => {
    const { row, column, found, read, place, input, path } = reading;
    if (!column) return [];
    const name = row.position === undefined ? row.table.label : `${row.table.label} ${row.position + 1}`;
    const text = isContainer(reading) ? `(an ${found?.type})` : foundText(reading, privacy);
    return {
      record: kind === "ambiguous" ? capitalize(place) : row.inFile ? `${name}, ${nameOf(row)}` : name,
      label: column.label,
      type: column.type,
      value:
        !found && read === undefined
          ? "(absent)"
          : hides(privacy, column)
            ? WITHHELD
            : truncate(text, LONGEST_VALUE),
      node: row.node,
      input,
      path,
      ...(row.inFile && { row: row.inFile.number }),
    };
  });
}

/** What the first value of a finding should have been, such as "at most 2,431.55", where a condition says so. */
export function expectedFor(facts: RuleFacts, privacy: Privacy): string | undefined {
  const unmet = facts.kind === "unmet" ? facts.unmet[0] : undefined;
  return unmet?.left.kind === "column"
    ? expectation(unmet, (term) => termValue(term, unmet, privacy))
    : undefined;
}

function hides({ columns }: Privacy, column: Column | undefined): boolean {
  return column !== undefined && columns.includes(column);
}

function isContainer({ found }: Reading): boolean {
  return found?.type === "object" || found?.type === "array";
}

/** An absent value is shown as its default, and a time that is a number as the time. */
function foundText({ column, found, read }: Reading, { mask }: Privacy): string {
  return mask(maskValue(column?.pointer.steps ?? [], (column?.unit && read) || (found?.text ?? read ?? "")));
}

function valueText({ column, read = "" }: Reading, privacy: Privacy): string {
  return hides(privacy, column)
    ? WITHHELD
    : spelled(
        { type: column?.type ?? "text", text: read },
        column,
        privacy,
        isAmount(column) ? decimalsOf([read]) : 0,
      );
}

/** Digits are grouped, and nothing is rounded. Only what is read from a column can repeat a private value. */
function spelled(
  { type, text }: NonNullable<Term["value"]>,
  column?: Column,
  privacy?: Privacy,
  decimals: number = 0,
): string {
  const shown = column && privacy ? privacy.mask(text) : text;
  if (type === "text") return quote(maskValue(column?.pointer.steps ?? [], shown));
  if (type === "time" || shown !== text) return shown;
  return truncate(withDecimals(/e/i.test(text) ? new Big(text).toFixed() : text, decimals), 80);
}

/** "the claim", or "claim line 5". Beside a `rival` of its own table, it also gives its event's id. */
function nameOf({ table, position, node, eventId, inFile }: RowName, rival?: RowName): string {
  if (inFile) {
    const sheet = inFile.sheet === undefined ? "" : `sheet ${quote(inFile.sheet)} of `;
    return `row ${inFile.number} of ${sheet}${fileName(inFile.source)}`;
  }
  const label = inSentence(table.label);
  const needsId = rival?.table === table && rival.node !== node;
  if (position === undefined) return needsId ? `the ${label} ${quote(eventId)}` : `the ${label}`;
  return `${label} ${position + 1}${needsId ? ` of ${quote(eventId)}` : ""}`;
}

function fileName(path: string): string {
  return path.split(/[/\\]/).at(-1) as string;
}

/** A label such as "Valid to" reads as a noun only in quotes. */
function labelOf({ label }: Column): string {
  return /\b(to|from|until|on|at|by|of|for|in)$/i.test(label) ? quote(label) : inSentence(label);
}

function fieldOf({ row, column }: Pick<Reading, "row" | "column">, rival?: RowName): string {
  const [name, label] = [nameOf(row, rival), labelOf(column as Column)];
  if (row.inFile) return `the ${label} in ${name}`;
  return /[\d”]$/.test(name) ? `the ${label} of ${name}` : `${name}'s ${label}`;
}

function whyUnreadable(row: RowName, readings: readonly Reading[], privacy: Privacy): string {
  if (readings.length === 0)
    return `the event ${quote(row.eventId)} has no list that gives its ${inSentence(row.table.label)} rows`;
  const faults = readings.slice(0, CONDITIONS_WORDED).map((reading) => {
    const { column, found } = reading;
    if (!found) return `${fieldOf(reading)} is absent`;
    if (isTooLong(found.text))
      return `${fieldOf(reading)} is longer than the limit of ${formatNumber(LIMITS.numberDigits)} digits`;
    const text =
      isContainer(reading) || hides(privacy, column)
        ? ""
        : `${quote(foundText(reading, privacy))}, which is `;
    return `${fieldOf(reading)} is ${text}not ${TYPE_WORDS[(column as Column).type]}`;
  });
  return listOf(faults);
}

/** Without a column, it is the row's list that is ambiguous. */
function whyAmbiguous(row: RowName, readings: readonly Reading[], privacy: Privacy): string {
  const shown = (reading: Reading): string => {
    const { column, found } = reading;
    if (!column) return found?.type === "array" ? count(found.items, "item") : "no list";
    if (isContainer(reading)) return `an ${found?.type}`;
    return hides(privacy, column) ? WITHHELD : quote(foundText(reading, privacy));
  };
  const [one, other] = readings as [Reading, Reading];
  const subject = one.column
    ? `${fieldOf(one)} is`
    : `for its ${inSentence(row.table.label)} rows, the event ${quote(row.eventId)} has`;
  return `${subject} ${shown(one)} in ${one.place}, but ${shown(other)} in ${other.place}`;
}

const TYPE_WORDS = { text: "a text", number: "a number", time: "a date, or a time with its offset" };

const NUMBER_WORDS: Record<Operator, string> = {
  "=": "",
  "!=": "other than ",
  in: "one of ",
  "<": "less than ",
  "<=": "at most ",
  ">": "more than ",
  ">=": "at least ",
};
const TIME_WORDS: Record<Operator, string> = {
  ...NUMBER_WORDS,
  "<": "before ",
  "<=": "no later than ",
  ">": "after ",
  ">=": "no earlier than ",
};

function clauseFor(unmet: UnmetCondition, privacy: Privacy): string {
  const { left } = unmet;
  const shown = (term: Term): string => termValue(term, unmet, privacy);
  const described = (term: Term): string =>
    term.kind === "constant" ? shown(term) : `${phraseFor(term)}, which is ${shown(term)}`;
  const found = left.kind === "constant" ? shown(left) : `${phraseFor(left)} is ${shown(left)}, but it`;
  return `${found} should be ${expectation(unmet, described)}`;
}

function expectation(
  { left, operator, right, tolerance }: UnmetCondition,
  worded: (term: Term) => string,
): string {
  const words = (left.value?.type === "time" ? TIME_WORDS : NUMBER_WORDS)[operator];
  return `${words}${listOf(right.map(worded), 5) || "nothing"}${tolerance ? ` (within ${tolerance})` : ""}`;
}

function termValue(term: Term, { left, operator, right }: UnmetCondition, privacy: Privacy): string {
  if (!term.value) return "unknown, because there is no such row";
  // When `!=` fails the two sides are equal, so showing either would give a private one away.
  const columns = (operator === "!=" ? [left, ...right] : [term]).flatMap((one) => one.columns);
  return columns.some((column) => hides(privacy, column))
    ? WITHHELD
    : spelled(term.value, term.columns[0], privacy, decimalsIn([left, ...right], privacy));
}

function isAmount(column: Column | undefined): boolean {
  return column !== undefined && isAmountLabel(column.label);
}

/** The amounts of one condition have the same decimals. A value that is withheld has no say in them. */
function decimalsIn(terms: readonly Term[], privacy: Privacy): number {
  const shown = terms.filter(({ columns }) => !columns.some((column) => hides(privacy, column)));
  return shown.some(({ columns }) => columns.some(isAmount))
    ? decimalsOf(shown.map(({ value }) => value?.text ?? ""))
    : 0;
}

const AGGREGATE_WORDS = { sum: "sum", min: "least", max: "greatest" };

function phraseFor({ kind, value, columns: [column], table, row, operands = [] }: Term): string {
  const rows = inSentence(table?.label ?? "");
  switch (kind) {
    case "constant":
      return value ? spelled(value) : "";
    case "count":
      return `the number of ${rows} rows`;
    case "column":
      return fieldOf({ row: row as RowName, column });
    case "sum":
    case "min":
    case "max":
      return row
        ? fieldOf({ row, column })
        : `the ${AGGREGATE_WORDS[kind]} of each ${rows}'s ${labelOf(column as Column)}`;
    default: {
      const [a, b] = operands.map((inner) => (inner.operands ? `(${phraseFor(inner)})` : phraseFor(inner)));
      return kind === "days" ? `the number of days from ${a} to ${b}` : `${a} ${kind} ${b}`;
    }
  }
}
