const encoder = new TextEncoder();
/** Below this length a loop beats the cost of calling into the engine. */
const SHORT = 96;

/** A growing run of bytes, reused from one value to the next. */
export class ByteBuffer {
  #bytes = new Uint8Array(4096);
  #length = 0;

  clear(): void {
    this.#length = 0;
  }

  /** Valid only until the next write. */
  view(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#length);
  }

  byte(value: number): void {
    this.#reserve(1);
    this.#bytes[this.#length++] = value;
  }

  copy(source: Uint8Array, start: number, end: number): void {
    this.#reserve(end - start);
    const bytes = this.#bytes;
    if (end - start > SHORT) bytes.set(source.subarray(start, end), this.#length);
    else for (let from = start, to = this.#length; from < end; ) bytes[to++] = source[from++] as number;
    this.#length += end - start;
  }

  text(text: string): void {
    this.#reserve(text.length * 3);
    const bytes = this.#bytes;
    let at = 0;
    for (; text.length <= SHORT && at < text.length && text.charCodeAt(at) < 0x80; at++) {
      bytes[this.#length++] = text.charCodeAt(at);
    }
    if (at < text.length)
      this.#length += encoder.encodeInto(text.slice(at), bytes.subarray(this.#length)).written;
  }

  #reserve(extra: number): void {
    if (this.#length + extra <= this.#bytes.length) return;
    const grown = new Uint8Array(Math.max(this.#length + extra, this.#bytes.length * 2));
    grown.set(this.view());
    this.#bytes = grown;
  }
}
