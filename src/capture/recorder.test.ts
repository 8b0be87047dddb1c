import { expect, test } from "vitest";
import { linesIn } from "../../fixtures/live.ts";
import { message, reply, task } from "../../fixtures/traffic.ts";
import { createRecorder } from "./recorder.ts";
import { caseMetadata } from "./step.ts";

function memoryRecorder() {
  const [records, errors] = [[], []];
  const recorder = createRecorder({
    write: (lines) => records.push(...linesIn(lines).filter(({ call }) => !call)),
    onError: (error) => errors.push(error.message),
  });
  const send = async (state, members) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendMessage", params: message(members) });
    const answer = async () => Response.json(reply(task(state)));
    await (await recorder.fetch(answer)("https://agent.example/", { method: "POST", body })).text();
  };
  return { recorder, records, errors, send };
}

const STEP = { case_id: "c", event_type: "note", event_id: "first", predecessor_event_ids: [] };

test("an event is logged without its credentials, and with its ids as they are", () => {
  const { recorder, records, errors } = memoryRecorder();
  const step = { ...STEP, event_id: "https://a.example/?key=1" };
  recorder.event({
    ...step,
    api_key: "s",
    payload: { credentials: { value: "s" }, panel: "Basic metabolic" },
  });
  expect(records).toEqual([
    {
      ...step,
      api_key: "[redacted]",
      payload: { credentials: { value: "[redacted]" }, panel: "Basic metabolic" },
    },
  ]);
  expect(errors).toEqual([
    expect.stringMatching(/of case “c”: .* at \/api_key and \/payload\/credentials\/value\.$/),
  ]);
});

test("a digest is left out only if its payload was redacted", () => {
  const { recorder, records, errors } = memoryRecorder();
  for (const payload of [{ note: "s" }, { password: "s" }])
    recorder.event({ ...STEP, payload, payload_sha256: "0" });
  expect(records.map(({ payload_sha256 }) => payload_sha256)).toEqual(["0", undefined]);
  expect(errors).toEqual([expect.stringContaining("payload_sha256 was not recorded")]);
});

test.each([
  [{}, []],
  [
    { event_id: "second" },
    [expect.stringMatching(/names the event “second”.* in event_id\..*stays “first”/)],
  ],
  [{ predecessor_event_ids: ["p"] }, [expect.stringContaining("in predecessor_event_ids")]],
])(
  "a later turn that changes %j is recorded under the first event, and reported",
  async (change, expected) => {
    const { records, errors, send } = memoryRecorder();
    await send("INPUT_REQUIRED", { metadata: caseMetadata(STEP) });
    await send("COMPLETED", { taskId: "t", metadata: caseMetadata({ ...STEP, ...change }) });
    expect(errors).toEqual(expected);
    expect(records).toMatchObject([
      STEP,
      { derived_evidence_event_id: "first" },
      {
        derived_evidence_event_id: "first",
        a2a_task_response: { status: { state: "TASK_STATE_COMPLETED" } },
      },
    ]);
  },
);
