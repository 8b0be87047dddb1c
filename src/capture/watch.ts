// Reads the JSON values out of a response's body as it passes.
import { createParser } from "eventsource-parser";
import { isEventStream, readBody } from "../a2a/body.ts";
import { utf8ChunkDecoder } from "../base/text.ts";
import type { JsonNode } from "../json/node.ts";

export interface Sink {
  write: (line: string) => void;
  /** Runs recording code, and keeps its errors from reaching the agent. */
  guard: <T>(work: () => T) => T | undefined;
}

/** Receives the body of one response. No method throws. */
export interface Watch {
  chunk(bytes: Uint8Array): void;
  end(): void;
  /** The connection was lost or left. A server may go on writing, and end the body later. */
  abort(): void;
}

/** The opening that tells a stream from a document: `retry:` is the longest. */
const TELLING_LENGTH = 6;

/** Server-sent events are taken as they arrive, and any other body once it is whole. */
export function responseWatch({ guard }: Sink, take: (response: JsonNode) => void, pause: () => void): Watch {
  const decode = utf8ChunkDecoder();
  const takeText = (text: string, isWhole: boolean): void => {
    const { values } = readBody(text);
    if (isWhole && values.includes(undefined) && /^\s*[{[]/.test(text))
      throw new Error("A response is not readable JSON, and was not recorded.");
    for (const value of values) if (value) take(value);
  };
  const events = createParser({ onEvent: ({ data }) => guard(() => takeText(data, true)) });
  let held = "";
  // Told once, since looking at all that is held for each chunk would take quadratic time.
  let isStream: boolean | undefined;
  let ended = false;
  return {
    chunk: (bytes) =>
      guard(() => {
        held += decode(bytes);
        if (isStream === undefined) {
          held = held.trimStart();
          if (held.length >= TELLING_LENGTH) isStream = isEventStream(held);
        }
        if (!isStream) return;
        events.feed(held);
        held = "";
      }),
    end: () => {
      if (ended) return;
      ended = true;
      guard(() => (isStream ? events.feed("\n\n") : takeText(held, true)));
      guard(pause);
    },
    abort: () => {
      if (ended) return;
      if (!isStream) guard(() => takeText(held, false));
      guard(pause);
    },
  };
}
