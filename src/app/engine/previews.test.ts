import { expect, test, vi } from "vitest";
import { zipFile } from "../../../fixtures/archives.ts";
import { textFile } from "../../../fixtures/cases.ts";
import { dispute, disputes } from "../../../fixtures/disputes.ts";
import { inputsOf } from "../../../fixtures/judge.ts";
import { labCase, labProfile, labRulebook } from "../../../fixtures/lab-cases.ts";
import { withoutMisfits } from "../../verify/ids.ts";
import { Workspace } from "../../verify/workspace.ts";
import { OpenResults } from "./open-results.ts";
import { firstCases, moreOfFact, previewGraph, previewStatement } from "./queries/index.ts";

/** A run that has read `files`, and waits for one more until `finish` is called. */
async function heldRun(files, trust) {
  const inputs = inputsOf([...files, textFile("last.txt", "Dear reviewer,")], trust);
  const last = inputs.evidence.at(-1);
  let release = () => undefined;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  // A large file is not asked for ahead of its turn.
  const read = vi.fn(() => released.then(last.read));
  const evidence = inputs.evidence.with(-1, { ...last, size: 2_000_000, read });
  const open = new OpenResults();
  const run = open.evaluate(new Workspace(), { ...inputs, evidence }, () => undefined);
  await vi.waitFor(() => expect(read).toHaveBeenCalled(), { timeout: 20_000, interval: 5 });
  const finish = () => {
    release();
    return run;
  };
  return { open, finish };
}

test.each(Object.entries(disputes))(
  "%s has a preview that says nothing for or against it, and changes no result",
  async (name, expected) => {
    const { files, manifest, profile, rulebook } = dispute(name);
    const { open, finish } = await heldRun(files, [manifest, profile, rulebook]);
    const [{ id, events }] = firstCases(open);
    const { graph } = await previewGraph(open, id, []);
    expect(graph.nodes.reduce((sum, { size }) => sum + size, 0)).toBe(events);
    for (const element of [...graph.nodes, ...graph.edges])
      expect(element).toMatchObject({ mark: "none", ghost: false, tags: [] });
    expect(JSON.stringify(await previewStatement(open, id, undefined))).not.toMatch(
      /"coverage":"(?!none)|"mark":/,
    );

    const { decision, reason_codes } = expected;
    const { results } = (await finish()).report;
    expect(results).toMatchObject([{ decision, reason_codes }]);
    expect(withoutMisfits(results[0].id)).toBe(id);
    expect(firstCases(open)).toEqual([]);
  },
);

test("the first fifteen cases in an archive are listed, and copies of one only once", async () => {
  const cases = await Promise.all(Array.from({ length: 16 }, (_, index) => labCase(index + 1)));
  const files = cases.flatMap((one) => one.files);
  const { open, finish } = await heldRun(
    [zipFile("queue.zip", [{ ...files[0], name: "A copy.json" }, ...files])],
    [],
  );
  expect(firstCases(open).map(({ caseId }) => caseId)).toEqual(
    cases.slice(0, 15).map(({ caseId }) => caseId),
  );
  await finish();
});

test("a preview has the rulebook's labels, and shows the rest of a long list", async () => {
  const { files } = await labCase(1, { moreTests: 60 });
  const { open, finish } = await heldRun(files, [labProfile, labRulebook]);
  const [{ id }] = firstCases(open);
  const { key, contents } = await previewStatement(open, id, undefined);
  const lines = contents[0].fact.children.find(({ label }) => label === "Lines");
  expect(lines.children[0].children.map(({ label }) => label)).toEqual(["Test code", "Amount"]);
  expect(lines.more).toBe(15);
  expect((await moreOfFact(open, id, key, 0, lines.path, 500)).children).toHaveLength(65);
  await finish();
});

test("a preview says when the case's profile has not been given", async () => {
  const { open, finish } = await heldRun((await labCase(1)).files, []);
  const { problem } = await previewGraph(open, firstCases(open)[0].id, []);
  expect(problem).toMatch(/commits to a profile .* add it under Trust/);
  await finish();
});
