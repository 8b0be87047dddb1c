// A case's documents as reports list them.

import { truncate } from "../base/text.ts";
import { isCase, isWithheld } from "../evidence/case/index.ts";
import { type DocumentRow, documentRows } from "../evidence/case/views/index.ts";
import type { InputRecord } from "../report/report.ts";
import type { Judged } from "../views/basis.ts";
import type { ResultDetails } from "../views/details.ts";
import { andMore, type Content, code, html, lines, table, toneBadge } from "./html.ts";

const IN_REPORT = 200;
const LONGEST_NAME = 200;

/** With the name cut to a length that fits a line, and with what a match is worth. */
export function documentsOf(details: ResultDetails): DocumentRow[] {
  return (isCase(details) ? documentRows(details.verified) : []).map((row) => {
    const { name, outcome, file, coverage } = row;
    const caveat = file && coverage === "none" ? ", but no trusted root covers its digest" : "";
    return { ...row, name: truncate(name, LONGEST_NAME), outcome: outcome + caveat };
  });
}

/** The files that a result was made from, less those whose names a rulebook keeps private. */
export function filesShown(details: Judged): readonly InputRecord[] {
  const { files } = details.basis;
  if (!isCase(details)) return files;
  const { documents, privacy } = details.verified;
  const hidden = new Set(documents.map((document) => isWithheld(document, privacy) && document.file?.sha256));
  return files.filter(({ sha256 }) => !hidden.has(sha256));
}

export function documentsSection(details: ResultDetails): Content {
  const documents = documentsOf(details);
  if (documents.length === 0) return undefined;
  const rows = documents
    .slice(0, IN_REPORT)
    .map(({ name, sha256, event, tone, outcome, status, file }) => [
      lines([name, sha256 && code(sha256)]),
      lines([event.title, code(event.id)]),
      lines([toneBadge(tone, outcome), file?.name, file && status === "differs" && code(file.sha256)]),
    ]);
  return html`<h3>Documents</h3>${table(["Document", "Event", "Outcome"], rows)}${andMore(documents.length - IN_REPORT, "more document")}`;
}
