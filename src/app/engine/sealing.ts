// The worker's side of the page's Seal dialog. Of the reviewer's inputs, sealing uses only the profiles.
import { Runner } from "../../base/job.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import { type CapturedTask, tasksOf } from "../../seal/from-capture.ts";
import type { Mapping } from "../../seal/mapping.ts";
import { capturesIn, mappingIn } from "../../seal/seal.ts";
import { Workspace } from "../../verify/workspace.ts";
import { type PageInputs, readableInputs } from "./page-inputs.ts";

export interface SealPreview {
  /** The tasks of the first case in the capture. Undefined when no capture is among the files. */
  tasks: CapturedTask[] | undefined;
  mapping: Mapping | undefined;
}

export async function previewSealing(inputs: PageInputs): Promise<SealPreview> {
  const diagnostics = new Diagnostics();
  const { evidence } = await new Workspace().admit(readableInputs(inputs), new Runner(), diagnostics);
  diagnostics.throwFirstError();
  const capture = capturesIn(evidence)[0]?.capture;
  const all = capture && tasksOf(capture).map(({ thread: _thread, card: _card, ...task }) => task);
  return { tasks: all?.filter(({ caseId }) => caseId === all[0]?.caseId), mapping: mappingIn(evidence) };
}
