// The bodies of a HAR entry, in the places and encodings that capture tools put them in.
import { fromCutUtf8, fromUtf8, toUtf8, toWindows1252 } from "../base/text.ts";
import { fromForgivingBase64 } from "../crypto/base64.ts";
import type { JsonNode } from "../json/node.ts";
import { tryJson } from "../json/read.ts";
import { type Body, readBody } from "./body.ts";
import { text } from "./objects.ts";

/** The bytes of a file beside the HAR. Playwright keeps bodies there, and names each in `_file`. */
export type BodyFiles = (name: string) => Uint8Array | undefined;

export interface HarBody extends Body {
  /** The tool had stored its UTF-8 as Latin-1 or Windows-1252 text. */
  restored?: boolean;
}

const NOT_TEXT: Body = { streamed: false, values: [undefined] };

/** Undefined if the capture holds no body. */
export function requestBody(request: JsonNode, files: BodyFiles): HarBody | undefined {
  return bodyIn(request, request.get("postData"), files);
}

export function responseBody(entry: JsonNode, files: BodyFiles): HarBody | undefined {
  const response = entry.get("response");
  return bodyIn(response, response?.get("content"), files) ?? chromeEvents(entry);
}

/** Chrome keeps no body for a stream that was aborted, but lists the events that it received. */
function chromeEvents(entry: JsonNode): Body | undefined {
  const data = entry
    .get("_eventSourceMessages")
    ?.items()
    .flatMap((event) => text(event, "data") ?? []);
  return data?.length ? { streamed: true, values: data.map(tryJson) } : undefined;
}

function bodyIn(
  message: JsonNode | undefined,
  content: JsonNode | undefined,
  files: BodyFiles,
): HarBody | undefined {
  const stored = text(content, "text");
  if (stored === undefined) {
    const name = text(content, "_file");
    const bytes = name === undefined ? undefined : files(name);
    return bytes?.length ? decoded(() => bytes) : undefined;
  }
  // Firefox marks plain text as base64 too. JSON and event streams hold characters that base64 never does.
  if (content?.get("encoding")?.is("base64") && !/[{:]/.test(stored))
    return decoded(() => fromForgivingBase64(stored));
  const sent = mayBeMisread(stored, message, content) ? toWindows1252(stored) : undefined;
  const original = sent && fromCutUtf8(sent);
  return original === undefined ? readBody(stored) : { ...readBody(original), restored: true };
}

function decoded(bytes: () => Uint8Array): Body {
  try {
    return readBody(fromUtf8(bytes()));
  } catch {
    return NOT_TEXT;
  }
}

/**
 * A2A is always UTF-8, but where no charset says so, tools decode one character for each byte. The size that they
 * record tells whether they did: text that really holds "Ã©" is longer in bytes than in characters.
 */
function mayBeMisread(stored: string, message: JsonNode | undefined, content: JsonNode | undefined): boolean {
  if (!/\P{ASCII}/u.test(stored)) return false;
  const header = message
    ?.get("headers")
    ?.items()
    .find((pair) => text(pair, "name")?.toLowerCase() === "content-type");
  const type = `${text(content, "mimeType")} ${text(header, "value")}`;
  const size = content?.get("size")?.integer;
  if (/charset="?utf-?8/i.test(type) || size === toUtf8(stored).length) return false;
  return size === stored.length || /event-stream/i.test(type);
}
