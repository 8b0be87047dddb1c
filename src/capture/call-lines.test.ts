// What a log says of a call that did not end well, read back by sealing, confirming and verifying.

import express from "express";
import { expect, test } from "vitest";
import { textFile, textOf } from "../../fixtures/cases.ts";
import { resultOf, sealed } from "../../fixtures/judge.ts";
import { linesIn, memoryLog, serving } from "../../fixtures/live.ts";
import { confirmedBy, NO_DISSENT } from "../../fixtures/parties.ts";
import { chunk, harOf, reply, rpc, sse, status, task } from "../../fixtures/traffic.ts";
import { Runner } from "../base/job.ts";
import { checkPart, createRecorder, seal, verify } from "../index.ts";
import { readOwnLog } from "../seal/own-log.ts";
import { restoreRecords, saveRecords } from "../trust/party-records.ts";

const STEP = { case_id: "c", event_type: "lab_result", event_id: "e" };
const paramsOf = (messageId = "m", parts = [{ text: "Please" }], caseverify = STEP) => ({
  message: { messageId, role: "ROLE_USER", parts, metadata: { caseverify } },
});
const posting = (params = paramsOf(), method = "SendMessage") => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
});
const call = async ({ recorder }, body, { status = 200, params } = {}) =>
  (
    await recorder.fetch(async () => new Response(body, { status }))("https://a.example/", posting(params))
  ).text();

const CRASH = JSON.stringify(reply(-32603));
const DONE = JSON.stringify(
  reply(task("COMPLETED", { artifacts: [{ artifactId: "x", parts: [{ text: "ok" }] }] })),
);
const more = (text) => chunk(text, { append: true });
const exchangeIn = ({ bundle }, index = 0) => JSON.parse(textOf(bundle)).a2a_exchanges[index];
const partsIn = (result) => exchangeIn(result).a2a_task_response.artifacts[0].parts.map(({ text }) => text);

/** The log as it stands while the stream is still open. */
async function openStream(events, log = memoryLog()) {
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(new TextEncoder().encode(sse(events))),
  });
  const response = await log.recorder.fetch(async () => new Response(body))("https://a.example/", posting());
  const reader = response.body.getReader();
  await reader.read();
  return { log, leave: () => reader.cancel() };
}

test.each([
  ["a Task", [task("WORKING"), chunk("one"), more("two"), status("INPUT_REQUIRED")]],
  ["an Artifact", [chunk("one", { metadata: { m: 1 } }), more("two"), status("WORKING")]],
])("a stream that opens with %s and never ends seals as if it had been closed", async (_, events) => {
  const { log, leave } = await openStream(events);
  const cut = log.file();
  await leave();
  expect(log.text.length).toBeGreaterThan(cut.bytes.length);
  const [fromPieces, fromExchange] = [await sealed(cut), await sealed(log.file())];
  expect([exchangeIn(fromPieces), partsIn(fromPieces)]).toEqual([exchangeIn(fromExchange), ["one", "two"]]);
  const { bundle, root } = fromExchange;
  expect(await confirmedBy("Caller", cut, bundle)).toMatchObject({ ...NO_DISSENT, confirmed: 1 });
  expect(await checkPart([cut], bundle, { root })).toMatchObject({ decision: "INCLUDED", warnings: [] });
});

test("a reviewer's copy of such a log disowns a message that was changed", async () => {
  const { log } = await openStream([task("WORKING"), chunk("DENIED")]);
  const codesOf = async (file) => {
    const { bundle, root } = await sealed(file);
    const { results } = await verify([bundle], { root, records: [{ party: "Caller", log: log.file() }] });
    return results[0].reason_codes;
  };
  expect(await codesOf(log.file())).not.toContain("RECORD_DISOWNED");
  expect(await codesOf(textFile("changed", log.text.replaceAll("Please", "Pay")))).toContain(
    "RECORD_DISOWNED",
  );
});

test("a piece whose line was torn is not skipped", async () => {
  const { log } = await openStream([task("WORKING"), chunk("one"), more("two"), more("three")]);
  const result = await sealed(textFile("torn.jsonl", log.text.replace(/two.*/, "")));
  expect(partsIn(result)).toEqual(["one"]);
  expect(result.warnings.join()).toContain("the pieces after it were left out");
});

