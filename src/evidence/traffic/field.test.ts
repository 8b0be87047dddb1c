// Captures from real agents and tools. Beside each thing that is tolerated stands its altered relative.
import {
  brotliCompressSync,
  constants,
  createBrotliCompress,
  deflateRawSync,
  deflateSync,
  gzipSync,
} from "node:zlib";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { zipFile } from "../../../fixtures/archives.ts";
import { fixture, jsonFile, textFile, textOf } from "../../../fixtures/cases.ts";
import { detailsOf, errorsOf, findingsOf, inputsOf, resultOf, sealed } from "../../../fixtures/judge.ts";
import {
  card,
  chunk,
  get,
  harOf,
  http,
  jwt,
  message,
  rpc,
  send,
  sse,
  status,
  stream,
  task,
  trustFile,
} from "../../../fixtures/traffic.ts";
import { verify } from "../../index.ts";
import { parseJson } from "../../json/read.ts";
import { exitStatus, outcomeOf } from "../../report/outcome.ts";
import { totalsOf } from "../../report/totals.ts";
import { NO_REVIEWER } from "../../review/reviewer.ts";
import { savedReview } from "../../review/save.ts";
import { Workspace } from "../../verify/workspace.ts";
import { pythonPayload } from "./verify/cards/python-form.ts";

const field = (name) => fixture(`field/captures/${name}`);
const KEYS = { files: [field("keys.jwks.json")] };
const judged = (file) => resultOf(file, KEYS);
const codesOf = async (file, trust = KEYS) => (await resultOf(file, trust)).reason_codes;
const entriesOf = (name) => JSON.parse(textOf(field(name))).log.entries;
const statusOf = ({ checks }, wanted) => checks.find(({ id }) => id === wanted).status;

function replaced(text, from, to) {
  expect(text.replace(from, to)).not.toBe(text);
  return text.replace(from, to);
}

/** The capture after a change to the response of one entry. */
function withResponse(name, entry, from, to) {
  const entries = entriesOf(name);
  const { content } = entries[entry].response;
  content.text = replaced(content.text, from, to);
  return harOf(entries);
}

/** A streaming call whose answer is stored as these bytes. */
function packed(bytes, encoding) {
  const headers = encoding ? [{ name: "Content-Encoding", value: encoding }] : [];
  const content = { encoding: "base64", text: bytes.toString("base64") };
  return { ...stream(undefined), response: { status: 200, headers, content } };
}

test.each([
  ["js130-mitm-utf8.har", 1],
  ["js130-chromium-utf8.har", 1],
  ["gateway-doubled-path.har", 2],
  ["with-latin1-page.har", 1],
  ["chromium-attach.har.zip", 1],
  ["py110-flow-defaults.har", 3],
  ["card-url-unspecified-address.har", 1],
  ["tenant.har", 2],
  ["times-without-offset.har", 1],
  ["py110-clean.har", 1],
  ["chromium-embed.har", 1],
])("%s shows no fault, and %i agents with their cards", async (name, agents) => {
  const result = await judged(field(name));
  expect([outcomeOf(result), result.reason_codes]).toEqual(["NO FAULT OBSERVED", []]);
  expect(result.traffic.agents.map(({ cards }) => cards.length > 0)).toEqual(Array(agents).fill(true));
  expect(result.traffic.agents.flatMap(({ cards }) => cards)).not.toContain("invalid");
  expect(result.summary).toMatch(/Of the 11 weaknesses, \w+ could be assessed/);
});

