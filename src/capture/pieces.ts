// Cuts a body into its pieces as it passes: the events of a stream, the lines of JSON Lines, or one whole document.
// Servers mislabel bodies, so the bytes tell which. No parser of event streams says how many of its bytes are
// still unread, and the proxy holds exactly those back.
import { fromUtf8Lossy } from "../base/text.ts";
import type { JsonNode } from "../json/node.ts";
import { tryJson } from "../json/read.ts";

/** A piece that is not JSON is given as text. */
export type Piece = JsonNode | string;

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];
const NEWLINE = Uint8Array.of(LINE_FEED);
/** White space, and the bytes of a byte-order mark. */
const PADDING: ReadonlySet<number> = new Set([0x20, 0x09, LINE_FEED, CARRIAGE_RETURN, 0xef, 0xbb, 0xbf]);
const DATA_FIELD = "data:";

export class PieceReader {
  /** How many of the last bytes belong to a piece that has not been taken yet. */
  pending = 0;
  readonly #take: (piece: Piece) => void;
  /** A body that begins as JSON is taken for lines until its first line turns out to be no value. */
  #form: "events" | "first line" | "lines" | "document" | undefined;
  #line: Uint8Array[] = [];
  #data: Uint8Array[] = [];
  #endedInCarriageReturn = false;

  constructor(take: (piece: Piece) => void, isDocument: boolean) {
    this.#take = take;
    if (isDocument) this.#form = "document";
  }

  /** The bytes are kept, so their owner must not change them. */
  read(bytes: Uint8Array): void {
    let start = this.#form ? 0 : bytes.findIndex((byte) => !PADDING.has(byte));
    if (start < 0) return;
    this.#form ??= "{[".includes(String.fromCharCode(bytes[start] ?? 0)) ? "first line" : "events";
    while (start < bytes.length) {
      const end = this.#lineEnd(bytes, start);
      const isRestOfBreak = this.#endedInCarriageReturn && end === start && bytes[end] === LINE_FEED;
      this.#endedInCarriageReturn = bytes[end] === CARRIAGE_RETURN;
      this.pending += Math.min(end + 1, bytes.length) - start;
      if (end > start) this.#line.push(bytes.subarray(start, end));
      if (end < bytes.length && !isRestOfBreak) this.#endLine();
      if (this.#line.length === 0 && this.#data.length === 0) this.pending = 0;
      start = end + 1;
    }
  }

  /** Takes what is left, though the line or the event was never ended. */
  end(): void {
    if (this.#form === "events") {
      this.#endLine();
      this.#endLine();
    } else if (this.#form === "document" || this.#line.length > 0) this.#take(pieceOf(this.#drawLine()));
    this.pending = 0;
  }

  /** The length of the bytes if the line goes on. */
  #lineEnd(bytes: Uint8Array, start: number): number {
    const found = this.#form === "document" ? -1 : bytes.indexOf(LINE_FEED, start);
    const end = found < 0 ? bytes.length : found;
    const earlier = this.#form === "events" ? bytes.subarray(start, end).indexOf(CARRIAGE_RETURN) : -1;
    return earlier < 0 ? end : start + earlier;
  }

  #endLine(): void {
    const line = this.#drawLine();
    if (this.#form === "events") this.#takeField(line);
    else if (this.#form === "first line") this.#takeFirstLine(line);
    else if (!line.every((byte) => PADDING.has(byte))) this.#take(pieceOf(line));
  }

  #takeFirstLine(line: Uint8Array): void {
    const value = tryJson(line);
    this.#form = value ? "lines" : "document";
    if (value) this.#take(value);
    else this.#line = [line, NEWLINE];
  }

  /** Fields other than `data` are passed over, whether the standard knows them or not. */
  #takeField(line: Uint8Array): void {
    if (fromUtf8Lossy(line.subarray(0, DATA_FIELD.length)) === DATA_FIELD) {
      if (this.#data.length > 0) this.#data.push(NEWLINE);
      this.#data.push(line.subarray(DATA_FIELD.length));
    } else if (line.length === 0 && this.#data.length > 0) {
      const piece = pieceOf(joined(this.#data.splice(0)));
      if (piece !== "" && piece !== "[DONE]") this.#take(piece);
    }
  }

  #drawLine(): Uint8Array {
    return joined(this.#line.splice(0));
  }
}

/** In a buffer of exactly their size, since a piece may be very large. */
function joined(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0] as Uint8Array;
  const whole = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function pieceOf(bytes: Uint8Array): Piece {
  return tryJson(bytes) ?? fromUtf8Lossy(bytes).trim();
}
