import { InputError } from "../base/input-error.ts";
import { fromLatin1, toUtf8 } from "../base/text.ts";

/** A hand-made key can hold any bytes, so it is recognized by the usual file names. */
export function isNamedHmacKey(name: string): boolean {
  return /(^|\/)([^/]*audit[^/]*\.key(\.txt)?|[^/]*hmac[^/.]*(\.key|\.txt)?)$/i.test(name);
}

/** Exactly 64 hex digits, which is what Bernstein, the producer of message receipts, generates. */
export function looksLikeHmacKey(bytes: Uint8Array): boolean {
  return resavedKey(bytes) !== undefined;
}

/** The file's bytes without the white space around them. They are never hex-decoded. */
export function readHmacKey(bytes: Uint8Array): Uint8Array {
  const isContent = (byte: number): boolean => byte !== 0x20 && (byte < 0x09 || byte > 0x0d);
  const start = bytes.findIndex(isContent);
  if (start < 0) throw new InputError("The HMAC key file is empty.");
  // Using the wrong kind of file as the key would make every honest HMAC tag fail.
  if (/^(\xef\xbb\xbf)?(-----BEGIN |\{\s*")/.test(fromLatin1(bytes.subarray(start, start + 40))))
    throw new InputError("This is a PEM or JSON file, and not an HMAC key. Give public keys as trust files.");
  let end = bytes.length;
  while (!isContent(bytes[end - 1] as number)) end--;
  return resavedKey(bytes) ?? bytes.subarray(start, end);
}

/** Recovers a generated key that Notepad or PowerShell saved with a byte-order mark or as UTF-16. */
function resavedKey(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length > 200) return undefined;
  const text = fromLatin1(bytes).replaceAll("\0", "");
  const key = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*([0-9a-fA-F]{64})\s*$/.exec(text)?.[1];
  return key === undefined ? undefined : toUtf8(key);
}
