// The part of the library that needs Node: `caseverify/node`.
import { appendFileSync, closeSync, fdatasyncSync, fstatSync, openSync, readSync } from "node:fs";

export { nodeHasher } from "./hasher.ts";

/**
 * A recorder's `write` that appends to a file, and has each line on disk before it returns. A new file
 * is readable by its owner only. A line that an earlier crash left unfinished is closed first, so that it spoils no other.
 */
export function fileLog(path: string): (lines: string) => void {
  return (lines: string): void => {
    const file = openSync(path, "a+", 0o600);
    try {
      appendFileSync(file, endsMidLine(file) ? `\n${lines}` : lines);
      // A pipe cannot be synced.
      if (fstatSync(file).isFile()) fdatasyncSync(file);
    } finally {
      closeSync(file);
    }
  };
}

function endsMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = new Uint8Array(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a;
}
