import type { Progress } from "../../base/job.ts";

const PROGRESS_MS = 250;

/** Limits how often progress is reported. Each report repaints the page, which is slow without a graphics chip. */
export function throttled(onProgress: (progress: Progress) => void): (progress: Progress) => void {
  let due = 0;
  return (progress: Progress): void => {
    if (performance.now() < due) return;
    due = performance.now() + PROGRESS_MS;
    onProgress(progress);
  };
}
