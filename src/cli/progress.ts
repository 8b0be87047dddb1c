import type { Progress, RunOptions } from "../base/job.ts";
import { formatNumber } from "../base/text.ts";

const QUIET_MS = 1000;
const LOG_EVERY_MS = 5000;

/**
 * Shows the progress of a long run on standard error. A terminal gets one redrawn line, and a log gets a new line
 * every five seconds.
 */
export async function withProgress<T>(work: (options: RunOptions) => Promise<T>): Promise<T> {
  const { isTTY } = process.stderr;
  let due = performance.now() + (isTTY ? QUIET_MS : LOG_EVERY_MS);
  let drawn = false;
  const onProgress = ({ stage, done, total }: Progress): void => {
    if (performance.now() < due) return;
    due = performance.now() + (isTTY ? 100 : LOG_EVERY_MS);
    const line = `${stage}: ${formatNumber(done)} of ${formatNumber(total)}`;
    process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    drawn = true;
  };
  try {
    return await work({ onProgress });
  } finally {
    if (drawn && isTTY) process.stderr.write("\r\x1b[K");
  }
}
