// One stream of server-sent events with no request, as `curl -N` saves it.
import { fromCutUtf8, fromUtf8Lossy } from "../base/text.ts";
import { isEventStream, readBody } from "./body.ts";
import { addResponse, newCall } from "./call.ts";
import { type Capture, newCapture } from "./model.ts";
import { isUnmistakable } from "./objects.ts";

/** `curl -i` puts these first. */
const HTTP_HEADERS = /^(?:HTTP\/[\d.]+ \d{3}.*\r?\n(?:.+\r?\n)*\r?\n)+/;
const OPENING_BYTES = 16 * 1024;

/** Undefined unless the bytes are such a stream, and it speaks A2A. */
export function readRawStream(bytes: Uint8Array): Capture | undefined {
  const opening = fromUtf8Lossy(bytes.subarray(0, OPENING_BYTES));
  if (!isEventStream(opening.replace(HTTP_HEADERS, ""))) return undefined;
  const { values } = readBody(fromCutUtf8(bytes)?.replace(HTTP_HEADERS, "") ?? "");
  const call = newCall({ entry: 0, path: "" }, "snapshot", "stream");
  call.streamed = true;
  for (const value of values) addResponse(call, value);
  if (!call.updates.some(isUnmistakable)) return undefined;
  const unreadable = values.includes(undefined)
    ? [{ entry: 0, path: "", reason: "it is not all readable JSON" }]
    : [];
  return newCapture({ source: "log", entries: 1, calls: [call], unreadable });
}
