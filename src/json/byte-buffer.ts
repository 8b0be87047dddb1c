const encoder = new TextEncoder();
/** Below these lengths, a plain loop is faster than the built-in copy and encode functions. */
const SHORT_TEXT = 64;
const SHORT_COPY = 256;
/** Spare room at the end: a copy moves eight bytes at a time, and so may overrun by seven. */
const OVERRUN = 8;

export function dataViewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function sameBytes(
  first: DataView,
  from: number,
  second: DataView,
  other: number,
  length: number,
): boolean {
  if (length < 4) {
    for (let at = 0; at < length; at++)
      if (first.getUint8(from + at) !== second.getUint8(other + at)) return false;
    return true;
  }
  const last = length - 4;
  for (let at = 0; at < last; at += 4)
    if (first.getInt32(from + at, true) !== second.getInt32(other + at, true)) return false;
  return first.getInt32(from + last, true) === second.getInt32(other + last, true);
}

/** A growing run of bytes, reused from one value to the next. */
export class ByteBuffer {
  length = 0;
  #buffer = new ArrayBuffer(1024);
  #bytes = new Uint8Array(this.#buffer);
  #data = dataViewOf(this.#bytes);

  clear(): void {
    this.length = 0;
  }

  /** Valid only until the next write. */
  view(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#buffer, 0, this.length);
  }

  /** The whole storage, including what lies past `length`. Valid only until the next write. */
  get data(): DataView {
    return this.#data;
  }

  byte(value: number): void {
    this.#reserve(1);
    this.#bytes[this.length++] = value;
  }

  /** `size` is the source's length, passed in because reading it from a DataView is slow. */
  copy(source: DataView, size: number, start: number, end: number): void {
    this.#reserve(end - start);
    const data = this.#data;
    const to = this.length - start;
    this.length += end - start;
    if (end - start > SHORT_COPY || end + OVERRUN > size) {
      this.#bytes.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), to + start);
      return;
    }
    for (let at = start; at < end; at += 8) {
      data.setInt32(to + at, source.getInt32(at, true), true);
      data.setInt32(to + at + 4, source.getInt32(at + 4, true), true);
    }
  }

  append(source: ByteBuffer, start: number = 0, end: number = source.length): void {
    this.copy(source.#data, source.#bytes.length, start, end);
  }

  text(text: string): void {
    this.#reserve(text.length * 3);
    const bytes = this.#bytes;
    const start = this.length;
    const short = text.length <= SHORT_TEXT ? text.length : 0;
    let codes = 0;
    for (let at = 0; at < short; at++) {
      const code = text.charCodeAt(at);
      bytes[start + at] = code;
      codes |= code;
    }
    const isWritten = short === text.length && codes < 0x80;
    this.length += isWritten ? short : encoder.encodeInto(text, new Uint8Array(this.#buffer, start)).written;
  }

  #reserve(extra: number): void {
    if (this.length + extra + OVERRUN > this.#bytes.length) this.#grow(extra + OVERRUN);
  }

  #grow(extra: number): void {
    const grown = new Uint8Array(Math.max(this.length + extra, this.#bytes.length * 2));
    grown.set(this.view());
    this.#buffer = grown.buffer;
    this.#bytes = grown;
    this.#data = dataViewOf(grown);
  }
}

export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const joined = new ByteBuffer();
  for (const chunk of chunks) joined.copy(dataViewOf(chunk), chunk.length, 0, chunk.length);
  return joined.view();
}

export function bufferOf(text: string): ByteBuffer {
  const buffer = new ByteBuffer();
  buffer.text(text);
  return buffer;
}
