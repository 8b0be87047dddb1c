import { expect, test } from "vitest";
import { ownFile, verifyOne } from "../../../../fixtures/task-evidence/harness.ts";
import { plainTask, produce, sha } from "../../../../fixtures/task-producer.ts";

const vector = (name, trust) => verifyOne(ownFile(`generated/${name}.json`), trust);
const elementsOf = ({ nodes, edges }) => [...nodes, ...edges];
const graphsOf = (details) => [details.graph(), ...details.detailViews().flatMap(({ graph }) => graph ?? [])];
const keysWhere = (details, matches) =>
  elementsOf(details.graph())
    .filter(matches)
    .map(({ key }) => key);
const leaves = (fields) => fields.flatMap((field) => (field.children ? leaves(field.children) : [field]));
const covered = (details, key) =>
  leaves(details.inspect(key).sections[0]?.fields ?? [])
    .filter(({ coverage }) => coverage === "signature")
    .map(({ path }) => path.join("."));

test.each(JSON.parse(ownFile("expected.json")).cases)(
  "$name: all that is drawn or named opens, with the bytes of each hash",
  ({ name }) => {
    const details = vector(name);
    const drawn = graphsOf(details)
      .flatMap(elementsOf)
      .map(({ key }) => key);
    const listed = details
      .detailViews()
      .flatMap(({ rows, steps }) => rows ?? steps ?? [])
      .flatMap(({ key }) => key ?? []);
    expect(new Set(drawn).size).toBe(drawn.length);
    for (const { nodes, edges } of graphsOf(details)) {
      expect(nodes.filter(({ title }) => title.length > 20)).toEqual([]);
      expect(drawn).toEqual(expect.arrayContaining(edges.flatMap(({ from, to }) => [from, to])));
    }
    for (const { nodes, edges } of [...details.findings.values()].flat())
      expect(drawn).toEqual(expect.arrayContaining([...nodes, ...edges]));
    for (const key of [...drawn, ...listed]) {
      for (const { id, recorded, recomputed } of details.inspect(key).hashes) {
        expect(sha(details.preimage(key, id).bytes)).toBe(recomputed);
        if (name.startsWith("ok-")) expect(recorded ?? recomputed).toBe(recomputed);
      }
    }
    expect(details.inspect("constructor")).toBeUndefined();
  },
);

test.each([
  ["ok-multi-turn", []],
  ["payload-swapped", ["evidence-id>capsule"]],
  ["envelope-signature", ["envelope", "capsule>envelope"]],
  ["inclusion-path", ["leaf", "leaf>checkpoint"]],
  ["consistency-path", ["prior", "prior>checkpoint"]],
  ["receipt-wrong-key", ["stamp:0", "checkpoint>stamp:0"]],
  ["artifact-edited", ["content:5", "task>payload"]],
])("%s marks %j", (name, keys) =>
  expect(keysWhere(vector(name), ({ mark }) => mark === "failure")).toEqual(keys),
);

test("what is absent is a ghost, and what no key confirms does not look sound", () => {
  expect(keysWhere(vector("ok-signed-only"), ({ ghost }) => ghost)).toEqual([
    "stamp:0",
    "checkpoint>stamp:0",
  ]);
  expect(keysWhere(vector("ok-multi-turn", { keys: [] }), ({ mark }) => mark === "notice")).toEqual([
    "signer",
    "checkpoint",
    "stamp:0",
  ]);
});

test("only what a trusted key signed is marked as covered", () => {
  const sound = vector("ok-multi-turn");
  expect(covered(sound, "task")).toEqual(["contextId", "id", "status.state"]);
  expect(covered(sound, "content:0")).toEqual(["messageId", "parts.0.text", "role"]);
  expect(covered(sound, "checkpoint")).toHaveLength(9);
  expect(covered(sound, "capsule")).toContain("operator");
  expect(["request", "manifest", "prior", "leaf"].flatMap((key) => covered(sound, key))).toEqual([]);
  const untrusted = vector("ok-multi-turn", { keys: [] });
  expect([...keysWhere(untrusted, Boolean), "content:0"].flatMap((key) => covered(untrusted, key))).toEqual(
    [],
  );
  expect(covered(vector("payload-swapped"), "payload")).toEqual([]);
  expect(covered(vector("artifact-edited"), "content:5")).toEqual([]);
});

test("a Task and a payload that were edited together are not covered by the manifest's sealed copy", () => {
  const { final, bundle } = produce();
  final.artifacts[0].parts[0].text = "x";
  bundle.taskEvidencePayload.nonEvidenceArtifacts[0].contentCommitment = sha("x");
  const details = verifyOne(final);
  expect(["payload", "task", "content:3"].flatMap((key) => covered(details, key))).toEqual([]);
  expect(details.detailViews()[2].steps.filter(({ tone }) => tone === "good")).toEqual([]);
  expect(details.result.summary).toMatch(/^The payload does not hash/);
});

test("Message text is in the inspector only, and credentials are masked there", () => {
  const task = plainTask();
  task.history[2].parts[0].text = "Confidential. Bearer abc.123456789";
  const details = verifyOne(produce({}, task).wrapper);
  expect(JSON.stringify([details.result, details.detailViews(), details.graph()])).not.toMatch(
    "Confidential",
  );
  expect(JSON.stringify(details.inspect("content:2"))).toMatch("Confidential. Bearer ••");
  expect(details.preimage("content:2", "commitment").holdsCredentials).toBe(true);
});

test("the level is good only when the reviewer's keys bear it out", () => {
  const level = (details) => details.detailViews()[1].rows.find(({ cells }) => cells[0] === "Level").tone;
  const allDetails = [
    vector("ok-multi-turn"),
    vector("ok-multi-turn", { keys: [] }),
    vector("inclusion-path"),
    vector("below-minimum"),
  ];
  expect(allDetails.map(level)).toEqual(["good", "open", "open", "bad"]);
});
