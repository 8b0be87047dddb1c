// Finds private values inside other text, such as a member's id in a file's name.
import { groupBy } from "../base/collections.ts";
import { CUT, cutValueFinder } from "../base/cut-values.ts";
import { WITHHELD } from "./audience.ts";

export type Mask = (text: string) => string;

/** Where a value starts and ends among a text's letters and digits. */
type Span = [first: number, end: number];

/** A shorter value, such as a lab result of 7.0, turns up in other fields by chance. */
const SHORTEST_TRACED = 4;
/** A long value is known by its start, so that it is found where only part of it is repeated. */
const LONGEST_KEY = 32;
/** Most places in a text are ruled out by this many characters. */
const INDEXED = 3;

const SIGNIFICANT = /[\p{L}\p{N}]/gu;

/** Only letters and digits count, in any case: `jane-doe.pdf` holds "Jane Doe". */
function significantIn(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().replace(/[^a-z\d]/g, "");
  return (text.normalize().match(SIGNIFICANT) ?? []).map(lowerCase).join("");
}

function lowerCase(character: string): string {
  const lower = character.toLowerCase();
  return lower.length === character.length ? lower : character;
}

export function maskOf(values: Iterable<string>): Mask {
  const traced = [...new Set(values)]
    .filter(({ length }) => length >= SHORTEST_TRACED)
    .map(significantIn)
    .filter(({ length }) => length >= INDEXED);
  if (traced.length === 0) return (text: string): string => text;
  const byKey = groupBy(traced, (value) => value.slice(0, LONGEST_KEY));
  const keyLengths = new Map<string, Set<number>>();
  for (const key of byKey.keys()) {
    const start = key.slice(0, INDEXED);
    keyLengths.set(start, (keyLengths.get(start) ?? new Set<number>()).add(key.length));
  }
  /** How many characters of `plain`, from `start` on, belong to a private value. */
  const lengthAt = (plain: string, start: number): number => {
    let longest = 0;
    for (const length of keyLengths.get(plain.slice(start, start + INDEXED)) ?? [])
      for (const value of byKey.get(plain.slice(start, start + length)) ?? []) {
        let same = 0;
        while (same < value.length && value[same] === plain[start + same]) same++;
        longest = Math.max(longest, same);
      }
    return longest;
  };
  const cutLength = cutValueFinder(traced, LONGEST_KEY);
  return (text: string): string => {
    const plain = significantIn(text);
    const spans = text.includes("…") ? spansAtCuts(text, cutLength) : [];
    for (let start = 0; start < plain.length; start++) {
      const length = lengthAt(plain, start);
      if (length > 0) spans.push([start, start + length]);
    }
    return spans.length === 0
      ? text
      : withhold(
          text,
          plain,
          spans.sort(([a], [b]) => a - b),
        );
  };
}

function spansAtCuts(text: string, cutLength: (plain: string) => number): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const plain of text.split(CUT).slice(0, -1).map(significantIn)) {
    end += plain.length;
    const length = cutLength(plain);
    if (length > 0) spans.push([end - length, end]);
  }
  return spans;
}

function withhold(original: string, plain: string, spans: readonly Span[]): string {
  const text = original.normalize();
  const offsets = [...text.matchAll(SIGNIFICANT)].flatMap(({ 0: { length }, index }) =>
    length === 1 ? index : [index, index + 1],
  );
  let [masked, done] = ["", 0];
  for (const [first, end] of spans) {
    const [from, to] = [offsets[first] as number, (offsets[end - 1] as number) + 1];
    // The number 1200 is not in 812009.
    const isInLongerNumber =
      /^\d+$/.test(plain.slice(first, end)) && /\d/.test(`${text[from - 1]}${text[to]}`);
    if (isInLongerNumber) continue;
    if (from >= done) masked += text.slice(done, from) + WITHHELD;
    done = Math.max(done, to);
  }
  return masked + text.slice(done);
}
