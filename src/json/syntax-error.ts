import { InputError } from "../base/input-error.ts";
import { fromUtf8Lossy, quote } from "../base/text.ts";

export function bomLength(bytes: Uint8Array): number {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
}

/** "line 3, column 14", counted in characters from 1 as an editor does. */
export function placeOf(bytes: Uint8Array, offset: number): string {
  let line = 1;
  let column = 1;
  for (let at = bomLength(bytes); at < offset; at++) {
    const byte = bytes[at] as number;
    if (byte === 0x0a || (byte === 0x0d && bytes[at + 1] !== 0x0a)) {
      line++;
      column = 1;
    } else if ((byte & 0xc0) !== 0x80) column++;
  }
  return `line ${line}, column ${column}`;
}

export function errorAt(bytes: Uint8Array, offset: number, cause: string, advice?: string): InputError {
  return new InputError(`${cause} at ${placeOf(bytes, offset)}.${advice ? ` ${advice}` : ""}`);
}

export class CutOffError extends InputError {}

export function cutOff(bytes: Uint8Array): InputError {
  return new CutOffError(
    `The file is cut off: its JSON ends unfinished at ${placeOf(bytes, bytes.length)}. Ask for a complete copy.`,
  );
}

export function unexpected(bytes: Uint8Array, offset: number, expected: string): InputError {
  if (offset >= bytes.length) return cutOff(bytes);
  const [found = "\ufeff"] = fromUtf8Lossy(bytes.subarray(offset, offset + 4));
  const advice = /[“”‘’\u00a0]/.test(found)
    ? "A word processor or mail program may have changed the text: ask for the file as an attachment."
    : undefined;
  return errorAt(bytes, offset, `Not valid JSON: expected ${expected} but found ${quote(found)}`, advice);
}

/** The cause and place in one of these errors, without its advice, to go inside another sentence. */
export function causeIn({ message }: InputError): string {
  return message.replace(/^Not valid JSON: |\.( .*)?$/g, "");
}

/** Only the line and column from one of these errors, for a text that must not be quoted. */
export function placeIn({ message }: InputError): string | undefined {
  return message.match(/line \d+, column \d+/g)?.at(-1);
}
