import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bundleFile,
  expectations,
  fixture,
  jsonFile,
  manifestFile,
  textFile,
  textOf,
} from "../../fixtures/cases.ts";
import { resultOf, sealed } from "../../fixtures/judge.ts";
import { referenceVerdicts } from "../../fixtures/outside.ts";
import { jsonText } from "../../fixtures/random-json.ts";
import { fixSalts } from "../../fixtures/salts.ts";
import { editedHar } from "../../fixtures/traffic.ts";
import { seal } from "../index.ts";

const event = (event_id, more = {}) =>
  JSON.stringify({ event_id, case_id: "c", event_type: "note", ...more });
const log = (name, ...lines) => textFile(name, lines.join("\n"));
const eventsIn = ({ bytes }) => JSON.parse(textOf({ bytes })).events;

test.each(["healthcare-claim", "healthcare-claim-receipt"])(
  "the Python verifier gives the vectors' results under %s",
  (profile) => {
    const vectors = Object.keys(expectations).filter((vector) => expectations[vector].profile === profile);
    const verdicts = referenceVerdicts(
      vectors.map((vector) => ({ bundle: bundleFile(vector), manifest: manifestFile(vector) })),
      `case/profiles/${profile}.json`,
    );
    expect(vectors.map((vector) => expectations[vector])).toMatchObject(
      verdicts.map(({ open_questions: _, ...verdict }) => verdict),
    );
  },
);

const TYPES = ["human_initiation", "doctor_order", "lab_result", "insurance_claim"];

/** The four steps and a few more events, now and then with a wrong link or position, as lines of a log. */
const randomLines = fc
  .array(
    fc.record({
      type: fc.constantFrom(...TYPES, "note"),
      link: fc.option(fc.nat(8), { freq: 2 }),
      upset: fc.nat(11),
      payload: jsonText,
      id: fc.string({ unit: "grapheme", maxLength: 3 }),
    }),
    { minLength: 4, maxLength: 6 },
  )
  .map((rolls) =>
    rolls.flatMap(({ type, link, upset, payload }, index) => {
      const idAt = (at) => `${rolls[at]?.id}-${at}`;
      const before =
        index === 0 || upset === 5
          ? []
          : [
              idAt(index - 1),
              ...(link !== null && (link < index || upset === 6) && link !== index
                ? [idAt(link < index ? link : 99)]
                : []),
            ];
      const event_type = TYPES[index] ?? type;
      const data = payload.replace(/[\r\n]/g, " ");
      const own = event(idAt(index), {
        event_type,
        predecessor_event_ids: before,
        ...(upset === 7 && { sequence: 1 }),
      });
      const exchange = `{"derived_evidence_event_id": ${JSON.stringify(idAt(index))}, "a2a_task_response": {"id": "t", "status": {"state": "${upset === 8 || upset === 9 ? "failed" : "completed"}"}, "artifacts": [{"parts": [{"data": ${data}}]}]}}`;
      return event_type === "human_initiation"
        ? [own.replace(/}$/, () => `, "payload": ${data}}`)]
        : [own, exchange];
    }),
  );

test("random drafts seal to one root however they are split, and verify as they do in Python", async () => {
  fixSalts();
  const cases = [];
  for (const [lines, owners] of fc.sample(fc.tuple(randomLines, fc.infiniteStream(fc.nat(2))), 300)) {
    const whole = await sealed(log("whole", ...lines));
    const shares = [[], [], []];
    for (const line of lines) shares[owners.next().value].unshift(line);
    const parts = shares
      .filter(({ length }) => length > 0)
      .map((share, index) => log(`part-${index}`, ...share));
    expect((await sealed(parts)).bundle).toEqual(whole.bundle);
    expect((await sealed(whole.bundle)).root).toBe(whole.root);
    cases.push({ ...whole, result: await resultOf(whole.bundle, { files: [whole.manifest] }) });
  }
  const withCodes = ({ result }) => ({
    ...result,
    open_questions: result.open_questions?.map(({ code }) => code) ?? [],
  });
  expect(cases.map(withCodes)).toMatchObject(referenceVerdicts(cases));
  for (const { result } of cases)
    expect(result.checks.filter(({ layer, status }) => layer === "protection" && status === "FAIL")).toEqual(
      [],
    );
  for (const wanted of ["SUPPORTED", "REJECTED", "INCONCLUSIVE"])
    expect(cases.filter(({ result }) => result.decision === wanted).length).toBeGreaterThan(20);
});

