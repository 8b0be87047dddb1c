import { describe, expect, onTestFinished, test } from "vitest";
import { fixture, fixturePath, textOf, wordsOf } from "../../fixtures/cases.ts";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { sourcesAt } from "../cli/files.ts";
import { TRUST_FLAGS, trustFrom } from "../cli/trust-flags.ts";
import { parseCommandLine } from "../cli/usage.ts";
import { caseProgram } from "../evidence/case/index.ts";
import { htmlReport } from "../export/html-report.ts";
import { queueCsv } from "../export/queue-csv.ts";
import { lettersText } from "../export/request.ts";
import { printableJson } from "../json/printable.ts";
import { nodeHasher } from "../node/hasher.ts";
import { jsonReportParts } from "../report/json-report.ts";
import { replayOf } from "../review/replay.ts";
import { evidenceIn } from "./open/release.ts";
import { inputsFor } from "./request.ts";
import { Workspace } from "./workspace.ts";

const names = Object.keys(disputes).filter((name) => name.startsWith("lab/"));

function labQueue() {
  const all = names.map(dispute);
  const files = all.flatMap(({ files }, index) =>
    files.map((file) => ({ ...file, name: `${index}/${file.name}` })),
  );
  return inputsFor(files, {
    files: [...all.map(({ manifest }) => manifest), all[0].profile, all[0].rulebook],
  });
}

async function exportsOf(inputs) {
  const evaluation = await new Workspace().evaluate(inputs);
  const { report, trust } = evaluation;
  const allDetails = [...evaluation.allDetails.values()];
  const { reviewer } = replayOf(evaluation, inputs);
  return {
    report,
    json: [...jsonReportParts(report)].join(""),
    html: htmlReport(report, allDetails, { reviewer }),
    withValues: htmlReport(report, allDetails, { reviewer, withPayloads: true, annex: false }),
    csv: queueCsv(report, allDetails, reviewer, trust.roots),
    letters: lettersText(allDetails),
  };
}

test("a run that lets go of every file and model exports what a whole one does", async () => {
  const whole = await exportsOf(labQueue());
  expect(whole.report.results.filter(({ kind }) => kind === "case")).toHaveLength(names.length);
  expect(whole.json).toBe(printableJson(whole.report));
  expect(await exportsOf({ ...labQueue(), isLean: true, keptBytes: 0 })).toEqual(whole);
});

/** Threads as far as the run can tell: everything that passes between them is copied. */
function threadsInThisOne(answers = []) {
  return async function* (setup, tasks) {
    const answerTo = caseProgram(evidenceIn, nodeHasher)(structuredClone(setup));
    for (const { task, lookUps } of tasks) {
      const copying = Object.entries(lookUps).map(([name, lookUp]) => [
        name,
        (...args) => structuredClone(lookUp(...structuredClone(args))),
      ]);
      answers.push(structuredClone(answerTo(structuredClone(task), Object.fromEntries(copying))));
      yield answers.at(-1);
    }
  };
}

/** Returns how many cases the threads decided. */
async function expectSameInThreads(inputs) {
  const answers = [];
  const lean = { ...inputs, isLean: true, keptBytes: 0, threads: threadsInThisOne(answers) };
  expect(await exportsOf(lean)).toEqual(await exportsOf(inputs));
  return answers.filter(Boolean).length;
}

describe("other threads decide as the run's own does", () => {
  test("the lab's disputes, with values that two cases share", async () => {
    expect(await expectSameInThreads(labQueue())).toBe(names.length);
  });

  test("copies of one case, each with its own documents", async () => {
    const { files, manifest, profile, rulebook } = dispute("lab/clean");
    const [bundle, invoice] = files;
    const evidence = [
      ...["a", "b"].flatMap((folder) => files.map((file) => ({ ...file, name: `${folder}/${file.name}` }))),
      { ...bundle, name: "c/bundle.json" },
      { name: "c/invoice.pdf", bytes: invoice.bytes.slice(0, -1) },
    ];
    expect(await expectSameInThreads(inputsFor(evidence, { files: [manifest, rulebook], profile }))).toBe(3);
  });

  test("a case whose profile is not at hand is left to the run, which names the cause", async () => {
    const { files, manifest } = dispute("lab/clean");
    expect(await expectSameInThreads(inputsFor(files, { files: [manifest] }))).toBe(0);
  });

  // The other runs have reference tables, a party's log, or editions.
  test.each([
    ["rules", 10],
    ["custody", 23],
  ])("the %s vectors", async (folder, inThreads) => {
    const before = process.cwd();
    process.chdir(fixturePath(folder));
    onTestFinished(() => process.chdir(before));
    let decided = 0;
    for (const run of Object.values(JSON.parse(textOf(fixture(`${folder}/runs.json`))))) {
      const { values, positionals } = parseCommandLine(wordsOf(run.arguments), TRUST_FLAGS);
      decided += await expectSameInThreads(inputsFor(sourcesAt(positionals), trustFrom(values)));
    }
    expect(decided).toBe(inThreads);
  });
});

test.each([undefined, threadsInThisOne()])(
  "a file that changes between two readings gets no decision",
  async (threads) => {
    const { evidence, ...inputs } = labQueue();
    const swapped = evidence.map((file) => ({
      ...file,
      readAgain: () => dispute("lab/clean").files[0].bytes,
    }));
    await expect(
      exportsOf({ ...inputs, evidence: swapped, isLean: true, keptBytes: 0, threads }),
    ).rejects.toThrow("The file changed while it was being verified");
  },
);

test("past the limit, small files are read again, and a large one that came before it is not", async () => {
  const { files, manifest, profile } = dispute("lab/clean");
  const large = { name: "large.json", bytes: Buffer.concat([files[0].bytes, Buffer.alloc(3 << 20, " ")]) };
  const [before, after] = ["lab/denied", "lab/expired"].map((name) => dispute(name).files[0]);
  const readAgain = new Set();
  const sources = [before, large, after].map(({ name, bytes }) => ({
    name,
    size: bytes.length,
    read: async () => bytes,
    readAgain: () => readAgain.add(name) && bytes,
  }));
  const inputs = inputsFor(sources, { files: [manifest, profile] });
  await new Workspace().evaluate({ ...inputs, audit: "none", isLean: true, keptBytes: 1 << 20 });
  expect([...readAgain]).toEqual([before.name, after.name]);
});