test.each([
  ["appends", (index) => [more(`${index}`)]],
  ["waits for input", (index) => [status("INPUT_REQUIRED"), more(`${index}`)]],
  [
    "replaces each Artifact",
    (index) =>
      ["a", "b"].map((text) => chunk("", { artifact: { artifactId: `${index}`, parts: [{ text }] } })),
  ],
])("the log of a stream that %s grows with the stream", async (_, eventsOf) => {
  const [short, long] = [memoryLog(), memoryLog()];
  for (const [log, length] of [
    [short, 100],
    [long, 400],
  ])
    await call(
      log,
      sse([
        task("WORKING"),
        ...Array.from({ length }, (_, index) => eventsOf(index)).flat(),
        status("COMPLETED"),
      ]),
    );
  expect(long.text.length / short.text.length).toBeLessThan(4.2);
});

test("a caller that left with an Artifact's first version agrees with a log that shows it replaced", async () => {
  const lab = memoryLog("lab");
  await call(lab, sse([task("WORKING"), chunk("draft"), chunk("final"), status("COMPLETED")]));
  const { log: caller } = await openStream([task("WORKING"), chunk("draft")]);
  expect(partsIn(await sealed([lab.file(), caller.file()]))).toEqual(["final"]);
  const unshown = textFile("lab", lab.text.replace(/.*"earlier".*\n/, ""));
  await expect(seal([unshown, caller.file()])).rejects.toThrow("conflict");
});

test("an agent's crash gives one decision, whether the caller streams or waits, and from a capture too", async () => {
  const params = paramsOf("m", undefined, { ...STEP, predecessor_event_ids: ["order"] });
  const ofLog = async (body, status) => {
    const log = memoryLog();
    await call(log, body, { status, params });
    return log.file();
  };
  const inStream = sse([task("WORKING"), CRASH]);
  const rest = memoryLog("rest.jsonl");
  const start = rest.recorder.event({ case_id: "c", event_type: "human_initiation" });
  for (const [event_id, event_type, after] of [
    ["order", "doctor_order", start],
    ["claim", "insurance_claim", "e"],
  ]) {
    const step = { case_id: "c", event_id, event_type, predecessor_event_ids: [after] };
    await call(rest, DONE.replace('"t"', `"${event_id}"`), { params: paramsOf(event_id, undefined, step) });
  }
  const outcomeOf = async (file) => {
    const result = await sealed([file, rest.file()]);
    const {
      decision,
      reason_codes,
      open_questions = [],
    } = await resultOf(result.bundle, { root: result.root });
    return [
      decision,
      reason_codes,
      open_questions.map(({ code }) => code),
      exchangeIn(result, 1).jsonrpc_response,
    ];
  };
  const failed = ["INCONCLUSIVE", [], ["TASK_NOT_COMPLETED"]];
  for (const file of [
    await ofLog(inStream),
    await ofLog(CRASH),
    await ofLog(CRASH, 500),
    harOf([rpc("SendStreamingMessage", params, inStream)]),
    harOf([rpc("SendMessage", params, CRASH)]),
  ])
    expect(await outcomeOf(file)).toEqual([...failed, reply(-32603)]);
  expect(await outcomeOf(await ofLog("Server Error", 500))).toEqual([...failed, "Server Error"]);
  expect((await outcomeOf(await ofLog(DONE)))[0]).toBe("SUPPORTED");
});

test.each([
  ["both saw only the error", [CRASH], [CRASH], [1, 1], undefined],
  ["the message was sent again", [CRASH, DONE], [CRASH, DONE], [1, 1], "t"],
  ["the caller missed the second answer", [CRASH, DONE], [CRASH], [1, 0], "t"],
  ["it failed twice", [CRASH, CRASH], [CRASH], [1, 1], undefined],
])(
  "two honest logs seal, and neither party dissents, when %s",
  async (_, atLab, atCaller, confirmed, taskId) => {
    const logs = [memoryLog("Lab"), memoryLog("Caller")];
    for (const [side, answers] of [atLab, atCaller].entries())
      for (const [attempt, answer] of answers.entries())
        await call(logs[side], answer, { params: paramsOf(`m${attempt}`, [{ text: `attempt ${attempt}` }]) });
    const files = logs.map((log) => log.file());
    const result = await sealed(files);
    expect(exchangeIn(result).a2a_task_response?.id).toBe(taskId);
    for (const [side, file] of files.entries())
      expect(await confirmedBy(file.name, file, result.bundle)).toMatchObject({
        ...NO_DISSENT,
        confirmed: confirmed[side],
      });
  },
);

