import { createParser } from "eventsource-parser";
import type { JsonNode } from "../json/node.ts";
import { tryJson } from "../json/read.ts";

export interface Body {
  streamed: boolean;
  /** In the order sent, with undefined for each that could not be read. */
  values: (JsonNode | undefined)[];
}

/**
 * Tells the format from the text and not the content type, as a stream may be answered with JSON or JSON
 * Lines.
 */
export function readBody(text: string): Body {
  if (isEventStream(text)) return { streamed: true, values: eventData(text).map(tryJson) };
  const whole = /^\ufeff?\s*[{[]/.test(text) ? tryJson(text) : undefined;
  if (whole) return { streamed: false, values: [whole] };
  const lines = /^\s*\{/.test(text) ? text.split(/\r\n?|\n/).filter((line) => line.trim() !== "") : [];
  const [first] = lines;
  return first && lines.length > 1 && tryJson(first)
    ? { streamed: true, values: lines.map(tryJson) }
    : { streamed: false, values: [undefined] };
}

/** A stream may open with a field that readers are told to ignore. No line of a JSON text begins with `data:`. */
export function isEventStream(text: string): boolean {
  return /^\ufeff?\s*(?:(data|event|id|retry)?:|(?:\w[\w-]*(?::.*)?[\r\n]+){1,20}data:)/.test(text);
}

function eventData(text: string): string[] {
  const data: string[] = [];
  // The added blank line ends a last event that the capture left unterminated.
  createParser({ onEvent: (event) => data.push(event.data) }).feed(`${text.replace(/^\ufeff/, "")}\n\n`);
  return data.filter((value) => value.trim() !== "" && value !== "[DONE]");
}
