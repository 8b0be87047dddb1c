import { InputError } from "../base/input-error.ts";
import { fromUtf16, toUtf8 } from "../base/text.ts";
import { bomLength } from "../json/syntax-error.ts";

export interface Utf8Text {
  bytes: Uint8Array;
  /** What was unusual about the file, none of which changes a hash. */
  tolerated: string[];
}

const SAMPLE_BYTES = 4096;

/** Accepts the UTF-16, byte-order marks and CRLF that Windows tools save, and lists which it met. */
export function asUtf8(original: Uint8Array): Utf8Text {
  const utf16 = utf16Order(original);
  const bytes = utf16 ? transcode(original, utf16) : original;
  const tolerated = utf16 ? ["UTF-16 text"] : bomLength(bytes) > 0 ? ["a byte-order mark"] : [];
  if (bytes.subarray(0, SAMPLE_BYTES).includes(0x0d)) tolerated.push("Windows line endings");
  return { bytes, tolerated };
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const [a, b, c, d] = bytes;
  const marked = (a === 0xff && b === 0xfe) || (a === 0 && b === 0 && c === 0xfe && d === 0xff);
  if (marked && (a === 0 || (c === 0 && d === 0))) {
    throw new InputError("The text is UTF-32, which is not read. Save it as UTF-8.");
  }
  // Without a mark, every other byte of the opening ASCII characters is zero.
  if (marked || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return undefined;
}

function transcode(bytes: Uint8Array, encoding: "utf-16le" | "utf-16be"): Uint8Array {
  try {
    return toUtf8(fromUtf16(bytes, encoding));
  } catch {
    const cause =
      bytes.length % 2 === 1
        ? "is cut off in the middle of a character"
        : "holds half a character (a lone surrogate)";
    throw new InputError(`The UTF-16 text ${cause}. Ask for the original file.`);
  }
}
