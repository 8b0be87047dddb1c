import { fromBase64 as decodeStrictly } from "@exodus/bytes/base64.js";
import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { attempt } from "../base/attempt.ts";

/** Padded standard base64. Undefined for any other spelling, so that two texts never give one value. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> | undefined {
  return attempt(() => decodeStrictly(text, { padding: true }));
}

/** Base64 as browsers read it, where white space and missing padding are allowed. Throws on anything else. */
export function fromForgivingBase64(text: string): Uint8Array {
  return latin1fromString(atob(text));
}
