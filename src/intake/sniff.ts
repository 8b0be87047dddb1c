// What a file is, by its first bytes and never by its name alone.
import { fromLatin1 } from "../base/text.ts";
import { bomLength } from "../json/syntax-error.ts";

function opening(utf8: Uint8Array, length: number): string {
  const from = bomLength(utf8);
  return fromLatin1(utf8.subarray(from, from + length));
}

/** `magic` has one character for each byte. */
function startsWith(bytes: Uint8Array, magic: string, from: number = 0): boolean {
  for (let at = 0; at < magic.length; at++) if (bytes[from + at] !== magic.charCodeAt(at)) return false;
  return true;
}

export function archiveKind(bytes: Uint8Array): "zip" | "gzip" | undefined {
  if (startsWith(bytes, "PK\x03\x04") || startsWith(bytes, "PK\x05\x06")) return "zip";
  return startsWith(bytes, "\x1f\x8b") ? "gzip" : undefined;
}

/** The container of Office's older formats, and of its newer ones when they have a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";

const DOCUMENTS: readonly [string, string][] = [
  ["%PDF", "a PDF document"],
  ["\x89PNG", "a picture"],
  ["\xff\xd8\xff", "a picture"],
  ["GIF8", "a picture"],
  ["{\\rtf", "a word processor document"],
  [COMPOUND_FILE, "an Office document or Outlook message"],
];

export function documentKind(bytes: Uint8Array): string | undefined {
  return DOCUMENTS.find(([magic]) => startsWith(bytes, magic))?.[1];
}

const LOCKED_STREAM = [..."EncryptedPackage\0"].join("\0");
const DIRECTORY_ENTRY_BYTES = 128;

/** Its directory lists a stream of that name, in UTF-16. */
export function isLockedOfficeFile(bytes: Uint8Array): boolean {
  if (!startsWith(bytes, COMPOUND_FILE)) return false;
  for (let at = 0; at < bytes.length; at += DIRECTORY_ENTRY_BYTES)
    if (startsWith(bytes, LOCKED_STREAM, at)) return true;
  return false;
}

/** Archive formats that we cannot open. They may hold evidence, so they are reported and not just skipped. */
export function unreadArchiveKind(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, "ustar", 257) && bytes.subarray(0, 257).includes(0)) return "tar";
  const kinds: [string, string][] = [
    ["7z\xbc\xaf", "7-Zip"],
    ["Rar!\x1a", "RAR"],
    ["\xfd7zXZ", "xz"],
    ["\x28\xb5\x2f\xfd", "Zstandard"],
  ];
  return kinds.find(([magic]) => startsWith(bytes, magic))?.[1];
}

/** An object, or a list of objects. A letter that begins "[External]" is neither. */
export function beginsAsJson(utf8: Uint8Array): boolean {
  return /^\s*(\[\s*)?(\{\s*("|\}|$)|$)/.test(opening(utf8, 4096)) && utf8.length > 0;
}

/** What operating systems leave behind in folders and archives. */
export function isSystemLitter(name: string): boolean {
  return /(^|\/)(__MACOSX\/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i.test(name);
}

export function isPublicKeyPem(utf8: Uint8Array): boolean {
  return utf8.length < 4096 && /^\s*-----BEGIN PUBLIC KEY-----/.test(opening(utf8, 200));
}
