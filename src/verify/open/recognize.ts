// One plain file → what it holds. Files given as evidence and as trust are read alike.

import { isLogRecord } from "../../a2a/log.ts";
import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { fromUtf8Lossy, listOf } from "../../base/text.ts";
import { readCertificates } from "../../crypto/certificate.ts";
import { looksLikeTimeStamp } from "../../crypto/time-stamp-protocol.ts";
import { KINDS } from "../../evidence/registry.ts";
import { asUtf8 } from "../../intake/encoding.ts";
import type { PlainFile } from "../../intake/files.ts";
import { isNamedHmacKey, looksLikeHmacKey } from "../../intake/hmac-key.ts";
import {
  archiveKind,
  beginsAsJson,
  documentKind,
  isPublicKeyPem,
  unreadArchiveKind,
} from "../../intake/sniff.ts";
import { statesRulebookFormat, unreadableFile } from "../../intake/unreadable.ts";
import { jsonLines } from "../../json/lines.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import { documentOf } from "../../trust/recognize.ts";
import { trustFileOfPem } from "../../trust/trust-file.ts";
import type { Content } from "./content.ts";
import { recognizeJson } from "./recognize-json.ts";
import { recognizeTable } from "./recognize-list.ts";
import { holdsPemKey, mayHoldSecret } from "./secrets.ts";

export function* recognize(file: PlainFile, diagnostics: Diagnostics): Job<Content> {
  try {
    const content = yield* contentOf(file, diagnostics);
    return mayHoldSecret(file.bytes, content) ? { role: "secret" } : content;
  } catch (error) {
    // Unreadable exchanges must stay known as such, or their bundle would be judged without them.
    if (unreadableFile(file.name, file.bytes).holds === "exchanges" || !mayHoldSecret(file.bytes, undefined))
      throw error;
    diagnostics.record(file.name, error);
    return { role: "secret" };
  }
}

function* contentOf(file: PlainFile, diagnostics: Diagnostics): Job<Content> {
  const { name, bytes: original, place } = file;
  const isUtf8Json = beginsAsJson(original);
  if (!isUtf8Json && (place ? holdsPemKey(original) : isNamedHmacKey(name))) return { role: "secret" };
  const kind = place && KINDS.find(({ id }) => id === place.kindId);
  if (kind) return { role: "evidence", kind, evidence: place.read?.(file, diagnostics), isPart: true };
  const known = isUtf8Json ? undefined : knownByItsStart(original);
  if (known) return known;
  const { bytes, tolerated } = asUtf8(original);
  const isJson = bytes === original ? isUtf8Json : beginsAsJson(bytes);
  if (!isJson && holdsPemKey(bytes) && !jsonLines(bytes, isLogRecord)) return { role: "secret" };
  if (!isJson && isPublicKeyPem(bytes))
    return { role: "trust", ...documentOf(trustFileOfPem(fromUtf8Lossy(bytes), name), name) };
  const text = isJson ? undefined : (certificatesIn(bytes) ?? recognizeTable(name, bytes, diagnostics));
  const content = text ?? (yield* recognizeJson(bytes, { name, tolerated, diagnostics }));
  if (content.role === "other") return { ...content, isSpoiltRulebook: statesRulebookFormat(name, bytes) };
  // A byte-order mark and Windows line endings are what a CSV file should have.
  if (tolerated.length > 0 && !text)
    diagnostics.note(name, "tolerated", `Read with ${listOf(tolerated, 5)}.`);
  return content;
}

const DER_SEQUENCE = 0x30;

function knownByItsStart(bytes: Uint8Array): Content | undefined {
  const mayBeDer = bytes[0] === DER_SEQUENCE;
  if (mayBeDer && looksLikeTimeStamp(bytes)) return { role: "time-stamp" };
  if (looksLikeHmacKey(bytes)) return { role: "secret" };
  const archive = unreadArchiveKind(bytes);
  if (archive)
    throw new InputError(
      `This is a ${archive} archive, which is not read. Unpack it yourself, then open the files.`,
    );
  const document =
    archiveKind(bytes) === "zip" ? "an Office document other than an .xlsx workbook" : documentKind(bytes);
  if (document) return { role: "other", description: document, isJson: false, isDocument: true };
  return mayBeDer ? certificatesIn(bytes) : undefined;
}

function certificatesIn(bytes: Uint8Array): Content | undefined {
  const authorities = readCertificates(bytes);
  return authorities && { role: "trust", stated: { authorities } };
}
