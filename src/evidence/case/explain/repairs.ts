// Changes that tools make to JSON without anyone meaning to, and how to undo them on a copy.
import { groupBy } from "../../../base/collections.ts";
import { fromUtf8, listOf, quote, toWindows1252 } from "../../../base/text.ts";
import { pythonFloat } from "../../../json/canonical.ts";

export interface Repair {
  /** Canonical JSON with the suspected change undone. */
  text: string;
  describe: () => string;
}

/** Candidates from the likeliest to the least. There can be very many: stop when out of budget. */
export function* repairsOf(canonical: string): Generator<Repair> {
  yield* [...textRepairsOf(canonical)].filter(({ text }) => text !== canonical);
  yield* restoredDecimals(canonical);
}

function* textRepairsOf(canonical: string): Generator<Repair> {
  for (const form of ["NFC", "NFD"]) {
    yield {
      text: canonical.normalize(form),
      describe: (): string =>
        `Accented letters were re-encoded (Unicode normalization), as macOS and some editors do. The text reads the same, and converting it back to ${form} restores the hash.`,
    };
  }
  yield {
    text: canonical.replace(/[\u0080-\uffff]+/g, undoMisreading),
    describe: (): string =>
      "UTF-8 text was read as Windows-1252 or Latin-1 and saved again, which turns “é” into “Ã©”. Undoing that restores the hash.",
  };
}

function undoMisreading(run: string): string {
  const bytes = toWindows1252(run);
  try {
    return bytes ? fromUtf8(bytes) : run;
  } catch {
    return run;
  }
}

interface WholeNumber {
  at: number;
  digits: string;
  /** The nearest key before it. */
  key: string;
}

/** JavaScript has one number type, so it saves `7.0` as `7`. Which numbers had the `.0` is lost. */
function* restoredDecimals(canonical: string): Generator<Repair> {
  const numbers = wholeNumbersIn(canonical);
  // An exchange repeats its Task, so the same field with the same value is first tried as one.
  const alike = [...groupBy(numbers, ({ key, digits }) => `${key}:${digits}`).values()];
  const groupings = alike.length < numbers.length ? [alike, numbers.map((number) => [number])] : [alike];
  for (const groups of groupings) {
    for (const chosen of subsetsOf(groups)) {
      yield {
        text: withDecimals(canonical, chosen.flat()),
        describe: (): string => describeDecimals(chosen.flat()),
      };
    }
  }
}

function wholeNumbersIn(canonical: string): WholeNumber[] {
  const numbers: WholeNumber[] = [];
  let key = "";
  for (const match of canonical.matchAll(/"([^"\\]*(?:\\.[^"\\]*)*)"(:?)|-?\d[\d.e+-]*/g)) {
    if (match[2]) key = match[1] ?? "";
    else if (/^-?\d+$/.test(match[0])) numbers.push({ at: match.index, digits: match[0], key });
  }
  return numbers;
}

/** All of them, then one at a time, then two, and so on. */
function* subsetsOf<T>(items: readonly T[]): Generator<T[]> {
  if (items.length > 0) yield [...items];
  for (let size = 1; size < items.length; size++) yield* combinations(items, size, 0);
}

function* combinations<T>(items: readonly T[], size: number, from: number): Generator<T[]> {
  if (size === 0) yield [];
  for (let index = from; size > 0 && index <= items.length - size; index++) {
    for (const rest of combinations(items, size - 1, index + 1)) yield [items[index] as T, ...rest];
  }
}

function withDecimals(canonical: string, numbers: WholeNumber[]): string {
  let text = "";
  let copied = 0;
  for (const { at, digits } of numbers.sort((a, b) => a.at - b.at)) {
    text += canonical.slice(copied, at) + pythonFloat(Number(digits));
    copied = at + digits.length;
  }
  return text + canonical.slice(copied);
}

function describeDecimals(numbers: readonly WholeNumber[]): string {
  // Keys and not values: a finding travels into reports, where payload values stay out.
  const fields = listOf([...new Set(numbers.map(({ key }) => quote(key)))]);
  return `The number in ${fields} lost its “.0”, as when a JavaScript tool re-saves 7.0 as 7. The value is the same, and putting the “.0” back restores the hash.`;
}
