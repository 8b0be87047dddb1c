import { expect, test } from "vitest";
import { dispute, disputes } from "../../fixtures/disputes.ts";
import { htmlReport } from "../export/html-report.ts";
import { queueCsv } from "../export/queue-csv.ts";
import { lettersText } from "../export/request.ts";
import { printableJson } from "../json/printable.ts";
import { jsonReportParts } from "../report/json-report.ts";
import { replayOf } from "../review/replay.ts";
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

test("a file that changes between two readings gets no decision", async () => {
  const { evidence, ...inputs } = labQueue();
  const swapped = evidence.map((file) => ({ ...file, readAgain: () => dispute("lab/clean").files[0].bytes }));
  await expect(exportsOf({ ...inputs, evidence: swapped, isLean: true, keptBytes: 0 })).rejects.toThrow(
    "The file changed while it was being verified",
  );
});