describe("cards that the Python SDK signed", () => {
  const [OLD, NEW] = ["card-py0326-signed.json", "card-py110-int-param.json"];
  test.each([
    [OLD, "{", "{ ", "valid"],
    [OLD, '"streaming":true', '"streaming":true,"stateTransitionHistory":false', "valid"],
    [OLD, '"url":"http://127.0.0.1:27311/","v', '"url":"http://other.example/","v', "invalid"],
    [OLD, '"preferredTransport":"JSONRPC"', '"preferredTransport":"GRPC"', "invalid"],
    [OLD, '"0.3.0"', '"0.2.5"', "invalid"],
    [OLD, '"streaming":true', '"streaming":false', "invalid"],
    [OLD, '"name":"Run"', '"name":"Run","protocolVersion":"0.3.0"', "invalid"],
    [OLD, '"version"', '"security":[{"oauth":[]}],"version"', "valid-partial"],
    [OLD, '"version"', '"price":0,"version"', "valid-partial"],
    [NEW, "{", "{ ", "valid"],
    [NEW, "10.0", "10", "valid"],
    [NEW, "10.0", "10.5", "invalid"],
    [NEW, "10.0", '"10.0"', "invalid"],
  ])("%s with %s as %s is %s", async (name, from, to, verdict) => {
    expect((await judged(textFile(name, replaced(textOf(field(name)), from, to)))).decision).toBe(verdict);
  });

  test("the calls that followed such a card show no fault", async () => {
    const result = await judged(field("py0326-jsonrpc.har"));
    expect(result).toMatchObject({ reason_codes: [], traffic: { agents: [{ cards: ["valid"] }] } });
    expect(result.summary).toContain("the agent may have sent nothing");
  });

  test("a scheme's type is left out only where its members imply it, and a false parameter is not covered", () => {
    const payloadFor = (type) =>
      pythonPayload(
        parseJson(
          `{"securitySchemes":{"b":{"type":"${type}","scheme":"bearer"}},"capabilities":{"extensions":[{"params":{"n":1.0,"on":false}}]}}`,
        ),
      );
    expect(payloadFor("http")).toEqual({
      text: '{"capabilities":{"extensions":[{"params":{"n":1.0}}]},"securitySchemes":{"b":{"scheme":"bearer"}}}',
      uncovered: [["capabilities", "extensions", 0, "params", "on"]],
    });
    expect(payloadFor("mutualTLS").text).toContain('"type":"mutualTLS"');
  });
});

