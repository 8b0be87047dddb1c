import { InputError } from "../base/input-error.ts";
import { toUtf8 } from "../base/text.ts";

/** A secret has no shape to know it by, so its usual names must do. */
export function isNamedHmacKey(name: string): boolean {
  return /(^|\/)(audit\.key|[^/]*hmac[^/.]*(\.key|\.txt)?)$/i.test(name);
}

/** The file's bytes without the white space around them. They are never hex-decoded. */
export function readHmacKey(bytes: Uint8Array): Uint8Array {
  const isContent = (byte: number): boolean => byte !== 0x20 && (byte < 0x09 || byte > 0x0d);
  const start = bytes.findIndex(isContent);
  if (start < 0) throw new InputError("The HMAC key file is empty.");
  let end = bytes.length;
  while (!isContent(bytes[end - 1] as number)) end--;
  return resavedKey(bytes) ?? bytes.subarray(start, end);
}

/** A generated key that Notepad or PowerShell saved again. Taken as it is, it would fail every honest tag. */
function resavedKey(bytes: Uint8Array): Uint8Array | undefined {
  const text = String.fromCharCode(...bytes.subarray(0, 200)).replaceAll("\0", "");
  const key = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*([0-9a-fA-F]{64})\s*$/.exec(text)?.[1];
  return key === undefined || bytes.length > 200 ? undefined : toUtf8(key);
}
