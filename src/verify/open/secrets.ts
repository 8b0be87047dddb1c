// Files that must reach neither a report nor a saved review, not even as a digest.

import { fromUtf8Lossy } from "../../base/text.ts";
import { archiveKind, beginsAsJson, isLockedOfficeFile } from "../../intake/sniff.ts";
import type { Content } from "./content.ts";

const PEM_KEY = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY|PuTTY-User-Key-File-\d/;
const LABELLED_KEY =
  /(hmac|audit)[ _.-]?(key|secret)["']?\s{0,9}[:=]\s{0,9}["']?[^\s"']{8}|(hmac|audit)[ _.-]?(key|secret) is \S{8}/i;
/** The shape of a generated HMAC key, and of every root and checksum too. */
const HEX_64 = /(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/i;
const SPEAKS_OF_SECRETS = /(?<![a-z])(hmac|keys?|secrets?|passwords?|tokens?)(?![a-z])/i;
const SPEAKS_OF_HASHES = /root|hash|sha-?256|checksum|digest|^[0-9a-f]{64} [ *]\S/im;
const LONE_WORD = /^[\s\ufffd]*[!-~]{8,512}\s*$/;

/**
 * `content` is undefined for a file that could not be read. Evidence is never dropped, whatever it holds:
 * it must stay exact, its credentials are masked where it is shown, and saving it warns first.
 */
export function mayHoldSecret(bytes: Uint8Array, content: Content | undefined): boolean {
  if (content && content.role !== "other")
    return (content.role === "trust" || content.role === "mapping") && holdsPemKey(bytes);
  // It describes its encryption with words such as "encryptedHmacKey", and gives nothing away.
  if (isLockedOfficeFile(bytes)) return false;
  const found = (pattern: RegExp): boolean => occursIn(bytes, pattern);
  if (found(PEM_KEY) || found(LABELLED_KEY)) return true;
  if (!content || beginsAsJson(bytes) || archiveKind(bytes)) return false;
  if (!content.faultAsTrust && bytes.length < 2048 && found(LONE_WORD)) return true;
  return found(HEX_64) && (found(SPEAKS_OF_SECRETS) || !(content.faultAsTrust || found(SPEAKS_OF_HASHES)));
}

export function holdsPemKey(bytes: Uint8Array): boolean {
  return occursIn(bytes, PEM_KEY);
}

const WINDOW_BYTES = 1 << 20;
/** Past this, only text is searched. Searching all of a scan or a video would take far longer than hashing it. */
const ALWAYS_SEARCHED_BYTES = 8 << 20;
const OVERLAP_BYTES = 1024;

/** For patterns in ASCII. Leaving out zero bytes makes UTF-16 read as ASCII. */
function occursIn(bytes: Uint8Array, pattern: RegExp): boolean {
  for (let start = 0; start < bytes.length; start += WINDOW_BYTES) {
    const text = fromUtf8Lossy(bytes.subarray(start, start + WINDOW_BYTES + OVERLAP_BYTES)).replaceAll(
      "\0",
      "",
    );
    if (pattern.test(text)) return true;
    const isText = (): boolean => text.split("\ufffd").length < text.length / 10;
    if (start >= ALWAYS_SEARCHED_BYTES && !isText()) break;
  }
  return false;
}
