// A claimant who seals the case and chooses what to send tries to make a contradicted claim pass.
import fc from "fast-check";
import { expect, test } from "vitest";
import "../../../fixtures/seed.ts";
import { jsonFile, parseKeepingFloats } from "../../../fixtures/cases.ts";
import { disputes } from "../../../fixtures/disputes.ts";
import { resultOf } from "../../../fixtures/judge.ts";
import { draftOf, gistOf, sealDraft } from "../../../fixtures/resealed.ts";

const RUNS = Number(process.env.RUNS ?? 250);

/** Those that their values or documents reject. A value that is only absent contradicts nothing, and may be supplied. */
const CONTRADICTED = Object.entries(disputes).filter(
  ([, { decision, blamed }]) =>
    decision === "REJECTED" && Object.keys(blamed).some((code) => code !== "VALUE_UNREADABLE"),
);

const artifactsOf = (draft, id) => draft.exchange(id)?.a2a_task_response.artifacts ?? [];
const PARTS = [
  (data) => ({ data }),
  (data) => ({ text: JSON.stringify(data).replace(/"float:([^"]+)"/g, "$1") }),
];

/** `data` is what would make the event look sound. */
const BEFORE_SEALING = {
  payload: (draft, id, { data }) => {
    draft.event(id).payload ??= data;
  },
  "first Part": (draft, id, { part }) => artifactsOf(draft, id)[0]?.parts.unshift(part),
  "last Part": (draft, id, { part }) => artifactsOf(draft, id)[0]?.parts.push(part),
  "first Artifact": (draft, id, { part }) =>
    artifactsOf(draft, id).unshift({ artifactId: "x", parts: [part] }),
  "last Artifact": (draft, id, { part }) => artifactsOf(draft, id).push({ artifactId: "x", parts: [part] }),
};
const AFTER_SEALING = {
  "no exchange": (sent, id) => {
    sent.bundle.a2a_exchanges = sent.bundle.a2a_exchanges.filter(
      (one) => one.derived_evidence_event_id !== id,
    );
    delete sent.bundle.events.find(({ event_id }) => event_id === id).a2a_envelope_hash;
  },
  "the true document too": (sent, _, sound) =>
    sent.documents.push(...sound.documents.map(({ bytes }) => ({ name: "delivery/x.bin", bytes }))),
  "no document": (sent) => sent.documents.splice(0),
};

/** The sound case's values for an event, but for the ids that differ from case to case. */
function soundData(own, sound) {
  const isId = ([name]) => /_(id|no)$|^(accession|attachment)$/.test(name);
  return structuredClone({ ...sound, ...Object.fromEntries(Object.entries(own).filter(isId)) });
}

const move = fc.record({
  kind: fc.constantFrom(...Object.keys(BEFORE_SEALING), ...Object.keys(AFTER_SEALING)),
  target: fc.noBias(fc.nat()),
  part: fc.constantFrom(...PARTS),
  data: fc.constantFrom(
    soundData,
    () => ({}),
    () => ({ lines: [] }),
  ),
});

test("no withheld exchange or document, and no added Part, Artifact or payload, gives SUPPORTED", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...CONTRADICTED),
      fc.array(move, { minLength: 1, maxLength: 4 }),
      async ([name, { blamed }], moves) => {
        const [draft, original, sound] = [name, name, name.replace(/\/.*/, "/clean")].map(draftOf);
        // The blamed events and the ones that they are compared with, which are among their predecessors.
        const ids = Object.values(blamed)
          .flat()
          .flatMap((id) => [id, id, ...draft.event(id).predecessor_event_ids]);
        const idOf = ({ target }) => ids[target % ids.length];
        for (const one of moves) {
          const id = idOf(one);
          const data = one.data(original.data(id), sound.event(id) && sound.data(id));
          BEFORE_SEALING[one.kind]?.(draft, id, { data, part: one.part(data) });
        }
        const { bundle, manifest } = await sealDraft(draft);
        const sent = { bundle: parseKeepingFloats(bundle), documents: draft.documents };
        // In the table's order, since to send the true document in place of the forged one is no trick.
        for (const [kind, apply] of Object.entries(AFTER_SEALING))
          for (const one of moves) if (one.kind === kind) apply(sent, idOf(one), sound);
        const result = await resultOf([jsonFile("delivery/bundle.json", sent.bundle), ...sent.documents], {
          files: [manifest, draft.profile, draft.rulebook],
        });
        expect(result.decision).not.toBe("SUPPORTED");
        for (const word of gistOf(result).split(" ")) seen.add(word);
      },
    ),
    { numRuns: RUNS },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "INCONCLUSIVE",
      "VALUE_AMBIGUOUS",
      "PAYLOAD_DIFFERS_FROM_ARTIFACT",
      "DOCUMENT_NOT_SUPPLIED",
      "A2A_ENVELOPE_MISMATCH",
    ]),
  );
});
