import type { Progress } from "../../base/job.ts";

const PROGRESS_MS = 250;

/** Each report repaints the page, which takes time from the work on a laptop with no graphics chip. */
export function nowAndThen(onProgress: (progress: Progress) => void): (progress: Progress) => void {
  let due = 0;
  return (progress: Progress): void => {
    if (performance.now() < due) return;
    due = performance.now() + PROGRESS_MS;
    onProgress(progress);
  };
}
