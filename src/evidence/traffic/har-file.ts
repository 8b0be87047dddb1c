// A HAR file → a capture.
import { readHar } from "../../a2a/har.ts";
import type { BodyFiles } from "../../a2a/har-body.ts";
import type { Capture } from "../../a2a/model.ts";
import type { Job } from "../../base/job.ts";
import { count, fromLatin1, fromUtf8Lossy, toUtf8 } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import { NotEvidence } from "../kind.ts";

/** Undefined if the document is no HAR. */
export function* captureInHar(document: JsonNode, files?: BodyFiles): Job<Capture | undefined> {
  const capture = yield* readHar(document, files);
  if (!capture || capture.calls.length > 0) return capture;
  const [first] = capture.unreadable;
  const unread = first ? `; ${first.path} could not be read because ${first.reason}` : "";
  throw new NotEvidence(
    `a capture with no A2A traffic among its ${count(capture.entries, "entry", "entries")}${unread}`,
  );
}

export function opensAsHar(bytes: Uint8Array): boolean {
  return /^\s*\{\s*"log"\s*:\s*\{/.test(fromUtf8Lossy(bytes.subarray(0, 200)));
}

const [BACKSLASH, LETTER_U] = [0x5c, 0x75];
const SURROGATE = /^\\ud(?:[89ab]..\\ud[c-f]..|[89a-f]..)/i;
const NUL = toUtf8("\\u0000");

/**
 * mitmproxy writes each byte that is not UTF-8 as half a character, which no JSON here may hold. Each becomes a NUL,
 * which makes the one body unreadable. U+FFFD would instead make two different bodies equal.
 */
export function withoutLoneSurrogates(har: Uint8Array): Uint8Array {
  let bytes = har;
  for (let at = bytes.indexOf(BACKSLASH); at >= 0; ) {
    const found =
      bytes[at + 1] === LETTER_U ? SURROGATE.exec(fromLatin1(bytes.subarray(at, at + 12)))?.[0] : undefined;
    if (found?.length === NUL.length) {
      if (bytes === har) bytes = new Uint8Array(har);
      bytes.set(NUL, at);
    }
    at = bytes.indexOf(BACKSLASH, at + (found?.length ?? 2));
  }
  return bytes;
}
