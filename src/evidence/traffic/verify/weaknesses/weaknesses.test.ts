// Each rule where it fires, and on the harmless look-alike where it must not.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { fixture, textOf } from "../../../../../fixtures/cases.ts";
import { resultOf } from "../../../../../fixtures/judge.ts";
import {
  at,
  card,
  chunk,
  editedHar,
  get,
  harOf,
  http,
  jwt,
  message,
  rpc,
  send,
  status,
  stream,
  task,
  trustFile,
} from "../../../../../fixtures/traffic.ts";
import { ENDINGS } from "../../catalogue.ts";

const vector = (name) => fixture(`a2a/${name}.har`);
const as = (sub, start, more = {}) => ({ token: jwt(sub), start, ...more });
const flowKeys = JSON.parse(textOf(fixture("a2a/flow-keys.jwks.json"))).keys.map((jwk) => ({
  jwk,
  role: "agent-card",
}));
const editBody = (entry, edit) =>
  Object.assign(entry.response.content, { text: edit(entry.response.content.text) });

const done = (id = "t", contextId = "c") => task("COMPLETED", { id, contextId });
const stored = (...texts) =>
  task("COMPLETED", { artifacts: [{ artifactId: "x", parts: texts.map((text) => ({ text })) }] });
const more = (text, lastChunk = false) => chunk(text, { append: true, lastChunk });
const chunked = (...chunks) => stream([task("WORKING"), ...chunks, status("COMPLETED")]);
const asks = (text) => task("INPUT_REQUIRED", { parts: [{ text }] });
const hookAt = (url, result = {}) => rpc("CreateTaskPushNotificationConfig", { taskId: "t", url }, result);
const deliver = (update, start) => http("POST", "https://hook.example/", update, undefined, { start });
const needs = (id, scope) => task("AUTH_REQUIRED", { id, parts: scope && [{ data: { scope } }] });
const outer = (result, token = jwt("user")) => send(result, {}, { token, lasts: 9 });
const inner = (result, agent, from, start, options = {}) =>
  send(
    result,
    { referenceTaskIds: from && [from] },
    { agent, start, lasts: 8 - 2 * start, token: jwt(`for-${agent}`), ...options },
  );
const slow = (time, token) =>
  stream([task("WORKING", { time: 0 }), status("COMPLETED", { time })], { token, lasts: 400 });
const resubscribe = (results, start = 5) => rpc("SubscribeToTask", { id: "t" }, results, { start });
const holding = (text, state = "WORKING") =>
  task(state, { artifacts: [{ artifactId: "x", parts: [{ text }] }] });
const dropped = () => stream([task("WORKING"), chunk("a"), more("b", true)]);
const revoked = (caller, seconds) => ({
  audit: {
    revocations: [{ caller, at: at(seconds) }],
    caller_groups: [{ name: "Clinic", members: ["one"] }],
  },
});
const renewed = jwt("one", { iat: -10, exp: 500 });

