export { taskEvidenceInCapture } from "./carriage/capture.ts";
export { taskEvidenceIn } from "./carriage/document.ts";
export type { TaskEvidence } from "./carriage/evidence.ts";

export { mayShowExtension } from "./carriage/task-view.ts";
