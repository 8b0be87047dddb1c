import { expect, test } from "vitest";
import {
  bundleFile,
  expectations,
  jsonFile,
  manifestFile,
  parseKeepingFloats,
} from "../../../../fixtures/cases.ts";
import { detailsOf, findingsOf } from "../../../../fixtures/judge.ts";
import { finish } from "../../../base/job.ts";
import { simulate } from "./simulate.ts";

const opened = async (vector, trust = [manifestFile(vector)]) =>
  (await detailsOf(bundleFile(vector), trust)).verified;
const resealed = (verified, ...edits) => finish(simulate(verified, edits, true)).result;
const set = (key, section, path, value) => ({ kind: "set", key, section, path, json: JSON.stringify(value) });

const OTHER_CARD = set("evt-lab_result", "exchange-1", ["agent_card", "name"], "OtherLab");
const RESULT = ["a2a_task_response", "artifacts", 0, "parts", 0, "data", "hba1c_percent"];

test.each(Object.keys(expectations))(
  "%s: resealing changes nothing if its hashes hold, and mends them if not",
  async (vector) => {
    const verified = await opened(vector);
    const copy = resealed(verified);
    const broken = ({ checks }) =>
      checks.filter(({ layer, status }) => layer === "protection" && status === "FAIL").map(({ id }) => id);
    if (broken(verified.result).length === 0) {
      const { computed_root, decision, reason_codes, notices } = verified.result;
      expect(copy).toMatchObject({ computed_root, decision, reason_codes, notices });
    }
    expect(broken(copy)).not.toContain("events");
    expect(broken(copy)).not.toContain("edges");
    // No digest fits an exchange that has no content.
    for (const { recomputed } of findingsOf(copy, "PAYLOAD_MISMATCH"))
      expect(recomputed).toBe("(no content)");
  },
);

test("a forged card passes where nothing covers the envelope, with no trace but that notice", async () => {
  const verified = await opened("paper/01-valid-claim");
  expect(resealed(verified, OTHER_CARD)).toMatchObject({
    decision: "SUPPORTED",
    notices: ["ENVELOPE_NOT_ANCHORED"],
  });
});

test("a forged card is caught where the root covers the envelope", async () => {
  expect(resealed(await opened("more/valid-bound"), OTHER_CARD).reason_codes).toEqual(["CASE_ROOT_MISMATCH"]);
});

test("a forged card is caught where the manifest lists the envelope", async () => {
  const vector = "paper/01-valid-claim";
  const { events } = parseKeepingFloats(bundleFile(vector));
  const manifest = jsonFile("manifest.json", {
    ...parseKeepingFloats(manifestFile(vector)),
    envelope_hashes: Object.fromEntries(events.map((event) => [event.event_id, event.a2a_envelope_hash])),
  });
  const verified = await opened(vector, [manifest]);
  expect(resealed(verified).decision).toBe("SUPPORTED");
  expect(findingsOf(resealed(verified, OTHER_CARD))).toMatchObject([
    { message: expect.stringContaining("its entry in the manifest") },
  ]);
});

test.each([
  ["result", set("evt-lab_result", "exchange-1", RESULT, 9)],
  ["initiation", set("evt-human_initiation", "event", ["actor"], "Dr. Other")],
])("a forged %s gets a new payload digest, so only a trusted root tells", async (_, edit) => {
  const vector = "paper/01-valid-claim";
  expect(resealed(await opened(vector), edit).reason_codes).toEqual(["CASE_ROOT_MISMATCH"]);
  const unanchored = await opened(vector, []);
  expect(resealed(unanchored, edit)).toMatchObject({
    decision: "UNANCHORED",
    notices: unanchored.result.notices,
  });
});
