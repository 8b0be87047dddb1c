import type { Runner, RunOptions } from "../base/job.ts";
import { OwnRecords } from "../evidence/case/index.ts";
import type { Source } from "../intake/files.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import { inputsFor } from "../verify/request.ts";
import { Workspace } from "../verify/workspace.ts";
import { readOwnSteps } from "./from-capture.ts";
import { capturesIn, gapsIn, partsIn, skippedIn } from "./inputs.ts";

export interface OwnLogChoices extends RunOptions {
  /** Whose log it is, where neither the log nor the key says so. */
  party?: string;
}

/** Reads a party's logs, drafts and captures. `skipped` says what they lack, and what of them could not be read. */
export async function readOwnLog(
  files: readonly Source[],
  runner: Runner,
): Promise<{ records: OwnRecords; skipped: string[] }> {
  const diagnostics = new Diagnostics();
  const { evidence } = await new Workspace().admit(inputsFor(files, {}), runner, diagnostics);
  diagnostics.throwFirstError();
  const parts = partsIn(evidence);
  for (const { name, capture } of capturesIn(evidence))
    parts.push(...(await runner.run(readOwnSteps(capture, name))).parts);
  const inputs = parts.flatMap((part) => part.inputs);
  const gaps = gapsIn(evidence).map(({ message }) => message);
  return { records: new OwnRecords(parts), skipped: [...skippedIn(inputs, diagnostics), ...gaps] };
}
