// On the command line, the evidence of a long queue is let go as soon as it is known, and is read again when its turn comes.

import { InputError } from "../../base/input-error.ts";
import { finish, type Hasher } from "../../base/job.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { PlainFile } from "../../intake/files.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { InputRecord } from "../../report/report.ts";
import type { Content } from "./content.ts";
import { recognize } from "./recognize.ts";

export type Release = (content: Content, file: PlainFile, record: InputRecord) => Content;

export function releaser(keptBytes: number, hasher: Hasher = sha256Hex): Release {
  let read = 0;
  return (content: Content, file: PlainFile, record: InputRecord): Content => {
    if (content.role !== "evidence") return content;
    const isKept = read < keptBytes;
    read += record.bytes;
    const evidence =
      !isKept && content.kind.release?.(content.evidence, evidenceReader(file, record, hasher));
    return evidence ? { ...content, evidence } : content;
  };
}

function evidenceReader(
  { bytes, readAgain, ...file }: PlainFile,
  record: InputRecord,
  hasher: Hasher,
): () => unknown {
  // What came out of an archive keeps its bytes, and loses only its index.
  const source = readAgain ?? bytes;
  return (): unknown => {
    const again = typeof source === "function" ? source() : source;
    if (hasher(again) !== record.sha256)
      throw new InputError("The file changed while it was being verified. Verify it again.", file.name);
    const content = finish(recognize({ ...file, bytes: again }, new Diagnostics()));
    return content.role === "evidence" && content.evidence;
  };
}
