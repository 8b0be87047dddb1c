import fc from "fast-check";
import { expect, test } from "vitest";
import "../../../fixtures/seed.ts";
import { textFile } from "../../../fixtures/cases.ts";
import { csvOf, randomEvents, randomRows, randomRulebook } from "../../../fixtures/random-rules.ts";
import { referenceOutcome } from "../../../fixtures/reference-rules.ts";
import { outcomeOf, resultUnder, sealedCase } from "../../../fixtures/rule-cases.ts";

const RUNS = Number(process.env.RUNS ?? 200);

async function outcomesOf(rulebook, events, ours) {
  const result = await resultUnder(rulebook, await sealedCase(events), {
    ours: textFile("ours.csv", csvOf(ours)),
  });
  return rulebook.rules.map(({ code }) => outcomeOf(result, code));
}

test("the engine agrees with a plain evaluator on each rule's status and blamed events", async () => {
  const inAnyOrder = (outcome) => outcome.split(" ").sort();
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      randomRulebook({ optional: true }),
      randomEvents({ faults: true }),
      randomRows,
      async (rulebook, events, ours) => {
        const outcomes = await outcomesOf(rulebook, events, ours);
        expect(outcomes.map(inAnyOrder)).toEqual(
          rulebook.rules.map((rule) => inAnyOrder(referenceOutcome(rulebook, rule, events, { ours }))),
        );
        for (const outcome of outcomes) seen.add(outcome.replace(/\d*:.*/, ""));
      },
    ),
    { numRuns: RUNS },
  );
  expect([...seen].filter((outcome) => !outcome.startsWith("INCONCLUSIVE")).sort()).toEqual([
    "FAIL R",
    "FAIL VALUE_UNREADABLE",
    "NOT_PRESENT",
    "NOT_PRESENT ROWS_SKIPPED",
    "NOT_PRESENT RULE_NOT_APPLIED",
    "PASS",
    "PASS ROWS_SKIPPED",
  ]);
});

/** Each value below `holder` at any depth, as its holder and its name. */
function placesIn(holder) {
  return Object.entries(holder).flatMap(([name, value]) => [
    [holder, name],
    ...(typeof value === "object" ? placesIn(value) : []),
  ]);
}

const RETYPINGS = [
  () => undefined,
  () => null,
  (value) => ({ value }),
  (value) => (Array.isArray(value) ? { ...value } : [value]),
  (value) => (typeof value === "object" ? JSON.stringify(value) : String(value)),
];

test("leaving a value out, or giving it another type, never turns a failure into a pass", async () => {
  let failures = 0;
  await fc.assert(
    fc.asyncProperty(
      randomRulebook({ optional: false }),
      randomEvents({ faults: false }).filter((events) => events.length > 0),
      fc.array(fc.noBias(fc.nat()), { minLength: RETYPINGS.length, maxLength: RETYPINGS.length }),
      randomRows,
      async (rulebook, events, choices, ours) => {
        const failing = (await outcomesOf(rulebook, events, ours)).flatMap((outcome, index) =>
          outcome.startsWith("FAIL") ? rulebook.rules[index] : [],
        );
        failures += failing.length;
        for (const [index, retype] of RETYPINGS.entries()) {
          const changed = structuredClone(events);
          const places = changed.flatMap((event) => [[event, "payload"], ...placesIn(event.payload)]);
          const [holder, name] = places[choices[index] % places.length];
          holder[name] = retype(holder[name]);
          for (const outcome of await outcomesOf({ ...rulebook, rules: failing }, changed, ours))
            expect(outcome).toMatch(/^FAIL/);
        }
      },
    ),
    { numRuns: RUNS / 4 },
  );
  expect(failures).toBeGreaterThan(RUNS / 2);
});
