import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { zipFile } from "../../fixtures/archives.ts";
import {
  fixture,
  fixturePath,
  jsonFile,
  parseKeepingFloats,
  textFile,
  textOf,
} from "../../fixtures/cases.ts";
import { sealed } from "../../fixtures/judge.ts";
import { confirmedBy, NO_DISSENT, partyKey } from "../../fixtures/parties.ts";
import { readConfirmation } from "../core/anchors/confirmation.ts";
import { checkPart, confirm, seal } from "../index.ts";
import { parseJson } from "../json/read.ts";

const LAB = "Example Lab";
const vector = (name) => fixture(`custody/${name}`);
const bundleOf = (name) => vector(`${name}/delivery/bundle.json`);
const ids = (records) => records.map(({ eventId }) => eventId);

/** The vectors list hashes in the order of the file, and we in the order of the tree. */
function expectVector(signed, name) {
  const { confirmation } = readConfirmation(parseJson(vector(name).bytes));
  const [ours, theirs] = [signed, confirmation].map((one) => ({
    ...one,
    confirmed: one.confirmed.toSorted(),
  }));
  expect(ours).toEqual(theirs);
}

describe("the vectors", () => {
  test.each([
    ["sound", "without-notice", "own"],
    ["sound", "with-notice", "omitted"],
    ["invented", "without-notice", "own"],
    ["alias", "without-notice", "own"],
  ])("%s with the log %s gives %s.json", async (name, log, expected) => {
    const { signed } = await confirmedBy(LAB, vector(`${log}.jsonl`), bundleOf(name));
    expectVector(signed, `${name}/${expected}.json`);
  });

  test("a notice from after the last sealed event is later", async () => {
    expect(
      (await confirmedBy(LAB, vector("with-late-notice.jsonl"), bundleOf("sound"))).signed,
    ).toMatchObject({
      ...NO_DISSENT,
      later: [{ eventId: "notice-1", eventType: "correction_notice" }],
    });
  });

  test("an event of a later edition is confirmed, whatever root it extends", async () => {
    const { events } = parseKeepingFloats(bundleOf("edition-2"));
    const { extends_root, ...note } = events.find(({ event_id }) => event_id === "credit-note");
    const line = JSON.stringify({ ...note, event_hash: undefined });
    const log = textFile("log.jsonl", `${textOf(vector("without-notice.jsonl"))}${line}\n`);
    expectVector((await confirmedBy(LAB, log, bundleOf("edition-2"))).signed, "edition-2/own.json");
  });

  test("a name that only resembles the party's is not its own, and is shown to it", async () => {
    const { otherParties } = await confirmedBy(LAB, vector("without-notice.jsonl"), bundleOf("alias"));
    expect(otherParties).toContainEqual({ name: "Example Lab Ltd", caseIds: ["LAB-2026-0001"] });
  });

  test("the check of one's own part finds the invented notice, by the name that the log states", async () => {
    const trust = { files: [vector("invented/manifest.json"), vector("profile.json")] };
    expect(await checkPart([vector("without-notice.jsonl")], bundleOf("invented"), trust)).toMatchObject({
      decision: "REJECTED",
      party: LAB,
      problems: [expect.stringMatching(/“notice-1”.*is sealed in your name, and is not in your records/)],
    });
  });
});

test.each(readdirSync(fixturePath("field/logs")))(
  "both ends of %s confirm all that they recorded",
  async (name) => {
    const logs = readdirSync(fixturePath(`field/logs/${name}`)).map((log) =>
      fixture(`field/logs/${name}/${log}`),
    );
    const { bundle } = await sealed(logs);
    const { events } = JSON.parse(textOf(bundle));
    for (const [index, party] of ["Caller", "LabAgent Org"].entries()) {
      const recorded = events.filter(({ event_id }) =>
        textOf(logs[index]).includes(`"event_id": "${event_id}"`),
      );
      expect(recorded).not.toEqual([]);
      expect((await confirmedBy(party, logs[index], bundle)).signed).toMatchObject({
        ...NO_DISSENT,
        confirmed: recorded.map(({ event_hash }) => event_hash),
      });
    }
  },
);