test("an error that was sealed in place of the later answer is not confirmed", async () => {
  const log = memoryLog();
  await call(log, CRASH);
  const { bundle } = await sealed(log.file());
  await call(log, DONE);
  expect(await confirmedBy("Caller", log.file(), bundle)).toMatchObject({
    confirmed: 0,
    disowned: [],
    later: [{ eventId: "e" }],
  });
});

test("an agent that answered with an error disowns a success in its name", async () => {
  const [lab, sealer] = [memoryLog("lab", "Lab"), memoryLog("sealer", "Lab")];
  for (const [log, answer] of [
    [lab, CRASH],
    [sealer, DONE],
  ]) {
    const url = await serving(
      express().use(log.recorder.middleware(), express.json(), (_, response) => response.send(answer)),
    );
    await (await fetch(url, posting())).text();
  }
  const { bundle } = await sealed(sealer.file());
  expect((await confirmedBy("Lab", lab.file(), bundle)).disowned).toHaveLength(1);
});

/** The lab's log of a case, which ends with a request, and a bundle with the answer to a request of these parts. */
async function answerLost(parts, earlierAnswers = []) {
  const [lab, sealer] = [memoryLog("lab", "Lab"), memoryLog("sealer", "Lab")];
  const send = async (log, answer, params) => {
    const app = express().use(log.recorder.middleware(), express.json(), (_, response) =>
      response.send(answer),
    );
    await (await fetch(await serving(app), posting(params))).text();
  };
  for (const log of [lab, sealer]) log.recorder.event({ case_id: "c", event_type: "note", event_id: "n" });
  for (const answer of [...earlierAnswers, DONE]) await send(lab, answer);
  await send(sealer, DONE, paramsOf("m", parts));
  const cut = lab.text.slice(0, lab.text.indexOf("\n", lab.text.lastIndexOf('"sent"')) + 1);
  return { log: textFile("lab.jsonl", cut), ...(await sealed(sealer.file())) };
}

test.each([
  ["is neither confirmed nor disowned", undefined, [], "unconfirmed"],
  ["is so after an earlier error too", undefined, [CRASH], "unconfirmed"],
  ["is disowned if it is sealed with another request", [{ text: "Other" }], [], "disowned"],
])("an answer that the agent's log lacks %s", async (_, parts, earlier, list) => {
  const { log, bundle } = await answerLost(parts, earlier);
  expect(await confirmedBy("Lab", log, bundle)).toMatchObject({
    ...NO_DISSENT,
    confirmed: 1,
    unconfirmed: [],
    [list]: [{ eventId: "e" }],
  });
});

test("a capture that lacks an answer does not disown it", async () => {
  const other = rpc(
    "SendMessage",
    paramsOf("o", undefined, { ...STEP, event_id: "o" }),
    task("COMPLETED", { id: "o" }),
  );
  const lost = rpc("SendMessage", paramsOf(), DONE);
  delete lost.response.content.text;
  expect(await confirmedBy("Lab", harOf([other, lost]), (await answerLost()).bundle)).toMatchObject({
    disowned: [{ eventId: "n" }],
    unconfirmed: [{ eventId: "e" }],
  });
});

test("a reviewer's copy of such a log leaves the question open, and so does its saved form", async () => {
  const { log, bundle, root } = await answerLost();
  const result = await resultOf(bundle, { root, records: [{ party: "Lab", log }] });
  expect(result.reason_codes).not.toContain("RECORD_DISOWNED");
  expect(result.notices).toContain("PARTY_NOT_CONFIRMED");
  const { parts } = (await readOwnLog([log], new Runner())).records;
  const restored = restoreRecords(saveRecords({ party: "Lab", source: "log", sha256: "", parts }));
  expect(restored.parts[0].unanswered.map(({ node }) => node.get("event").string)).toEqual(["e"]);
});

