// The paper's experiment: the reconstruction checks alone, on chains that are already read and hashed.
import { largeCase } from "../fixtures/large-case.ts";
import { finish } from "../src/base/job.ts";
import { checkLinks } from "../src/core/checks/links.ts";
import { checkRequiredEvidence } from "../src/core/checks/required-evidence.ts";
import { checkGraph, checkMembership, checkOrder } from "../src/core/checks/structure.ts";
import { readCase } from "../src/core/context.ts";
import { readBundle } from "../src/core/format/bundle.ts";
import { DEFAULT_PROFILE } from "../src/core/rules/profile/built-in.ts";
import { quantile, table, time } from "./measure.ts";

/** As many again go first, unmeasured, for the compiler to settle. */
const REPEATS = 10_000;
const CHECKS = [checkMembership, checkGraph, checkLinks, checkOrder, checkRequiredEvidence];

function sample(work) {
  const times = Array.from({ length: REPEATS * 2 }, () => {
    const start = performance.now();
    if (work().some(({ findings }) => findings.length > 0))
      throw new Error("The chain does not reconstruct.");
    return performance.now() - start;
  }).slice(REPEATS);
  return [0.5, 0.95].map((share) => time(quantile(times, share)));
}

export function reconstruction() {
  const row = table("Reconstruction only", "Events", "Median", "p95");
  for (const events of [6, 10, 25, 50, 100]) {
    const bundle = finish(readBundle(largeCase(events).bundle.bytes, "chain"));
    const reconstruct = () => {
      const context = finish(readCase(bundle, { profiles: { chosen: DEFAULT_PROFILE } }));
      return CHECKS.map((check) => check(context));
    };
    row(events, ...sample(reconstruct));
  }
}