describe("bodies as tools store them", () => {
  const textsIn = async (file, entry) =>
    (await detailsOf(file)).audit.traffic.calls
      .find((call) => call.entry === entry)
      .updates.flatMap((update) => update.artifact?.parts[0].text ?? []);

  test("misread UTF-8 is restored and noted, and a changed letter is still a gap", async () => {
    expect((await judged(field("js130-mitm-utf8.har"))).notices).toContain("TEXT_RESTORED");
    expect(await codesOf(withResponse("js130-mitm-utf8.har", 3, "Ã¤", "Ã¶"))).toEqual(["W5"]);
    const playwright = textOf(field("js130-chromium-utf8.har"));
    expect((await judged(textFile("a.har", playwright))).notices).toContain("TEXT_RESTORED");
    expect(await codesOf(textFile("a.har", replaced(playwright, "Ã¤", "Ã¶")))).toEqual(["W5"]);
    expect(await textsIn(field("chrome-sensitive.har"), 4)).toContain("résultat € 😀");
  });

  test.each([
    ["its size in bytes", (text) => ({ mimeType: "text/event-stream", size: Buffer.byteLength(text) })],
    ["its charset", () => ({ mimeType: "text/event-stream; charset=UTF-8" })],
  ])("text that only looks garbled is kept, by %s", async (_, describeBody) => {
    const entry = stream([task("WORKING"), chunk("Ã©")]);
    Object.assign(entry.response.content, describeBody(entry.response.content.text));
    expect(await textsIn(harOf([entry]), 0)).toEqual(["Ã©"]);
  });

  test("half a character makes its own body unreadable, and an escaped backslash is no such thing", async () => {
    const withText = (text) =>
      judged(
        harOf([
          stream(sse([task("WORKING"), chunk("?")]).replace("?", text)),
          http("GET", "https://a.example/page", undefined, "\udce9"),
        ]),
      );
    expect((await withText("\udce9")).traffic).toMatchObject({ unreadable: 1, extent: "part" });
    expect((await withText("😀 \\ud83d\\ude00")).traffic).toMatchObject({ unreadable: 0, extent: "whole" });
  });

  const LONG = "ä".repeat(50_000);
  const EVENTS = sse([task("WORKING"), chunk(LONG)]);

  test.each([
    ["gzip", "gzip", gzipSync],
    ["gzip with no header", undefined, gzipSync],
    ["gzip that was cut off", "gzip", (text) => gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH })],
    ["deflate", "deflate", deflateSync],
    ["bare deflate", "deflate", deflateRawSync],
    ["Brotli", "br", brotliCompressSync],
    ["unpacked text under its old header", "br", Buffer.from],
  ])("a body is read from %s", async (_, encoding, pack) => {
    expect(await textsIn(harOf([packed(pack(EVENTS), encoding)]), 0)).toEqual([LONG]);
  });

  test("Brotli that was sent piece by piece is read whole", async () => {
    const packer = createBrotliCompress({ flush: constants.BROTLI_OPERATION_FLUSH });
    packer.write(EVENTS);
    packer.end(sse([chunk("end")]));
    const bytes = Buffer.concat(await packer.toArray());
    expect(await textsIn(harOf([packed(bytes, "br")]), 0)).toEqual([LONG, "end"]);
  });

  test("a proxy's compressed bodies show their fault", async () => {
    expect(await judged(field("still-compressed.har"))).toMatchObject({
      reason_codes: ["TERMINAL_STATE_CHANGED"],
      traffic: { extent: "whole" },
    });
  });

  test.each([
    ["gzip", (bytes) => gzipSync(bytes, { level: 1 })],
    ["br", (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } })],
  ])(
    "a %s body that unpacks past the limit is unreadable, and the rest is audited",
    async (encoding, pack) => {
      const huge = pack(Buffer.concat([Buffer.from(EVENTS), Buffer.alloc(2 ** 26, "\n")]));
      const result = await judged(harOf([packed(huge, encoding), send(task("COMPLETED"))]));
      expect(result.traffic).toMatchObject({ unreadable: 1, extent: "part" });
      expect(JSON.stringify(result)).toContain(`still compressed with “${encoding}”`);
    },
  );

  test("an aborted stream is read from Chrome's list of events", async () => {
    const { calls } = (await detailsOf(field("chrome-sensitive.har"))).audit.traffic;
    expect(calls.at(-1).updates.map(({ kind }) => kind)).toEqual(["task", "status", "artifact"]);
  });

  const attached = Object.entries(unzipSync(field("chromium-attach.har.zip").bytes)).map(([name, bytes]) => ({
    name,
    bytes,
  }));

  test("bodies in files, packed or not, give the result of embedded ones", async () => {
    const { checks, traffic } = await judged(field("chromium-embed.har"));
    for (const evidence of [field("chromium-attach.har.zip"), attached]) {
      const result = await judged(evidence);
      expect(result.checks.map(({ summary }) => summary)).toEqual(checks.map(({ summary }) => summary));
      expect(result.traffic.tasks.map(({ states_seen }) => states_seen)).toEqual(
        traffic.tasks.map(({ states_seen }) => states_seen),
      );
    }
  });

  test("they come back from a saved review as the same capture", async () => {
    for (const evidence of [field("chromium-attach.har.zip"), attached]) {
      const evaluation = await new Workspace().evaluate(inputsOf(evidence));
      const { id, traffic } = await resultOf({
        name: "review.zip",
        bytes: await savedReview(evaluation, NO_REVIEWER),
      });
      expect(evaluation.report.results).toMatchObject([{ id, traffic }]);
    }
  });

  test("the restored text is what is sealed, also by a mapping that names the agent by its address", async () => {
    const steps = [
      { id: "s", event_type: "lab_result", task: { agent: "http://127.0.0.1:27362/rpc", occurrence: 1 } },
    ];
    const mapping = jsonFile("mapping.json", { format: "caseverify-mapping/1", steps });
    const { bundle } = await sealed([field("js130-mitm-utf8.har"), mapping], { caseId: "c" });
    expect(textOf(bundle)).toContain("ä");
    expect(textOf(bundle)).not.toContain("Ã");
  });

  test("an edited body file is caught, a missing one is said to be, and a stray one is not hidden", async () => {
    const edited = attached.map((file) =>
      file.name.startsWith("aeae") ? textFile(file.name, replaced(textOf(file), "ä", "a")) : file,
    );
    expect(await codesOf(zipFile("a.zip", edited))).toEqual(["W5"]);
    expect((await judged(attached.filter(({ name }) => !name.endsWith(".dat")))).summary).toContain(
      "missing from 2 of 7 calls. Open Playwright's whole ZIP",
    );
    expect(await errorsOf([...attached, jsonFile(`${"0".repeat(40)}.json`, { events: [] })])).toEqual([
      expect.stringContaining("Open it by itself"),
    ]);
  });

  test.each(["", "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n"])(
    "curl's output is one stream %j",
    async (headers) => {
      const text = headers + textOf(field("curl-stream.txt"));
      expect((await judged(textFile("s.txt", text))).traffic).toMatchObject({
        calls: 1,
        tasks: [{ states_seen: ["SUBMITTED", "COMPLETED"] }],
      });
      expect(
        await codesOf(textFile("s.txt", text + sse([{ taskId: "t1", status: { state: "failed" } }]))),
      ).toEqual(["TERMINAL_STATE_CHANGED"]);
      expect(await errorsOf(textFile("s.txt", `${headers}data: {"price": 3}\n\n`))).toEqual([
        expect.stringContaining("not JSON"),
      ]);
    },
  );
});

