export { taskEvidenceInCapture } from "./read/transport/capture.ts";
export { taskEvidenceIn } from "./read/transport/document.ts";
export type { TaskEvidence } from "./read/transport/evidence.ts";

export { mayShowExtension } from "./read/transport/task-view.ts";
