// How Bernstein names a task's folders and files.
import { sha256Hex } from "../../../crypto/sha256.ts";

export type Seq = number | bigint;

/**
 * The folder name ("slug") made from a task id. Different ids can give the same slug, so it does not
 * identify a thread.
 */
export function slugOf(taskId: string): string {
  const kept = [...taskId.slice(0, 48).replace(/[^\p{L}\p{N}_-]/gu, "-")].slice(0, 24).join("");
  return kept.replace(/^-+|-+$/g, "") || "task";
}

export function runIdOf(taskId: string): string {
  return `a2a-${sha256Hex(taskId).slice(0, 32)}-${slugOf(taskId)}`;
}

export function slugInRunId(runId: string): string {
  return runId.slice("a2a-".length + 33);
}

export function fileNameOf(seq: Seq): string {
  return `${String(seq).padStart(4, "0")}.json`;
}

export function artifactPathOf(taskId: string, seq: Seq): string {
  return `.sdd/a2a-messages/${slugOf(taskId)}/${fileNameOf(seq)}`;
}

/** macOS decomposes accented letters in folder names, so names are normalized before they are compared. */
export function folderKey(name: string): string {
  return name.normalize("NFC");
}

export function fingerprintOfKey(key: Uint8Array): string {
  return `sha256:${sha256Hex(key)}`;
}