test("a refusal makes no event and no warning, while a call without an answer is reported with its case", async () => {
  const log = memoryLog();
  for (const case_id of ["other", "c"]) log.recorder.event({ case_id, event_type: "note" });
  await call(log, JSON.stringify(reply(-32602)));
  await call(log, "Who are you?", { status: 401 });
  await call(log, "Timed out", { status: 504 });
  void log.recorder.fetch(() => new Promise(() => {}))("https://a.example/", posting());
  const cases = await seal([log.file()]);
  expect(cases.map(({ warnings }) => warnings.filter((warning) => warning.includes("The call")))).toEqual([
    [],
    [
      expect.stringContaining("HTTP status 504"),
      expect.stringMatching(/event “e” of case “c”, sent at .* has no answer/),
    ],
  ]);
  expect(log.exchanges()).toEqual([]);
  const { notes } = await verify([log.file()]);
  expect(notes.map(({ message }) => message)).toContain(
    "This log lacks all or part of the answer to 2 calls.",
  );
  await expect(seal([textFile("lone", log.text.trim().split("\n").at(-1))])).rejects.toThrow("has no answer");
});

test("a call whose metadata or JSON cannot be read is kept as it passed, and reported", async () => {
  const log = memoryLog();
  await call(log, DONE, { params: paramsOf("m", [{ text: "kept" }], { case_id: 7 }) });
  await call(log, '{"result": DENIED, "password": "hunter2"}');
  expect(log.errors).toEqual([
    expect.stringContaining("makes no event"),
    expect.stringContaining("looked like a credential"),
    expect.stringContaining("not readable JSON"),
  ]);
  expect(log.text).toMatch(/kept[\s\S]*COMPLETED[\s\S]*DENIED/);
  expect(log.text).not.toContain("hunter2");
});

test("the middleware logs the request before the handler has it, and each event before it is sent", async () => {
  const log = memoryLog();
  const logged = [];
  const app = express().use(log.recorder.middleware(), express.json(), (_, response) => {
    logged.push(linesIn(log.text).at(-1));
    for (const event of [task("WORKING"), chunk("one")]) response.write(sse([event]));
    logged.push(linesIn(log.text).at(-1));
    response.end();
  });
  await (await fetch(await serving(app), posting())).text();
  expect(logged).toMatchObject([{ sent: { params: paramsOf() } }, { update: reply(chunk("one")) }]);
});

test("each redaction in business data is reported by its path, and a webhook's token is not", async () => {
  const log = memoryLog();
  const configuration = { taskPushNotificationConfig: { url: "https://hook.example/", token: "s" } };
  const params = { ...paramsOf("m", [{ data: { credentials: "MD, PhD" } }]), configuration };
  await call(log, sse([task("WORKING"), chunk("Use password=hunter2")]), { params });
  expect(log.errors).toEqual([
    expect.stringMatching(
      /^Event “e” of case “c”: .* the request, at \/params\/message\/parts\/0\/data\/credentials\.$/,
    ),
    expect.stringMatching(/the answer, at \/result\/artifactUpdate\/artifact\/parts\/0\/text\.$/),
  ]);
  expect(log.text).not.toMatch(/PhD|hunter2/);
  const { warnings } = await sealed(harOf([rpc("SendMessage", params, DONE)]));
  expect(warnings.join()).toContain("/a2a_request_message/parts/0/data/credentials");
});

test("a write that fails names its case and event, and the next one makes up for it", async () => {
  const [errors, full] = [[], new Error("ENOSPC")];
  let [text, failures] = ["", 2];
  const write = (lines) => {
    if (failures-- > 0) throw full;
    text += lines;
  };
  await call(
    { recorder: createRecorder({ write, onError: (error) => errors.push(error) }) },
    sse([task("WORKING"), chunk("one")]),
  );
  expect(errors).toMatchObject([
    { caseId: "c", eventId: "e", cause: full, message: "Event “e” of case “c”: ENOSPC" },
  ]);
  expect(partsIn(await sealed(textFile("log", text)))).toEqual(["one"]);
});

test("a later version of the log is refused", async () => {
  const log = memoryLog();
  await call(log, DONE);
  await expect(seal([textFile("log", log.text.replace("log/2", "log/3"))])).rejects.toThrow(
    "A newer version",
  );
});