describe("whose card it is", () => {
  const served = (base, name, url, { streaming = true, tenant = undefined } = {}) =>
    http(
      "GET",
      `${base}/.well-known/agent-card.json`,
      undefined,
      { name, supportedInterfaces: [{ url, tenant }], capabilities: { streaming } },
      { start: -10 },
    );
  const streamed = (url, tenant = undefined) =>
    http(
      "POST",
      url,
      url.endsWith(":stream")
        ? message()
        : { jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { ...message(), tenant } },
      sse([task("COMPLETED")]),
    );
  const [S, ANY, NO] = ["https://s.example", "http://0.0.0.0:8000", { streaming: false }];
  const tenants = [
    served(`${S}/a`, "A", `${S}/rpc`, { tenant: "a" }),
    served(`${S}/b`, "B", `${S}/rpc`, { ...NO, tenant: "b" }),
  ];
  const UNDECLARED = ["UNDECLARED_CAPABILITY"];

  test.each([
    ["a separate streaming endpoint", [served(S, "A", `${S}/rpc`), streamed(`${S}/stream`)], "A", []],
    ["the same, undeclared", [served(S, "A", `${S}/rpc`, NO), streamed(`${S}/stream`)], "A", UNDECLARED],
    [
      "a gateway's paths",
      [served(`${S}/a`, "A", ANY), served(`${S}/b`, "B", ANY, NO), streamed(`${S}/a/rpc`)],
      "A",
      [],
    ],
    [
      "two servers on 0.0.0.0",
      [served(S, "A", ANY), served("https://t.example", "A", ANY, NO), streamed(S)],
      "A",
      [],
    ],
    [
      "a card from a registry",
      [served("https://registry.example/a", "A", `${S}/rpc`, NO), streamed(`${S}/rpc`)],
      "A",
      UNDECLARED,
    ],
    [
      "a neighbour whose card is missing",
      [
        served(`${S}/b`, "B", `${S}/b`, NO),
        http("GET", `${S}/b/tasks/x`, undefined, undefined, { status: 404 }),
        streamed(`${S}/a`),
      ],
      `${S}/a`,
      [],
    ],
    ["a tenant that does not stream", [...tenants, streamed(`${S}/rpc`, "b")], "B", UNDECLARED],
    ["a tenant in a REST path", [...tenants, streamed(`${S}/rpc/a/message:stream`)], "A", []],
    ["a tenant whose card is missing", [tenants[1], streamed(`${S}/rpc`, "a")], `${S}/rpc (tenant a)`, []],
  ])("%s", async (_, entries, agent, codes) => {
    expect(await judged(harOf(entries))).toMatchObject({
      reason_codes: codes,
      traffic: { tasks: [{ agent }] },
    });
  });

  test("an edited card is noticed, wherever it points and whoever else claims its calls", async () => {
    const name = "py110-flow-defaults.har";
    expect(await codesOf(field("py110-flow-defaults-card-edited.har"))).toEqual(["W2"]);
    expect(await codesOf(withResponse(name, 0, /27331/g, "27332"))).toEqual(["W2"]);
    expect(await codesOf(withResponse(name, 0, /27331\/r/g, "27321/other-r"))).toEqual(["W2"]);
    const claimant = served(S, "Other", "http://127.0.0.1:27321/rpc");
    expect(await codesOf(harOf([claimant, ...entriesOf("py110-flow-defaults-card-edited.har")]))).toEqual([
      "W2",
    ]);
  });
});