test("parts are split by case, and a stated sequence is built on", async () => {
  const cases = await seal([
    log("a", event("x", { sequence: 10 }), event("x", { case_id: "d" })),
    log("b", event("y", { predecessor_event_ids: ["x"] }), event("x", { sequence: 10 })),
  ]);
  expect(
    cases.map(({ caseId, bundle }) => [caseId, eventsIn({ bytes: bundle }).map(({ sequence }) => sequence)]),
  ).toEqual([
    ["c", [10, 11]],
    ["d", [1]],
  ]);
});

const exchange = (id) => JSON.stringify({ derived_evidence_event_id: "x", a2a_task_response: { id } });

test.each([
  [
    /the event “x” of case “c” differs in “actor” between a at \/0 and b at \/0/,
    [log("a", event("x", { actor: "A" })), log("b", event("x", { actor: "B" }))],
  ],
  [
    /the exchange for “x” .* differs in “a2a_task_response.id”/,
    [log("a", event("x"), exchange("1"), exchange("2"))],
  ],
  [
    /cannot be told which case b at \/0/,
    [log("a", event("x"), event("x", { case_id: "d" })), log("b", exchange("1"))],
  ],
  [
    /run in a circle/,
    [log("a", event("x", { predecessor_event_ids: ["y"] }), event("y", { predecessor_event_ids: ["x"] }))],
  ],
  [/sealed with a mapping/, [fixture("a2a/v1-rest.har")]],
])("a conflict is reported, and not settled: %s", async (message, parts) => {
  await expect(seal(parts)).rejects.toThrow(message);
});

const mapping = (...agents) =>
  jsonFile("mapping.json", {
    format: "caseverify-mapping/1",
    steps: TYPES.map((event_type, index) => ({
      id: `s${index}`,
      event_type,
      after: index > 0 ? [`s${index - 1}`] : [],
      task: index > 0 ? { agent: agents[index - 1], occurrence: 1 } : undefined,
    })),
  });
const FLOW = mapping("DoctorAgent", "LabAgent", "InsuranceAgent");

test.each(["v1-three-agent-flow", "v03-three-agent-flow"])(
  "one mapping seals %s, and says what was asserted",
  async (name) => {
    const { bundle, manifest, caseId } = await sealed([fixture(`a2a/${name}.har`), FLOW]);
    expect(caseId).toBe("CASE-2026-0412");
    expect(referenceVerdicts([{ bundle, manifest }])).toMatchObject([{ decision: "SUPPORTED" }]);
    expect(eventsIn(bundle).map(({ provenance }) => provenance)).toEqual([
      "asserted_at_sealing",
      ...Array(3).fill("mapped_at_sealing"),
    ]);
    expect(textOf(bundle)).not.toContain("FAKE-TOKEN");
  },
);

test("a capture's chunks are folded into its Task, and what the mapping misses is said", async () => {
  const streamOnly = editedHar("v1-stream-chunks", (entries) => entries.slice(0, 2));
  const agent = (await resultOf(streamOnly)).traffic.agents[0].name;
  await expect(seal([streamOnly, FLOW])).rejects.toThrow("names no case_id");
  const { bundle, warnings } = await sealed([streamOnly, mapping(agent, "Nobody", "Nobody")], {
    caseId: "c",
  });
  const [{ a2a_task_response }] = JSON.parse(textOf(bundle)).a2a_exchanges;
  expect(a2a_task_response.artifacts[0].parts.map(({ text }) => text).join("")).toMatch(
    /^Befund.*End of report ✅$/s,
  );
  expect(warnings).toContainEqual(expect.stringContaining("no task for the step “s2”"));
});
