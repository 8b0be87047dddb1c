// Seeded damage to bytes. An input depends only on the seed and its number, so any one can be made again.
import { unzipSync, zipSync } from "fflate";

/** mulberry32. The function that it returns gives a whole number below its argument. */
export function randomFor(seed, number) {
  let state = Math.imul(seed, 0x9e3779b1) ^ Math.imul(number + 1, 0x85ebca6b);
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below;
  };
}

export const pick = (random, items) => items[random(items.length)];

const TOKENS = [
  ...'{}[]",:\\ \n\r\t-+.eE019afZ'.split(""),
  ..."null true NaN -Infinity -0 1e999 0.00001 .0 \\u \\ud83e \\udc00 \\u0000 \\u007f é \u2028 \u{1f9ea} \ufeff".split(
    " ",
  ),
  '"a":1,',
  "data: ",
  "\\n\\n",
].map((token) => Buffer.from(token));

const VALUES =
  'null true 0 -1 1.5 1e400 9007199254740993 "" "x" "__proto__" "constructor" [] {} [null] [[]] [{}] {"a":null}'.split(
    " ",
  );

const splice = (bytes, at, length, ...inserted) =>
  Buffer.concat([bytes.subarray(0, at), ...inserted, bytes.subarray(at + length)]);

const BYTE_EDITS = [
  (bytes, at, random) => splice(bytes, at, 1, Buffer.of(bytes[at] ^ (1 << random(8)))),
  (bytes, at, random) => splice(bytes, at, 1, Buffer.of(pick(random, [0, 0x7f, 0x80, 0xff, random(256)]))),
  (bytes, at, random) => splice(bytes, at, random(2), pick(random, TOKENS)),
  (bytes, at, random) => splice(bytes, at, 1 + random(pick(random, [2, 16, bytes.length + 1]))),
  (bytes, at, random) => splice(bytes, at, 0, bytes.subarray(at, at + 1 + random(40))),
];

/** Where each value of a JSON text begins and ends. Damaged text gives spans too, which is no harm. */
function valueSpans(bytes) {
  const [spans, open] = [[], []];
  for (const { 0: token, index } of bytes
    .toString("latin1")
    .matchAll(/"(?:[^"\\]|\\.)*"(?:\s*:)?|[\w.+-]+|[[\]{}]/g)) {
    if (token === "[" || token === "{") open.push(index);
    else if (token === "]" || token === "}") spans.push([open.pop() ?? index, index + 1]);
    else if (!token.endsWith(":")) spans.push([index, index + token.length]);
  }
  return spans;
}

/** Leaves the text JSON, so that the damage reaches the code behind the reader. */
function replaceValue(bytes, random) {
  const spans = valueSpans(bytes);
  if (spans.length === 0) return bytes;
  const [start, end] = pick(random, spans);
  const other = random(2) ? Buffer.from(pick(random, VALUES)) : bytes.subarray(...pick(random, spans));
  return splice(bytes, start, end - start, other);
}

export function mutated(original, random, isJson = true) {
  const keepsShape = isJson && random(3) > 0;
  let bytes = Buffer.from(original);
  for (let edits = pick(random, [1, 1, 1, 2, 4]); edits > 0; edits--)
    bytes = keepsShape
      ? replaceValue(bytes, random)
      : pick(random, BYTE_EDITS)(bytes, random(bytes.length + 1), random);
  return new Uint8Array(bytes);
}

/** Replaces one match of `pattern` with another, or with one of `others`. */
function withMatchSwapped(original, random, pattern, others) {
  const bytes = Buffer.from(original);
  const matches = [...bytes.toString("latin1").matchAll(pattern)];
  if (matches.length === 0) return original;
  const { index, 0: match } = pick(random, matches);
  const other = others && random(2) ? pick(random, others) : pick(random, matches)[0];
  return new Uint8Array(splice(bytes, index, match.length, Buffer.from(other, "latin1")));
}

/** Names refer to each other, so this often leaves a file that is valid and means something else. */
export const withStringSwapped = (bytes, random) =>
  withMatchSwapped(bytes, random, /(?<=[:[,]\s*)"[^"\\]*"(?!\s*:)/g);

const XML_VALUES = ",0,-1,1e999,99999999,x,XFD1,A0,s,b,e,d,str,inlineStr,__proto__,&amp;,&#0;".split(",");

/** Changes an attribute, a text or a tag of XML. */
export function withMarkupChanged(bytes, random) {
  const [pattern, others] = pick(random, [
    [/(?<==")[^"]*/g, XML_VALUES],
    [/(?<=>)[^<>]+/g, XML_VALUES],
    [/<[^<>]*>/g, [""]],
  ]);
  return withMatchSwapped(bytes, random, pattern, others);
}

/** A ZIP would otherwise hold the time of the run. */
export const UNDATED = { mtime: "2026-01-01" };

export function withEntryChanged({ name, bytes }, entry, change) {
  const entries = unzipSync(bytes);
  return { name, bytes: zipSync({ ...entries, [entry]: change(entries[entry]) }, { ...UNDATED, level: 0 }) };
}
