// `npm run fuzz` tries a million inputs, or INPUTS of them. `npm run fuzz -- TARGET [NUMBER]` tries one target or one input.
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fuzz, TARGETS } from "./targets.ts";

const SEED = Number(process.env.SEED ?? 1);
const INPUTS = Number(process.env.INPUTS ?? 1_000_000);
/** A batch takes a second or so. One that takes this long has hung. */
const PATIENCE_MS = 60_000;

function* batchesOf(names, only) {
  for (const name of names) {
    const { share, batch } = TARGETS[name];
    const [start, end] =
      only === undefined ? [0, Math.ceil((INPUTS * share) / 1000)] : [Number(only), Number(only) + 1];
    for (let first = start; first < end; first += batch)
      yield [name, SEED, first, Math.min(batch, end - first)];
  }
}

/** In a process of its own, because only another process can notice a hang. */
async function work(batches, onDone) {
  const child = fork(import.meta.filename);
  try {
    for (const batch of batches) {
      child.send(batch);
      const [answer] = await once(child, "message", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
        () => {
          throw new Error(
            `A hang or a crash in ${batch[0]}, among the ${batch[3]} inputs from number ${batch[2]}.`,
          );
        },
      );
      onDone(batch[0], answer);
    }
  } finally {
    child.kill();
  }
}

async function main([name, only]) {
  if (name !== undefined && !Object.hasOwn(TARGETS, name))
    throw new Error(`The targets are: ${Object.keys(TARGETS).join(", ")}.`);
  const batches = batchesOf(name ? [name] : Object.keys(TARGETS), only);
  const totals = {};
  let found = 0;
  const onDone = (target, { outcomes, finds }) => {
    totals[target] ??= {};
    for (const [outcome, times] of Object.entries(outcomes))
      totals[target][outcome] = (totals[target][outcome] ?? 0) + times;
    for (const find of finds) console.log(`${find}\n`);
    found += finds.length;
  };
  await Promise.all(Array.from({ length: availableParallelism() }, () => work(batches, onDone)));
  console.log(totals, `\n${found} found with seed ${SEED}.`);
  process.exitCode = found > 0 ? 1 : 0;
}

if (process.send) process.on("message", async (batch) => process.send(await fuzz(...batch)));
else await main(process.argv.slice(2));
