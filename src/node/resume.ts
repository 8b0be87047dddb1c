// After a restart, the proxy goes on with the tasks and the cards that its log holds.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { readCallLines } from "../a2a/call-lines.ts";
import { isDefined } from "../base/collections.ts";
import type { Observer } from "../capture/observer.ts";
import { contentOfRecords, isCaseRecord } from "../core/format/records.ts";
import { jsonLines } from "../json/lines.ts";
import type { JsonNode } from "../json/node.ts";

/** Only the end of the log is read, so that starting takes no longer as it grows. */
const BYTES_READ = 32 * 1024 * 1024;

export function resumeFrom(path: string, observer: Observer): void {
  const lines = jsonLines(endOf(path), isCaseRecord) ?? [];
  const { exchanges, endpoints } = readCallLines(
    contentOfRecords(lines.filter(isDefined).filter(isCaseRecord), path),
  );
  const tasks = new Map<string, { node: JsonNode; endpoint: string | undefined }>();
  for (const exchange of exchanges) {
    const { node } = exchange;
    const key = JSON.stringify([
      node.get("derived_evidence_event_id")?.string,
      node.get("a2a_task_response")?.get("id")?.string,
    ]);
    const endpoint = endpoints.get(exchange) ?? tasks.get(key)?.endpoint;
    tasks.delete(key);
    tasks.set(key, { node, endpoint });
  }
  for (const { node, endpoint } of tasks.values()) if (endpoint) observer.resume(node, endpoint);
}

/** Creates the log if there is none. Throws if it cannot be appended to. */
function endOf(path: string): Uint8Array {
  const file = openSync(path, "a+", 0o600);
  try {
    const { size } = fstatSync(file);
    const bytes = new Uint8Array(Math.min(size, BYTES_READ));
    readSync(file, bytes, 0, bytes.length, size - bytes.length);
    return bytes;
  } finally {
    closeSync(file);
  }
}
