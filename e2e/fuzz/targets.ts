import { confirmations } from "./confirmations.ts";
import { cose } from "./cose.ts";
import { documents } from "./documents.ts";
import { editions } from "./editions.ts";
import * as evidence from "./evidence.ts";
import { json } from "./json.ts";
import { randomFor } from "./mutate.ts";
import { reviews } from "./reviews.ts";
import { rulebooks } from "./rulebooks.ts";
import { tables } from "./tables.ts";
import { timeStamps } from "./time-stamps.ts";
import { workbooks } from "./workbooks.ts";

/** Each `share` is out of a thousand inputs. */
export const TARGETS = {
  json,
  cose,
  timeStamps,
  ...evidence,
  rulebooks,
  tables,
  confirmations,
  editions,
  documents,
  workbooks,
  reviews,
};

/** Tries the inputs numbered `first` and up. Says how often each outcome came, and what went wrong. */
export async function fuzz(name, seed, first, count) {
  const { make, oracle, check } = TARGETS[name];
  const inputs = Array.from({ length: count }, (_, at) => make(randomFor(seed, first + at)));
  const answers = oracle?.(inputs) ?? [];
  const [outcomes, finds] = [{}, []];
  for (const [at, input] of inputs.entries()) {
    try {
      const outcome = await check(input, answers[at]);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    } catch (error) {
      finds.push(`SEED=${seed} npm run fuzz -- ${name} ${first + at}\n${error.stack.slice(0, 1200)}`);
    }
  }
  return { outcomes, finds };
}
