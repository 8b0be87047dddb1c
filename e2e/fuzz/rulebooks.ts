// A damaged rulebook is refused, or applied whole. It never touches the other layers, and the editor keeps its meaning.
import assert from "node:assert/strict";
import { fixture, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { draftOf } from "../../src/evidence/case/authoring/open-draft.ts";
import { writeDraft } from "../../src/evidence/case/authoring/write-draft.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick, withStringSwapped } from "./mutate.ts";

const frozen = (name) => fixture(`formats/${name}-1.json`);
const isRule = ({ id }) => id.startsWith("rule:");
const statusesOf = (checks) => Object.fromEntries(checks.map(({ id, status }) => [id, status]));
/** The documents' check is left out, because a rulebook may name documents. */
const otherChecksOf = ({ checks }) =>
  statusesOf(checks.filter((one) => !isRule(one) && one.id !== "documents"));

const SCENARIOS = await Promise.all(
  [
    ...["purchase/clean", "purchase/overpaid", "lab/altered"].map(dispute),
    {
      files: [frozen("bundle")],
      manifest: frozen("manifest"),
      profile: frozen("profile"),
      rulebook: frozen("rulebook"),
    },
    {
      files: [fixture("rules/denial-in-second-artifact/delivery/bundle.json")],
      manifest: fixture("rules/denial-in-second-artifact/manifest.json"),
      profile: fixture("rules/profile.json"),
      rulebook: fixture("formats/rulebook-2.json"),
      tables: { prices: fixture("formats/rulebook-2-prices.csv") },
    },
  ].map(async ({ files: evidence, manifest, profile, rulebook, tables }) => {
    const { report } = await evaluated({ evidence, trust: [manifest, profile] });
    return {
      evidence,
      anchors: [manifest, profile],
      rulebook,
      tables,
      otherChecks: otherChecksOf(report.results[0]),
    };
  }),
);

export const rulebooks = {
  share: 10,
  batch: 100,
  make(random) {
    const scenario = pick(random, SCENARIOS);
    const bytes = pick(random, [mutated, withStringSwapped])(scenario.rulebook.bytes, random);
    return { ...scenario, rulebook: { name: "rules.json", bytes }, withViews: random(3) === 0 };
  },
  async check({ evidence, anchors, rulebook, tables, otherChecks, withViews }) {
    const { report, trust } = await evaluated({ evidence, trust: [...anchors, rulebook], tables, withViews });
    const [result] = report.results;
    if (result) assert.deepEqual(otherChecksOf(result), otherChecks);
    if (trust.rulebooks.length === 0)
      assert(report.errors.length > 0, "The rulebook was passed over in silence.");
    if (result?.rulebooks?.length > 0) {
      const rules = statusesOf(result.checks.filter(isRule));
      const written = JSON.parse(textOf(rulebook)).rules ?? [];
      assert.deepEqual(new Set(Object.keys(rules)), new Set(written.map(({ code }) => `rule:${code}`)));
      const saved = textFile("saved.json", writeDraft(draftOf(trust.rulebooks[0])));
      const again = (await evaluated({ evidence, trust: [...anchors, saved], tables })).report;
      assert.deepEqual(again.errors, []);
      assert.deepEqual(statusesOf(again.results[0].checks.filter(isRule)), rules);
    }
    return endingOf(report);
  },
};
