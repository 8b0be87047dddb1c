// The worker's side of the page's Seal dialog. It shares the reviewer's profiles, and nothing else.
import { Runner } from "../../base/task.ts";
import type { Mapping } from "../../evidence/case/assembly/mapping.ts";
import { Log } from "../../intake/log.ts";
import { type CapturedTask, tasksOf } from "../../workspace/from-capture.ts";
import { mappingIn } from "../../workspace/sealing.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type PageDesk, readableDesk } from "./page-desk.ts";

export interface SealPreview {
  /** Those of the first case in the capture. Undefined when no capture is among the files. */
  tasks: CapturedTask[] | undefined;
  mapping: Mapping | undefined;
}

export async function previewSealing(desk: PageDesk): Promise<SealPreview> {
  const log = new Log();
  const { evidence } = await new Workspace().admit(readableDesk(desk), new Runner(), log);
  log.throwFirstError();
  const [capture] = evidence.items.flatMap(({ content }) =>
    content.kind === "capture" ? [content.capture] : [],
  );
  const all = capture && tasksOf(capture).map(({ thread: _thread, card: _card, ...task }) => task);
  return { tasks: all?.filter(({ caseId }) => caseId === all[0]?.caseId), mapping: mappingIn(evidence) };
}
