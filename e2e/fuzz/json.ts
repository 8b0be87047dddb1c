// The reader and the canonical form against Python: both refuse a text, or both write the same bytes.
import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { jsonText } from "../../fixtures/random-json.ts";
import { fromUtf8 } from "../../src/base/text.ts";
import { canonicalAsciiBytes, canonicalText } from "../../src/json/canonical.ts";
import { tryJson } from "../../src/json/read.ts";
import { mutated, pick } from "./mutate.ts";

const PYTHON = `
import json, sys
sys.set_int_max_str_digits(0)
def once_each(pairs):
    if len(dict(pairs)) < len(pairs): raise ValueError
    return dict(pairs)
def forms(line):
    try:
        value = json.loads(bytes.fromhex(line).decode("utf-8-sig"), object_pairs_hook=once_each)
        return [json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=a).encode().decode() for a in (False, True)]
    except ValueError:
        return None
json.dump([forms(line) for line in sys.stdin], sys.stdout)`;

const seeds = [];

function decimal(random) {
  const digits = (most) =>
    Array.from({ length: 1 + random(most) }, () => pick(random, "0001234567899")).join("");
  return `[${pick(random, ["", "-"])}${BigInt(digits(17))}.${digits(17)}]`;
}

export const json = {
  share: 610,
  batch: 5000,
  make(random) {
    if (seeds.length === 0)
      seeds.push(...fc.sample(jsonText, { seed: 1, numRuns: 3000 }).map((text) => Buffer.from(text)));
    return random(10) === 0 ? Buffer.from(decimal(random)) : mutated(pick(random, seeds), random);
  },
  /** Python is started once for a batch. */
  oracle: (inputs) =>
    JSON.parse(
      execFileSync("python3", ["-c", PYTHON], {
        input: inputs.map((bytes) => `${Buffer.from(bytes).toString("hex")}\n`).join(""),
        maxBuffer: 1 << 28,
      }),
    ),
  check(bytes, theirs) {
    const node = tryJson(bytes);
    const ours = node ? [canonicalText(node), fromUtf8(canonicalAsciiBytes(node))] : null;
    if (JSON.stringify(ours) !== JSON.stringify(theirs))
      throw new Error(`We give ${ours}, and Python gives ${theirs}`);
    return node ? "read" : "refused";
  },
};
