import { expect, test } from "vitest";
import { textFile } from "../../fixtures/cases.ts";
import { sealed } from "../../fixtures/judge.ts";
import { checkPart } from "../index.ts";
import { describePartCheck } from "./check-part.ts";

const event = (event_id, more = {}) => ({ event_id, case_id: "c", event_type: "lab_result", ...more });
const exchange = (eventId, case_id = undefined) => ({
  derived_evidence_event_id: eventId,
  a2a_request_message: case_id && { messageId: "m", metadata: { caseverify: { case_id } } },
  a2a_task_response: { id: `task-${eventId}`, artifacts: [{ artifactId: "a", parts: [{ data: { n: 1 } }] }] },
});
const log = (records) => textFile("log.jsonl", records.map((record) => JSON.stringify(record)).join("\n"));

const START = event("start", { event_type: "human_initiation" });
const MINE = [event("x"), exchange("x")];
const OTHER_CASE = event("y", { case_id: "d" });

async function checked(part, sealedRecords = MINE) {
  const { bundle, root } = await sealed(log([START, ...sealedRecords]));
  return await checkPart([log(part)], bundle, { root });
}

test.each([
  ["an event with its exchange", MINE, 2],
  ["an exchange for another party's event", [START, exchange("x")], 2],
  ["another case beside this one", [...MINE, OTHER_CASE, exchange("y")], 2],
  ["an exchange that says it is of another case", [...MINE, exchange("z", "d")], 2],
])("%s is included", async (_, part, records) => {
  expect(await checked(part)).toMatchObject({ decision: "INCLUDED", records, problems: [], unplaced: [] });
});

test("a record that cannot be placed rejects a part that holds only this case", async () => {
  const lost = [expect.stringContaining("“lost”, which is in neither your part nor the bundle")];
  expect(await checked([...MINE, exchange("lost")])).toMatchObject({
    decision: "REJECTED",
    problems: lost,
    unplaced: lost,
  });
});

test("so does a receipt that was left out together with its event", async () => {
  const { bundle, root } = await sealed(log([START, ...MINE]));
  const part = { events: [MINE[0]], a2a_exchanges: [MINE[1]], receipts: [{ receipt_id: "r" }] };
  expect(await checkPart([textFile("part.json", JSON.stringify(part))], bundle, { root })).toMatchObject({
    decision: "REJECTED",
    problems: [expect.stringContaining("no event commits to it")],
  });
});

test("beside other cases it is named, unless it says that it is of this case", async () => {
  const check = await checked([...MINE, OTHER_CASE, exchange("lost")]);
  expect(check).toMatchObject({ decision: "INCLUDED", records: 2, problems: [] });
  expect(describePartCheck(check)).toMatch(/leaves out 1 record whose case cannot be told.*“lost”/);
  expect(await checked([...MINE, OTHER_CASE, exchange("lost", "c")])).toMatchObject({
    decision: "REJECTED",
    problems: ["Your exchange for “lost” is not in the bundle."],
  });
});

test("an event that was bound to an exchange of someone else's is not unchanged", async () => {
  const { decision, problems } = await checked([START, event("x")]);
  expect(decision).toBe("REJECTED");
  expect(problems).toContain("Your event “x” is bound to an exchange that is not in your part.");
});

test.each(["a2a_task_id", "envelope_commitment", "payload_sha256"])(
  "an event without an exchange may not gain %s",
  async (member) => {
    const { decision, problems } = await checked(
      [START, event("x")],
      [event("x", { [member]: "0".repeat(64) })],
    );
    expect(decision).toBe("REJECTED");
    expect(problems).toContain(`Your event “x” differs in “${member}”.`);
  },
);

test.each(["a2a_task_id", "payload_sha256"])(
  "nor may any event gain a %s that its exchange does not give",
  async (member) => {
    const forged = [event("x", { [member]: "0".repeat(64) }), exchange("x")];
    expect((await checked(MINE, forged)).decision).toBe("REJECTED");
  },
);

test("an event that itself commits to the exchange is included without it", async () => {
  const { bundle } = await sealed(log([START, ...MINE]));
  const { envelope_commitment } = JSON.parse(new TextDecoder().decode(bundle.bytes)).events[1];
  expect((await checked([START, event("x", { envelope_commitment })])).decision).toBe("INCLUDED");
});
