// Reads a bundle, a second file or a disclosure, and notes what was unusual about it.

import { type Gap, readCallLines } from "../../a2a/call-lines.ts";
import type { Job } from "../../base/job.ts";
import { count, listOf } from "../../base/text.ts";
import { type Bundle, type BundleContent, hashBundle } from "../../core/format/bundle.ts";
import {
  isSecondFile,
  recordsInDocument,
  recordsInList,
  recordsInTornLog,
} from "../../core/format/recognize.ts";
import type { KeyTable } from "../../json/key-table.ts";
import type { Claim, JsonFile, ReleasedFile } from "../kind.ts";
import { type Disclosure, readDisclosure } from "./disclosure/read.ts";

export type CaseContent =
  /** `gaps` are the calls of a recorder's log that lack their answer. */
  | { type: "bundle" | "second-file"; bundle: Bundle; gaps?: Gap[] }
  | { type: "disclosure"; disclosure: Disclosure }
  /** A bundle that was let go to save memory. */
  | { type: "released"; claim: Claim; names: KeyTable; file: ReleasedFile<CaseContent> };

export function claimOf(content: CaseContent): Claim {
  if (content.type === "released") return content.claim;
  if (content.type === "disclosure") {
    const { inputs, majorityCaseId, statedRoot } = content.disclosure;
    return { kind: "disclosure", inputs, caseId: majorityCaseId, statedRoot };
  }
  const { inputs, majorityCaseId, document, events } = content.bundle;
  const stated = document?.get("case_merkle_root") ?? events[0]?.node.get("case_merkle_root");
  return { kind: "bundle", inputs, caseId: majorityCaseId, statedRoot: stated?.string };
}

/** What gives the file's bundle. Undefined for a second file or a disclosure. */
export function bundleReader(content: CaseContent): (() => Bundle) | undefined {
  if (content.type === "released") return (): Bundle => bundleReader(content.file.content())?.() as Bundle;
  return content.type === "bundle" ? (): Bundle => content.bundle : undefined;
}

export function* recognizeCase(file: JsonFile): Job<CaseContent | undefined> {
  const { name } = file;
  let content = file.shape === "damaged" ? tornLog(file) : bareRecords(file);
  if (!content && file.shape === "document") {
    if (file.family === "disclosure")
      return { type: "disclosure", disclosure: readDisclosure(file.document, name) };
    content = recordsInDocument(file.document, file.family, name);
  }
  if (!content) return undefined;
  const { exchanges, gaps, unanswered } = readCallLines(content);
  // A note goes into reports, so it names none of the log's cases.
  if (gaps.length > 0)
    file.diagnostics.note(
      name,
      "tolerated",
      `This log lacks all or part of the answer to ${count(gaps.length, "call")}.`,
    );
  return {
    type: isSecondFile(content) ? "second-file" : "bundle",
    bundle: yield* hashBundle({ ...content, exchanges, unanswered }, name),
    gaps,
  };
}

function bareRecords(file: Exclude<JsonFile, { shape: "damaged" }>): BundleContent | undefined {
  const content = recordsInList(file.shape === "document" ? [file.document] : file.records, file.name);
  if (content)
    file.tolerated.push(
      file.shape === "lines" ? "one record a line (JSON Lines)" : "bare records in place of a bundle",
    );
  return content;
}

function tornLog({ name, bytes, diagnostics }: JsonFile & { shape: "damaged" }): BundleContent | undefined {
  const log = recordsInTornLog(bytes, name);
  if (log)
    diagnostics.note(
      name,
      "skipped",
      `Record ${listOf(log.torn.map(String))} of this log is unfinished or unreadable, as after a crash, and was left out.`,
    );
  return log?.content;
}
