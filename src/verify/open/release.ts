// On the command line, the evidence of a long queue is let go as soon as it is known, and is read again when its turn comes.

import { InputError } from "../../base/input-error.ts";
import { finish, type Hasher } from "../../base/job.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { ReleasedFile } from "../../evidence/kind.ts";
import type { PlainFile } from "../../intake/files.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { InputRecord } from "../../report/report.ts";
import type { Content } from "./content.ts";
import { recognize } from "./recognize.ts";

export type Release = (content: Content, file: PlainFile, record: InputRecord) => void;

/** A larger file is not worth reading twice, unless it comes after all that is kept. */
const SMALL_FILE = 2 << 20;

/** What comes after `keptBytes` of evidence is let go, and with it the small files that came before. */
export function releaser(keptBytes: number, hasher: Hasher = sha256Hex): Release {
  const waiting: (() => void)[] = [];
  let read = 0;
  return (content: Content, file: PlainFile, record: InputRecord): void => {
    if (content.role !== "evidence") return;
    const isPastLimit = read >= keptBytes;
    read += record.bytes;
    const released = releasedFile(file, record, hasher);
    if (isPastLimit || record.bytes <= SMALL_FILE)
      waiting.push(() => {
        content.evidence = content.kind.release?.(content.evidence, released) ?? content.evidence;
      });
    if (isPastLimit) for (const letGo of waiting.splice(0)) letGo();
  };
}

function releasedFile(
  { bytes, readAgain }: PlainFile,
  record: InputRecord,
  hasher: Hasher,
): ReleasedFile<unknown> {
  // What came out of an archive keeps its bytes, and loses only its index.
  const source = readAgain ?? bytes;
  const again = (): Uint8Array => (typeof source === "function" ? source() : source);
  return { bytes: again, content: (): unknown => evidenceIn(again(), record, hasher) };
}

/** The evidence in a file that was read before. */
export function evidenceIn(bytes: Uint8Array, { name, sha256 }: InputRecord, hasher: Hasher): unknown {
  if (hasher(bytes) !== sha256)
    throw new InputError("The file changed while it was being verified. Verify it again.", name);
  const content = finish(recognize({ name, bytes, contained: false }, new Diagnostics()), hasher);
  return content.role === "evidence" && content.evidence;
}
