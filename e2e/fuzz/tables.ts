// A damaged reference table is refused, or judges the case. It never makes the case unreadable, and a review of the
// one case replays it.
import assert from "node:assert/strict";
import { fixture } from "../../fixtures/cases.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { NO_REVIEWER } from "../../src/review/reviewer.ts";
import { savedReview } from "../../src/review/save.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick } from "./mutate.ts";

const evidence = filesAt("rules", "sound/delivery");
const trust = ["sound/manifest.json", "profile.json", "tables/rulebook.json"].map((name) =>
  fixture(`rules/${name}`),
);
const SOUND = ["fees-met", "fee-exceeded", "paid-before"].map((folder) => ({
  fees: fixture(`rules/tables/${folder}/fees.csv`),
  paid: fixture(`rules/tables/${folder}/paid.csv`),
}));

export const tables = {
  share: 10,
  batch: 100,
  make(random) {
    const [sound, name] = [pick(random, SOUND), pick(random, ["fees", "paid"])];
    const damaged = { name: `${name}.csv`, bytes: mutated(sound[name].bytes, random, false) };
    return { given: { ...sound, [name]: damaged }, withViews: random(4) === 0 };
  },
  async check({ given, withViews }) {
    const evaluation = await evaluated({ evidence, trust, tables: given, withViews });
    const { report } = evaluation;
    const [result] = report.results;
    assert.equal(
      result === undefined,
      report.errors.length > 0,
      "A table is refused, or the case is judged.",
    );
    for (const code of result?.reason_codes ?? []) assert(["ABOVE_FEE", "PAID_BEFORE"].includes(code), code);
    if (result && withViews) {
      const review = {
        name: "review.zip",
        bytes: await savedReview(evaluation, NO_REVIEWER, { onlyCase: result.id }),
      };
      const again = await evaluated({ evidence: [review], adopted: { "review:evidence:0": "own-records" } });
      assert.deepEqual(again.report.results[0].checks, result.checks);
    }
    return endingOf(report);
  },
};