const at = (hour) => `2026-05-01T${hour}:00:00Z`;
const log = (records, name = "log.jsonl") =>
  textFile(name, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
const event = (event_id, more = {}) => ({ event_id, case_id: "c", event_type: "note", ...more });
const exchange = (id, provider, amount = 5) => ({
  derived_evidence_event_id: id,
  agent_card: { name: "Agent", provider: provider && { organization: provider } },
  a2a_task_response: {
    id: `task-${id}`,
    status: { state: "TASK_STATE_COMPLETED", timestamp: at(11) },
    artifacts: [{ artifactId: "a", parts: [{ data: { amount } }] }],
  },
});

/** The payer's order, and the lab's note, its answer to a call and its own call to the payer. */
function honest() {
  return {
    order: event("order", { organization: "Payer", timestamp: at(10) }),
    note: event("note", { organization: LAB, payload: { amount: 5 }, timestamp: at(11) }),
    call: event("call", { organization: LAB }),
    answer: exchange("call", LAB),
    query: event("query"),
    reply: exchange("query", undefined),
  };
}

/** The lab's confirmation, when the sealer's records and the lab's are each edited. */
async function after(bySealer, byLab = (_) => {}) {
  const [theirs, own] = [honest(), { ...honest(), order: undefined }];
  bySealer(theirs);
  byLab(own);
  const [sealerLog, ownLog] = [theirs, own].map((records) => log(Object.values(records).filter(Boolean)));
  const { bundle } = await sealed(sealerLog);
  const answer = await confirmedBy(LAB, ownLog, bundle);
  const { events } = JSON.parse(textOf(bundle));
  const named = (hashes) =>
    events.filter((one) => hashes.includes(one.event_hash)).map((one) => one.event_id);
  const { confirmed, disowned, omitted, later } = answer.signed;
  expect([answer.disowned, answer.omitted, answer.later].map(ids)).toEqual([
    named(disowned),
    ids(omitted),
    ids(later),
  ]);
  const lists = {
    disowned: named(disowned),
    omitted: ids(omitted),
    later: ids(later),
    unconfirmed: ids(answer.unconfirmed),
  };
  for (const id of Object.values(lists).flat()) expect(named(confirmed)).not.toContain(id);
  return {
    confirmed: named(confirmed),
    listed: Object.entries(lists)
      .flatMap(([list, all]) => all.map((id) => `${list} ${id}`))
      .join(", "),
    warnings: answer.warnings.join(),
  };
}

const set = Object.assign;
const working = ({ answer }) => set(answer.a2a_task_response, { status: { state: "TASK_STATE_WORKING" } });
const PDF = { name: "a.pdf", sha256: "0".repeat(64) };

test.each([
  ["invents a note", (r) => set(r, { x: event("x", { organization: LAB }) }), "disowned x"],
  [
    "hides a character in the name",
    (r) => set(r, { x: event("x", { organization: "Exam\u200bple Lab " }) }),
    "disowned x",
  ],
  [
    "names the party on the card alone",
    (r) => set(r, { x: event("x"), y: exchange("x", LAB) }),
    "disowned x",
  ],
  [
    "names it on the card, beside its own name",
    (r) => set(r, { x: event("x", { organization: "Payer" }), y: exchange("x", LAB) }),
    "disowned x",
  ],
  ["changes an amount in a note", (r) => set(r.note.payload, { amount: 6 }), "disowned note"],
  ["adds a member to a note", (r) => set(r.note, { approved: true }), "disowned note"],
  ["gives the note to another party", (r) => set(r.note, { organization: "Payer" }), "disowned note"],
  ["takes the name off a call", (r) => set(r.call, { organization: undefined }), "disowned call"],
  ["changes a link", (r) => set(r.call, { predecessor_event_ids: ["order"] }), "disowned call"],
  ["changes an amount in an answer", (r) => set(r, { answer: exchange("call", LAB, 6) }), "disowned call"],
  [
    "changes an answer that the party received",
    (r) => set(r, { reply: exchange("query", undefined, 6) }),
    "disowned query",
  ],
  ["changes the card's provider", (r) => set(r, { answer: exchange("call", "Payer") }), "disowned call"],
  ["drops an exchange", (r) => set(r, { answer: undefined }), "disowned call"],
  ["binds a note to an exchange", (r) => set(r, { y: exchange("note", "Payer") }), "disowned note"],
  ["leaves out a note", (r) => set(r, { note: undefined }), "omitted note"],
  ["leaves out a call", (r) => set(r, { call: undefined, answer: undefined }), "omitted call"],
  ["renames a note", (r) => set(r.note, { event_id: "x" }), "disowned x, omitted note"],
  ["seals a task before its end", working, "later call"],
  [
    "does so with another result",
    (r) => working(set(r, { answer: exchange("call", LAB, 6) })),
    "disowned call",
  ],
  [
    "adds a payload to a call",
    (r) => set(r.call, { payload: { amount: 5, approved: true } }),
    "unconfirmed call",
  ],
  ["commits a note to a file", (r) => set(r.note, { document_commitments: [PDF] }), "unconfirmed note"],
  [
    "puts its own answer in the caller's name",
    (r) => set(r.query, { organization: LAB }),
    "unconfirmed query",
  ],
  ["does so on the card", (r) => set(r, { reply: exchange("query", LAB) }), "unconfirmed query"],
])("a sealer that %s", async (_, edit, listed) => {
  expect((await after(edit)).listed).toBe(listed);
});

test.each([
  ["nothing differs", () => {}, ""],
  ["sealing adds a salt", (r) => set(r.note, { salt: "0".repeat(32) }), ""],
  ["the other end names itself", (r) => set(r.query, { organization: "Payer" }), "“organization”"],
  ["the other end dates a call", (r) => set(r.call, { timestamp: at(11) }), "“timestamp”"],
  [
    "the other end repeats the answer as a payload",
    (r) => set(r.call, { payload: { amount: 5 } }),
    "“payload”",
  ],
])("all is confirmed when %s", async (_, edit, warning) => {
  expect(await after(edit)).toEqual({
    confirmed: ["call", "note", "query"],
    listed: "",
    warnings: warning && expect.stringContaining(warning),
  });
});

test.each([
  ["an unfinished copy", working, "unconfirmed call"],
  [
    "a Task without its Artifact",
    (r) => set(r.answer.a2a_task_response, { artifacts: undefined }),
    "unconfirmed call",
  ],
  [
    "a call's line without its exchange",
    (r) => set(r, { answer: undefined, call: { ...r.call, a2a_task_id: "task-call" } }),
    "unconfirmed call",
  ],
  ["another file for the note", (r) => set(r.note, { document_commitments: [PDF] }), "disowned note"],
  ["a note after the last sealed event", (r) => set(r, { x: event("x", { timestamp: at(12) }) }), "later x"],
  ["a note as late as the last", (r) => set(r, { x: event("x", { timestamp: at(11) }) }), "omitted x"],
  ["a note without a date", (r) => set(r, { x: event("x") }), "omitted x"],
  ["no line of a call to the party", (r) => set(r, { call: undefined, answer: undefined }), "disowned call"],
  [
    "nothing of the case",
    (r) => [r.note, r.call, r.query].map((line) => set(line, { case_id: "d" })),
    "disowned note, unconfirmed call",
  ],
])("a log that holds %s", async (_, edit, listed) => {
  expect((await after(() => {}, edit)).listed).toBe(listed);
});

describe("a quarter", () => {
  const key = partyKey(LAB);
  const ofCase = (case_id, more = {}) => [
    event("call", { case_id, organization: LAB, ...more }),
    set(exchange("call", LAB), { a2a_task_response: { ...exchange("call").a2a_task_response, id: case_id } }),
  ];
  const bundlesOf = async (...cases) =>
    (await seal(cases.map((records, index) => log(records, `${index}.jsonl`)))).map(({ caseId, bundle }) => ({
      name: `${caseId}/bundle.json`,
      bytes: bundle,
    }));

  test("is one run over an archive, though its cases share their event ids", async () => {
    const own = ["a", "b", "unsealed"].map((id) => ofCase(id, { a2a_task_id: id }));
    const bundles = await bundlesOf(own[0], own[1], [
      event("e", { case_id: "theirs", organization: "Payer" }),
    ]);
    const zip = zipFile("q.zip", [...bundles, { ...vector("sound/own.json"), name: "a/other.json" }]);
    const clean = { ...NO_DISSENT, confirmed: 1, unconfirmed: [] };
    expect(await confirm([log(own.flat())], [zip], key)).toMatchObject({
      cases: [
        { caseId: "a", ...clean },
        { caseId: "b", ...clean },
      ],
      neverSealed: ["unsealed"],
      unconcerned: ["theirs"],
      errors: [],
    });
    expect((await confirm([log(own.flat())], [zip], key, { everyCase: true })).cases).toHaveLength(3);
  });

  test("an exchange that might be of either case confirms neither, and accuses nobody", async () => {
    const own = [ofCase("a"), ofCase("b")];
    const { cases, warnings } = await confirm([log(own.flat())], await bundlesOf(...own), key);
    const open = { ...NO_DISSENT, confirmed: 0, unconfirmed: [{ eventId: "call" }] };
    expect(cases).toMatchObject([open, open]);
    expect(warnings).toEqual([expect.stringContaining("The case of 2 records cannot be told")]);
  });

  test.each([
    ["content", (bundle) => set(bundle.events[0], { actor: "x" })],
    ["links", (bundle) => set(bundle.events[0], { predecessor_edge_hashes: ["0".repeat(64)] })],
    ["exchange", (bundle) => set(bundle.a2a_exchanges[0], { agent: "x" })],
    ["exchange", (bundle) => set(bundle, { a2a_exchanges: [] })],
    ["root", (bundle) => set(bundle, { case_merkle_root: "0".repeat(64) })],
  ])("a bundle with a wrong hash of its %s is not signed, and stops no other", async (what, edit) => {
    const own = ["a", "b"].map((id) => ofCase(id, { a2a_task_id: id }));
    const [a, b] = await bundlesOf(...own);
    const damaged = JSON.parse(textOf(a));
    edit(damaged);
    expect(await confirm([log(own.flat())], [jsonFile(a.name, damaged), b], key)).toMatchObject({
      cases: [{ caseId: "b" }],
      neverSealed: [],
      errors: [{ input: a.name, message: expect.stringMatching(`^Nothing was signed.* the ${what} `) }],
    });
  });
});

test("a profile is needed only if it renames fields", async () => {
  const profile = jsonFile("profile.json", {
    ...JSON.parse(textOf(vector("profile.json"))),
    fields: { event_id: "id" },
  });
  const own = log([{ ...event(undefined, { organization: LAB }), id: "e" }]);
  const { bundle } = await sealed(own, { profile });
  expect((await confirm([own], [bundle], partyKey(LAB))).errors[0].message).toContain("give that profile");
  expect((await confirm([own], [bundle], partyKey(LAB), { profile })).cases).toMatchObject([
    { confirmed: 1 },
  ]);
});

test("a wrong key or log is refused", async () => {
  const [own, bundle] = [vector("without-notice.jsonl"), bundleOf("sound")];
  await expect(confirm([bundle], [bundle], partyKey(LAB))).rejects.toThrow("It would confirm itself");
  await expect(confirm([own], [own], partyKey(LAB))).rejects.toThrow("no sealed bundle");
  await expect(confirm([own], [bundle], vector("parties.json"))).rejects.toThrow("holds public keys");
  await expect(confirm([own], [bundle], vector("profile.json"))).rejects.toThrow("not a private");
  await expect(confirm([own], [bundle], partyKey(undefined))).rejects.toThrow("names no party");
  await expect(confirm([own], [bundle], partyKey(LAB), { party: "Other" })).rejects.toThrow("not of “Other”");
});
