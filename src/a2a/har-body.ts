// The bodies of a HAR entry, in the places and encodings that capture tools put them in.
import { attempt } from "../base/attempt.ts";
import { fromCutUtf8, fromUtf8, toUtf8, toWindows1252 } from "../base/text.ts";
import { fromForgivingBase64 } from "../crypto/base64.ts";
import type { JsonNode } from "../json/node.ts";
import { tryJson } from "../json/read.ts";
import { type Body, readBody } from "./body.ts";
import { BodyUnpacker } from "./compressed-body.ts";
import { text } from "./objects.ts";

/** The bytes of a file beside the HAR. Playwright keeps bodies there, and names each in `_file`. */
export type BodyFiles = (name: string) => Uint8Array | undefined;

export interface HarBody extends Body {
  /** The tool had stored its UTF-8 as Latin-1 or Windows-1252 text. */
  restored?: boolean;
  /** The Content-Encoding that could not be undone. */
  packedWith?: string;
}

const NOT_TEXT: Body = { streamed: false, values: [undefined] };

/** Reads the bodies of one capture. */
export class HarBodies {
  readonly #files: BodyFiles;
  /** Playwright records the size of the text that Chromium gives it, which is garbled already. */
  readonly #isSizeOfText: boolean;
  readonly #unpacker = new BodyUnpacker();

  constructor(log: JsonNode, files: BodyFiles) {
    this.#files = files;
    this.#isSizeOfText =
      text(log.get("creator"), "name") === "Playwright" && text(log.get("browser"), "name") === "chromium";
  }

  /** Undefined if the capture holds no body. */
  ofRequest(request: JsonNode): HarBody | undefined {
    return this.#read(request, request.get("postData"));
  }

  ofResponse(entry: JsonNode): HarBody | undefined {
    const response = entry.get("response");
    return this.#read(response, response?.get("content")) ?? chromeEvents(entry);
  }

  #read(message: JsonNode | undefined, content: JsonNode | undefined): HarBody | undefined {
    const stored = this.#stored(content);
    if (stored === undefined) return undefined;
    if (typeof stored === "string") return this.#ofText(stored, message, content);
    const asText = attempt(() => fromUtf8(stored));
    // Most tools unpack a body and keep the header that says it is packed, so the header alone shows nothing.
    const plain =
      asText === undefined
        ? NOT_TEXT
        : content?.get("_file")
          ? this.#ofText(asText, message, content)
          : readBody(asText);
    if (plain.values.some(Boolean)) return plain;
    const encoding = headerOf(message, "content-encoding");
    const unpacked = this.#unpacker.unpack(stored, encoding ?? "");
    const sent = unpacked && fromCutUtf8(unpacked);
    return sent ? readBody(sent) : { ...plain, packedWith: asText === undefined ? encoding : undefined };
  }

  #stored(content: JsonNode | undefined): string | Uint8Array | undefined {
    const stored = text(content, "text");
    if (stored === undefined) {
      const name = text(content, "_file");
      const bytes = name === undefined ? undefined : this.#files(name);
      return bytes?.length ? bytes : undefined;
    }
    // Firefox marks plain text as base64 too. JSON and event streams hold characters that base64 never does.
    const isBase64 = content?.get("encoding")?.is("base64") && !/[{:]/.test(stored);
    return (isBase64 && attempt(() => fromForgivingBase64(stored))) || stored;
  }

  #ofText(stored: string, message: JsonNode | undefined, content: JsonNode | undefined): HarBody {
    const sent = this.#mayBeMisread(stored, message, content) ? toWindows1252(stored) : undefined;
    const original = sent && fromCutUtf8(sent);
    return original === undefined ? readBody(stored) : { ...readBody(original), restored: true };
  }

  /**
   * A2A is always UTF-8, but where no charset says so, tools decode one character for each byte. The size that they
   * record tells whether they did: text that really holds "Ã©" is longer in bytes than in characters.
   */
  #mayBeMisread(stored: string, message: JsonNode | undefined, content: JsonNode | undefined): boolean {
    if (!/\P{ASCII}/u.test(stored)) return false;
    const type = `${text(content, "mimeType")} ${headerOf(message, "content-type")}`;
    if (/charset="?utf-?8/i.test(type)) return false;
    const size = content?.get("size")?.integer;
    // Only a response has a size. Chromium takes JSON for UTF-8, and plain text or a stream for Windows-1252.
    if (this.#isSizeOfText) return size !== undefined && /text\/(plain|event-stream)/i.test(type);
    return size !== toUtf8(stored).length && (size === stored.length || /event-stream/i.test(type));
  }
}

/** Chrome keeps no body for a stream that was aborted, but lists the events that it received. */
function chromeEvents(entry: JsonNode): Body | undefined {
  const data = entry
    .get("_eventSourceMessages")
    ?.items()
    .flatMap((event) => text(event, "data") ?? []);
  return data?.length ? { streamed: true, values: data.map(tryJson) } : undefined;
}

function headerOf(message: JsonNode | undefined, name: string): string | undefined {
  const headers = message?.get("headers")?.items();
  return text(
    headers?.find((pair) => text(pair, "name")?.toLowerCase() === name),
    "value",
  );
}