describe("times without an offset", () => {
  const stamped = (state, timestamp) => ({ task: { id: "t", contextId: "c", status: { state, timestamp } } });
  const [EARLY, LATE] = ["2026-04-17T09:00:01", "2026-04-17T17:00:00"];

  test.each([
    ["one of each kind", ["working", LATE], ["completed", `${EARLY}Z`], 5, []],
    ["local time and then UTC", ["working", LATE], ["completed", EARLY], 5, []],
    ["a change after the end", ["completed", `${LATE}Z`], ["working", EARLY], 5, ["TERMINAL_STATE_CHANGED"]],
    ["the same by its own stamps", ["completed", EARLY], ["working", LATE], 0, ["TERMINAL_STATE_CHANGED"]],
  ])("%s", async (_, first, second, start, codes) => {
    expect(await codesOf(harOf([send(stamped(...first)), get(stamped(...second), { start })]))).toEqual(
      codes,
    );
  });

  test("with an offset, the same times show a stream that outlived its token", async () => {
    expect(await codesOf(withResponse("times-without-offset.har", 1, /00000"/g, '00000Z"'))).toEqual(["W4"]);
  });

  test("nor is a capture's own local time compared with a token's", async () => {
    const entry = stream([task("COMPLETED")], { token: jwt("a", { exp: 600 }) });
    const outcomeAt = async (startedDateTime) =>
      statusOf(await judged(harOf([{ ...entry, startedDateTime }])), "W4");
    expect([await outcomeAt(LATE), await outcomeAt(`${LATE}Z`)]).toEqual(["NOT_CHECKED", "INCONCLUSIVE"]);
  });
});

describe("how much was audited", () => {
  test("a capture without bodies says so, why, and what to do", async () => {
    const report = await verify([field("py110-mitm-stream-nostore.har")], KEYS);
    const [result] = report.results;
    expect([outcomeOf(result), exitStatus(report), totalsOf(report).sentence]).toEqual([
      "NOTHING COULD BE AUDITED",
      3,
      "Not all clear: 1 capture in which nothing could be audited.",
    ]);
    expect(result.summary).toMatch(/missing from 5 of 5 calls.*store_streamed_bodies=true/);
    expect(new Set(result.checks.map((check) => check.status))).toEqual(new Set(["NOT_CHECKED"]));
  });

  test.each([
    ["packed in an unknown way", harOf([card(), packed(Buffer.from("28b52ffd", "hex"), "zstd")])],
    ["left out, though the card and the requests were kept", harOf([card(), stream(undefined)])],
  ])("nothing is audited if every answer is %s", async (_, capture) => {
    const report = await verify([capture]);
    expect([outcomeOf(report.results[0]), exitStatus(report)]).toEqual(["NOTHING COULD BE AUDITED", 3]);
  });

  test("a fault that the requests alone show is still reported as one", async () => {
    const audit = { approved_agents: ["other.example"] };
    const result = await resultOf(harOf([card(), stream(undefined)]), { files: [trustFile({ audit })] });
    expect(result).toMatchObject({ reason_codes: ["W1"], traffic: { extent: "part" } });
  });

  test("text that Firefox marks as base64 is read", async () => {
    expect(await judged(field("firefox-false-base64.har"))).toMatchObject({
      reason_codes: ["TERMINAL_STATE_CHANGED"],
      traffic: { extent: "whole" },
    });
  });

  test("one that lacks some is not all clear, and a fault in the rest still counts", async () => {
    const entries = [send(task("COMPLETED")), stream(undefined)];
    const report = await verify([harOf(entries)]);
    expect([totalsOf(report).sentence, statusOf(report.results[0], "W11")]).toEqual([
      "No fault in what could be read: 1 partly audited.",
      "NOT_CHECKED",
    ]);
    expect(outcomeOf(await judged(harOf([...entries, get(task("WORKING"), { start: 5 })])))).toBe(
      "FAULTS OBSERVED",
    );
  });

  test("Chrome's ordinary export is told from one with sensitive data", async () => {
    const har = JSON.parse(textOf(field("chrome-sensitive.har")));
    for (const { request } of har.log.entries) request.headers = [];
    expect((await judged(jsonFile("a.har", har))).summary).toContain("Export HAR (with sensitive data)");
  });
});

describe("lists as people type them", () => {
  const outcomeUnder = async (entries, audit, rule) =>
    statusOf(await resultOf(harOf(entries), { files: [trustFile({ audit })] }), rule);

  test.each([
    ["a.example", "PASS"],
    ["A.example:443", "PASS"],
    ["a.example/a2a/", "PASS"],
    ["*.example", "PASS"],
    ["https://a.example/.well-known/agent-card.json", "PASS"],
    ["b.example:8443, https://a.example", "PASS"],
    ["b.example a.example", "PASS"],
    ["Other agent; a", "PASS"],
    ["a.example:8443", "FAIL"],
    ["http://a.example", "FAIL"],
    ["a.example/a2", "FAIL"],
    ["a.example.org, aa.example", "FAIL"],
    ["https://a.example/other/.well-known/agent-card.json", "FAIL"],
    ["not a", "FAIL"],
  ])("the agent %s: %s", async (entry, outcome) => {
    expect(await outcomeUnder([card(), send(task("COMPLETED"))], { approved_agents: [entry] }, "W1")).toBe(
      outcome,
    );
  });

  test("a card's URL approves one of two tenants", async () => {
    const under = (name) =>
      outcomeUnder(
        entriesOf("tenant.har"),
        { approved_agents: [`localhost:45925/${name}/.well-known/agent-card.json`] },
        "W1",
      );
    expect([await under("lab"), await under("billing")]).toEqual(["PASS", "FAIL"]);
  });

  test.each([
    ["hooks.example:443", "PASS"],
    ["other.example, https://hooks.example/in", "PASS"],
    ["hooks.example:80", "FAIL"],
    ["other.example, *.hooks.example", "FAIL"],
  ])("the host %s: %s", async (entry, outcome) => {
    const delivery = http("POST", "https://hooks.example/in", status("COMPLETED"));
    expect(
      await outcomeUnder([send(task("WORKING")), delivery], { allowed_webhook_hosts: [entry] }, "W7"),
    ).toBe(outcome);
  });
});

test("a finding lists every entry that it speaks of", async () => {
  const [shared] = findingsOf(await resultOf(fixture("a2a/v1-shared-context.har")), "W3");
  expect(shared.related_entries).toEqual([1]);
  const waiting = Array.from({ length: 25 }, (_, id) => send(task("INPUT_REQUIRED", { id: `t${id}` })));
  expect(findingsOf(await resultOf(harOf(waiting)), "W11")[0].entries).toHaveLength(25);
});

describe("members of a Task that its events restate", () => {
  const metadata = {
    caseverify: { case_id: "c", event_id: "e", event_type: "lab_result", predecessor_event_ids: [] },
  };
  const request = message({ metadata });
  const numbered = (update, more) =>
    Object.fromEntries(Object.entries(update).map(([kind, body]) => [kind, { ...body, ...more }]));
  const streamed = (first) =>
    harOf(
      [
        rpc("SendStreamingMessage", request, [
          numbered(task("WORKING"), { ...first, progress: 0 }),
          numbered(chunk("done"), { generation: "1", progress: 1, eventId: "a" }),
          numbered(status("COMPLETED"), { generation: "2", final: true }),
        ]),
      ],
      "streamed.har",
    );
  const polled = (generation) => {
    const artifacts = [chunk("done").artifactUpdate.artifact];
    const answer = numbered(task("COMPLETED", { artifacts }), { generation, progress: 1 });
    return harOf([rpc("SendMessage", request, task("WORKING")), get(answer, { start: 5 })], "polled.har");
  };
  const sealedTask = async (files) =>
    JSON.parse(textOf((await sealed(files)).bundle)).a2a_exchanges[0].a2a_task_response;

  test.each([[{ generation: "0" }], [{}]])(
    "a stream that begins with %j folds to the polled Task",
    async (first) => {
      const expected = await sealedTask(polled("2"));
      expect(expected).toMatchObject({ generation: "2", progress: 1 });
      expect(await sealedTask(streamed(first))).toEqual(expected);
      expect(await sealedTask([streamed(first), polled("2")])).toEqual(expected);
    },
  );

  test("copies that end in different generations still conflict", async () => {
    await expect(sealed([streamed({}), polled("3")])).rejects.toThrow("a2a_task_response.generation");
  });
});

test("a capture whose messages state their steps seals with no mapping, and keeps their ids", async () => {
  const name = "py110-flow-meta.har";
  const { events } = JSON.parse(textOf((await sealed(field(name))).bundle));
  const stated = entriesOf(name).flatMap(
    ({ request }) =>
      JSON.parse(request.postData?.text || "{}").params?.message?.metadata?.caseverify?.event_id ?? [],
  );
  expect(stated.length).toBeGreaterThan(2);
  expect(events.map(({ event_id }) => event_id)).toEqual(expect.arrayContaining(stated));
});