// Rule, ending, what the traffic is, the traffic, and the reviewer's trust.
const CASES = [
  [
    "W1",
    "observed",
    "an agent off the list",
    [card(), send(done())],
    { audit: { approved_agents: ["https://b.example"] } },
  ],
  [
    "W1",
    "observed",
    "a skill beyond the list",
    [card(), send(done())],
    { audit: { approved_agents: [{ agent: "a", skills: ["other"] }] } },
  ],
  ["W1", "observed", "declared streaming refused", [card(), stream(-32004)]],
  ["W1", "observed", "a listed media type refused", [card(), send(-32005)]],
  [
    "W1",
    "clear",
    "a failed task, and -32004 for a finished one",
    [card(), send(task("FAILED")), rpc("SubscribeToTask", { id: "t" }, -32004, { start: 5 })],
    { audit: { approved_agents: ["https://a.example"] } },
  ],
  ["W1", "not assessable", "no card", [send(done())]],
  [
    "W2",
    "observed",
    "a card changed after signing",
    editedHar("v1-three-agent-flow", ([first]) =>
      editBody(first, (text) => text.replace('"tags":["', '"tags":["x')),
    ),
    { keys: flowKeys },
  ],
  [
    "W2",
    "observed",
    "a key other than the pinned one",
    vector("v1-three-agent-flow"),
    { keys: [{ ...flowKeys[1], for: "DoctorAgent" }] },
  ],
  ["W2", "exposed", "no keys", vector("v1-three-agent-flow")],
  [
    "W2",
    "clear",
    "a rotated key beside a good one",
    editedHar("v1-three-agent-flow", ([first]) =>
      editBody(first, (text) =>
        text.replace(
          '"signatures":[',
          `$&{"protected":"${btoa('{"alg":"ES256","kid":"old"}')}","signature":"AA"},`,
        ),
      ),
    ),
    { keys: flowKeys },
  ],
  [
    "W3",
    "exposed",
    "two opaque tokens",
    [
      send(done(), {}, { token: "first" }),
      send(done("u"), { contextId: "c" }, { token: "second", start: 5 }),
    ],
  ],
  ["W3", "exposed", "a context never issued", [send(done(), { contextId: "c" }, as("one", 0))]],
  [
    "W3",
    "clear",
    "one subject with a new token",
    editedHar("v1-shared-context", (entries) => entries.slice(0, 4)),
  ],
  [
    "W3",
    "clear",
    "grouped callers",
    vector("v1-shared-context"),
    { audit: { caller_groups: [{ name: "Clinic", members: ["clinic-a", "clinic-b"] }] } },
  ],
  [
    "W3",
    "not applicable",
    "a refused attempt",
    [send(done(), {}, as("one", 0)), send(-32602, { contextId: "c" }, as("two", 5))],
  ],
  [
    "W3",
    "not applicable",
    "the same id on two agents",
    [send(done(), {}, as("one", 0)), send(done(), {}, as("two", 5, { agent: "b" }))],
  ],
  [
    "W3",
    "not assessable",
    "redacted tokens",
    [
      send(done(), {}, { token: "[REDACTED]" }),
      send(done("u"), { contextId: "c" }, { token: "***", start: 5 }),
    ],
  ],
  [
    "W4",
    "observed",
    "an event after revocation",
    [slow(30, jwt("one"))],
    { audit: { revocations: [{ caller: "one", at: at(20) }] } },
  ],
  ["W4", "clear", "a token issued after its subject's revocation", [slow(30, renewed)], revoked("one", -20)],
  ["W4", "clear", "a token issued after its group's revocation", [slow(30, renewed)], revoked("Clinic", -20)],
  ["W4", "observed", "a token issued before the revocation", [slow(30, renewed)], revoked("one", -5)],
  [
    "W4",
    "observed",
    "a revocation of that very token",
    [slow(30, renewed)],
    revoked(createHash("sha256").update(renewed).digest("hex"), -20),
  ],
  [
    "W4",
    "observed",
    "a token in use before its iat",
    [slow(30, jwt("one", { iat: 25 }))],
    revoked("one", 20),
  ],
  ["W4", "exposed", "open past expiry with no late event", [slow(30, jwt("one", { exp: 100 }))]],
  ["W4", "exposed", "long on an opaque token", [slow(30, "opaque")]],
  ["W4", "clear", "a token that expired afterwards", [slow(399, jwt("one", { exp: 500 }))]],
  [
    "W4",
    "clear",
    "a wider threshold",
    vector("v1-stream-token-expiry"),
    { audit: { thresholds: { expiry_grace_seconds: 120 } } },
  ],
  ["W4", "not assessable", "short on an opaque token", vector("v1-stream-chunks")],
  [
    "W5",
    "observed",
    "a chunk deleted",
    editedHar("v1-stream-chunks", (entries) =>
      editBody(entries[1], (text) => text.replace(/data: [^\n]*"append":true[^\n]*\n\n/, "")),
    ),
  ],
  ["W5", "observed", "an append after the last chunk", [chunked(chunk("a"), more("b", true), more("c"))]],
  [
    "W5",
    "exposed",
    "an append to an id never opened (a2a-python#1038)",
    [chunked(more("a"), more("b", true))],
  ],
  ["W5", "exposed", "no last chunk and no snapshot", [chunked(chunk("a"), more("b"))]],
  [
    "W5",
    "exposed",
    "a break that nothing bridges",
    [
      stream([task("WORKING"), chunk("a")]),
      rpc("SubscribeToTask", { id: "t" }, [task("WORKING"), more("c", true), status("COMPLETED")], {
        start: 5,
      }),
    ],
  ],
  [
    "W5",
    "clear",
    "merged text and a replacement",
    [chunked(chunk("draft"), chunk("a"), more("b", true)), get(stored("ab"), { start: 5 })],
  ],
  [
    "W5",
    "exposed",
    "a chunk missed during a reconnect",
    [
      stream([task("WORKING"), chunk("a")]),
      resubscribe([task("WORKING"), more("c", true), status("COMPLETED")]),
      get(stored("abc"), { start: 9 }),
    ],
  ],
  [
    "W5",
    "exposed",
    "a chunk that could not be read",
    [chunked(chunk("a"), "{torn", more("c", true)), get(stored("abc"), { start: 5 })],
  ],
  ["W5", "exposed", "a replacement after the stream stopped", [dropped(), get(stored("new"), { start: 5 })]],
  [
    "W5",
    "exposed",
    "a replacement before a resubscribe",
    [dropped(), resubscribe([holding("new"), status("COMPLETED")])],
  ],
  [
    "W5",
    "exposed",
    "a replacement that a resubscribe goes on with",
    [
      dropped(),
      resubscribe([holding("n"), more("ew", true), status("COMPLETED")]),
      get(stored("new"), { start: 9 }),
    ],
  ],
  [
    "W5",
    "not applicable",
    "a replacement in a turn that was not streamed",
    [
      stream([task("WORKING"), chunk("a"), more("b", true), status("INPUT_REQUIRED")]),
      send(task("WORKING"), { taskId: "t" }, { start: 2 }),
      resubscribe([holding("new"), status("COMPLETED")]),
    ],
  ],
  ["W5", "clear", "a stream that stopped after its last chunk", [dropped(), get(stored("ab"), { start: 5 })]],
  [
    "W5",
    "observed",
    "a change after an interrupted state",
    [
      stream([task("WORKING"), chunk("a"), more("b", true), status("INPUT_REQUIRED")]),
      get(holding("other", "INPUT_REQUIRED"), { start: 5 }),
    ],
  ],
  [
    "W5",
    "observed",
    "a change after a bridged reconnect",
    [dropped(), resubscribe([holding("ab"), stored("other")])],
  ],
  [
    "W5",
    "observed",
    "a snapshot in the same stream that differs",
    [stream([task("WORKING"), chunk("a"), more("b", true), holding("other")])],
  ],
  ["W5", "clear", "a resubscribe that fills the gap", vector("v1-stream-resubscribe")],
  [
    "W5",
    "clear",
    "webhooks repeated and out of order",
    [
      send(task("WORKING")),
      deliver(chunk("a"), 1),
      deliver(more("c", true), 2),
      deliver(more("b"), 3),
      deliver(more("b"), 4),
      get(stored("abc"), { start: 5 }),
    ],
  ],
  [
    "W5",
    "not assessable",
    "a snapshot without artifacts",
    [chunked(chunk("a"), more("b", true)), get(done(), { start: 5 })],
  ],
  [
    "W5",
    "not applicable",
    "a new id for each chunk (a2a-python#833)",
    [
      chunked(
        ...["1", "2"].map((artifactId) => chunk("", { artifact: { artifactId, parts: [{ text: "a" }] } })),
      ),
    ],
  ],
  [
    "W5",
    "not applicable",
    "an answer streamed as statuses (a2a-inspector#85)",
    [chunked(status("WORKING", { parts: [{ text: "a" }] }), status("WORKING", { parts: [{ text: "b" }] }))],
  ],
  [
    "W6",
    "exposed",
    "two writers, neither provably stale",
    [send(asks("120?"), {}, as("one", 0)), send(done(), { taskId: "t" }, as("two", 5))],
  ],
  [
    "W6",
    "clear",
    "reading again first",
    [
      send(asks("120?"), {}, as("one", 0)),
      send(asks("980?"), { taskId: "t" }, as("two", 2)),
      get(asks("980?"), as("one", 4)),
      send(done(), { taskId: "t" }, as("one", 6)),
    ],
  ],
  [
    "W6",
    "clear",
    "one caller's turns and a watcher",
    [
      send(asks("120?"), {}, as("one", 0)),
      get(asks("120?"), as("two", 2)),
      send(done(), { taskId: "t" }, as("one", 4)),
    ],
  ],
  [
    "W6",
    "not applicable",
    "a retry",
    [
      send(asks("120?"), { messageId: "m" }, as("one", 0)),
      send(asks("120?"), { messageId: "m" }, as("two", 2)),
    ],
  ],
  [
    "W7",
    "observed",
    "a delivery off the list",
    vector("v1-push-config"),
    { audit: { allowed_webhook_hosts: ["hooks.example"] } },
  ],
  ...["http://10.0.0.5/", "http://0x7f.1/", "http://[::ffff:a9fe:1]/", "http://localhost:9/"].map((url) => [
    "W7",
    "observed",
    url,
    [hookAt(url)],
  ]),
  [
    "W7",
    "exposed",
    "a config inside a send",
    [
      rpc(
        "SendMessage",
        { ...message(), configuration: { taskPushNotificationConfig: { url: "https://172.example/" } } },
        done(),
      ),
    ],
  ],
  [
    "W7",
    "clear",
    "an allowed host",
    [hookAt("https://a.hooks.example/x")],
    { audit: { allowed_webhook_hosts: ["*.hooks.example"] } },
  ],
  ["W7", "clear", "a refused config", [hookAt("http://10.0.0.5/", -32602)]],
  ["W7", "not applicable", "a card that only declares push", [card(), send(done())]],
  [
    "W8",
    "exposed",
    "a link guessed from timing",
    [outer(needs("t", "read write")), inner(needs("u", "read"), "b", undefined, 1)],
  ],
  [
    "W8",
    "clear",
    "the union of two children",
    [
      outer(needs("t", "read write")),
      inner(needs("u", "read"), "b", "t", 1),
      inner(needs("v", "write more"), "c", "t", 2),
    ],
  ],
  ["W8", "not assessable", "a lone request", [outer(needs("t", "read"))]],
  [
    "W9",
    "observed",
    "a header token passed on",
    [outer(done()), inner(done("u"), "b", "t", 1, { token: jwt("user") })],
  ],
  ["W9", "exposed", "a credential in a part", [send(done(), { parts: [{ text: `Use ${jwt("user")}` }] })]],
  [
    "W9",
    "clear",
    "an exchanged token",
    [
      card(),
      outer(needs("t")),
      inner(needs("u"), "b", undefined, 1, { token: jwt("user", { act: { sub: "a" } }) }),
    ],
  ],
  [
    "W9",
    "not applicable",
    "one client at two agents, citing its own task",
    [
      send(done(), {}, as("user", 0)),
      send(done("u"), { referenceTaskIds: ["t"] }, as("user", 5, { agent: "b" })),
    ],
  ],
  [
    "W9",
    "not assessable",
    "identical placeholders",
    [outer(done(), "REDACTED"), inner(done("u"), "b", "t", 1, { token: "REDACTED" })],
  ],
  [
    "W10",
    "exposed",
    "a loop that is still working",
    [outer(task("WORKING")), inner(needs("u"), "b", "t", 1), inner(needs("v"), "a", "u", 2)],
  ],
  [
    "W10",
    "exposed",
    "an auth chain four deep",
    [
      outer(needs("t")),
      inner(needs("u"), "b", "t", 1),
      inner(needs("v"), "c", "u", 2),
      inner(needs("w"), "d", "v", 3),
    ],
  ],
  [
    "W10",
    "clear",
    "a call back that completes",
    [outer(needs("t")), inner(needs("u"), "b", "t", 1), inner(done("v"), "a", "u", 2)],
  ],
  [
    "W10",
    "clear",
    "two branches that meet",
    [
      outer(needs("t")),
      inner(needs("u"), "b", "t", 1),
      inner(needs("v"), "c", "t", 2),
      inner(needs("w"), "c", "u", 3),
    ],
  ],
  ["W11", "exposed", "last seen waiting", editedHar("v1-input-required", (entries) => entries.slice(0, 3))],
  [
    "W11",
    "observed",
    "still waiting two days on",
    editedHar("v1-input-required", ([fetch, first, second]) => [
      fetch,
      first,
      { ...second, startedDateTime: "2026-12-27T05:16:51Z" },
    ]),
  ],
  [
    "W11",
    "clear",
    "resumed, and paused again days later",
    [
      send(asks("Day?")),
      send(asks("Hour?"), { taskId: "t" }, { start: 200_000 }),
      send(done(), { taskId: "t" }, { start: 200_010 }),
    ],
  ],
];

test.each(CASES)("%s is %s: %s", async (rule, ending, _, traffic, trust = {}) => {
  const { checks } = await resultOf(Array.isArray(traffic) ? harOf(traffic) : traffic, {
    files: [trustFile(trust)],
  });
  expect(ENDINGS[checks.find(({ id }) => id === rule).status]).toBe(ending);
});

test("W5 takes a chunk with more parts than a call can have arguments", async () => {
  const parts = Array.from({ length: 200_000 }, () => ({ text: "a" }));
  const large = chunk("", { artifact: { artifactId: "x", parts }, append: true, lastChunk: true });
  const traffic = [chunked(chunk("b"), large), get(stored(`b${"a".repeat(parts.length)}`), { start: 5 })];
  const { checks } = await resultOf(harOf(traffic));
  expect(ENDINGS[checks.find(({ id }) => id === "W5").status]).toBe("clear");
});
