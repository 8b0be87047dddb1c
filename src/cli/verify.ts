import { availableParallelism } from "node:os";
import { isDefined } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { visible } from "../base/text.ts";
import { fieldList } from "../export/field-list.ts";
import { htmlReportParts } from "../export/html-report.ts";
import { queueCsv } from "../export/queue-csv.ts";
import { queueSummary } from "../export/queue-summary.ts";
import { lettersText } from "../export/request.ts";
import { DETAILED_RESULTS, terminalErrors, terminalReport } from "../export/terminal.ts";
import { refuseUnknownFields } from "../export/values/choice.ts";
import { nodeHasher } from "../node/hasher.ts";
import { threadsRunning } from "../node/threads.ts";
import { OFFICE } from "../report/audience.ts";
import { jsonReportParts } from "../report/json-report.ts";
import { exitStatus } from "../report/outcome.ts";
import { columnNamed, keysWith } from "../review/queue/columns.ts";
import { queueOf } from "../review/queue/queue.ts";
import { moneyChoice, usualAmountIn } from "../review/queue/sums.ts";
import { replayOf, withReviewsAdopted } from "../review/replay.ts";
import { auditScope } from "../verify/inputs.ts";
import { inputsFor } from "../verify/request.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { sourcesAt } from "./files.ts";
import { refuseExisting, writeNewFiles } from "./output.ts";
import { withProgress } from "./progress.ts";
import { TRUST_FLAGS, trustFrom } from "./trust-flags.ts";
import { parseCommandLine } from "./usage.ts";

/** Reading a file again takes time, so a queue of this size stays in memory. */
const KEPT_BYTES = 96 << 20;

/** They decide a longer queue. Each takes about 100 MB. */
const THREADS = Math.min(availableParallelism(), 3);
const THREAD_SCRIPT = new URL(/* @vite-ignore */ "case-thread.js", import.meta.url);

export async function verifyCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    json: { type: "boolean" },
    verbose: { type: "boolean" },
    html: { type: "string" },
    csv: { type: "string" },
    "csv-column": { type: "string", multiple: true },
    summary: { type: "string" },
    "summary-by": { type: "string" },
    "with-payloads": { type: "boolean" },
    show: { type: "string", multiple: true },
    "list-fields": { type: "boolean" },
    "no-annex": { type: "boolean" },
    letter: { type: "string" },
    "audit-large": { type: "boolean" },
    "no-audit": { type: "boolean" },
    ...TRUST_FLAGS,
  });
  if (values.json && values["list-fields"]) throw new InputError("Give either --json or --list-fields.");
  refuseExisting([values.html, values.csv, values.summary, values.letter].filter(isDefined));
  const inputs = {
    ...(await withReviewsAdopted(inputsFor(sourcesAt(positionals), trustFrom(values)))),
    audit: auditScope({ auditLarge: values["audit-large"], noAudit: values["no-audit"] }),
    mostAudited: values.json || values.html || values.verbose ? undefined : DETAILED_RESULTS,
    isLean: true,
    keptBytes: KEPT_BYTES,
    threads: THREADS > 1 ? threadsRunning(THREAD_SCRIPT, THREADS) : undefined,
  };
  if (inputs.evidence.length === 0)
    throw new InputError(
      "Name at least one file or folder of evidence, or a saved review under --trust. See caseverify --help.",
    );
  const evaluation = await withProgress((options) =>
    new Workspace().evaluate(inputs, { ...options, hasher: nodeHasher }),
  );
  const { report } = evaluation;
  const allDetails = [...evaluation.allDetails.values()];
  if (report.results.length + report.errors.length === 0 && evaluation.stamps.length === 0) {
    report.errors.push({
      input: (positionals.length > 0 ? positionals : (values.trust ?? [])).join(", "),
      message: "There is no evidence here to verify. A manifest or a profile is trust: pass it with a flag.",
    });
  }
  const replay = replayOf(evaluation, inputs);
  const options = {
    reviewer: replay.reviewer,
    withPayloads: values["with-payloads"],
    show: values.show,
    annex: !values["no-annex"],
  };
  refuseUnknownFields(report, allDetails, options);
  const { roots } = evaluation.trust;
  const csv = (): string =>
    queueCsv(
      report,
      allDetails,
      replay.reviewer,
      roots,
      values["csv-column"] && keysWith(values["csv-column"], queueOf(report, allDetails, roots).columns),
    );
  const summary = (): string => {
    const [queue, by] = [queueOf(report, allDetails, roots), values["summary-by"]];
    const groupBy = by && columnNamed(by, queue.columns).key;
    return queueSummary(report, allDetails, replay.reviewer, roots, {
      ...moneyChoice(usualAmountIn(queue), queue),
      groupBy,
    });
  };
  writeNewFiles([
    ...(values.summary ? [{ path: values.summary, content: summary() }] : []),
    ...(values.html ? [{ path: values.html, content: htmlReportParts(report, allDetails, options) }] : []),
    ...(values.letter ? [{ path: values.letter, content: lettersText(allDetails) }] : []),
    ...(values.csv ? [{ path: values.csv, content: csv() }] : []),
  ]);
  const printed = published(report, allDetails, OFFICE);
  if (values["list-fields"]) process.stdout.write(fieldList(allDetails));
  else await print(values.json ? jsonReportParts(printed.report) : [terminalReport(printed, values.verbose)]);
  process.stderr.write(terminalErrors(printed.report));
  const forPeople = values.json || values["list-fields"] ? process.stderr : process.stdout;
  for (const line of replay.lines) forPeople.write(`${visible(line)}\n`);
  const status = exitStatus(report);
  return replay.differs && status !== 2 ? 1 : status;
}

/** It waits for a slow reader, and stops quietly for one that has left, as `head` does. */
async function print(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (await new Promise((done) => process.stdout.write(piece, done))) return;
}
