// A case's documents, for the terminal and the HTML report.

import { count, quote, truncate } from "../base/text.ts";
import { isCase, isWithheld } from "../evidence/case/index.ts";
import { type DocumentRow, documentRows } from "../evidence/case/views/index.ts";
import { TONE_MARKS } from "../report/outcome.ts";
import type { InputRecord } from "../report/report.ts";
import type { Judged } from "../views/basis.ts";
import type { ResultDetails } from "../views/details.ts";
import { type Content, code, html, lines, table } from "./html.ts";

const IN_TERMINAL = 20;
const IN_REPORT = 200;
const LONGEST_NAME = 200;

function rowsOf(details: ResultDetails): DocumentRow[] {
  return isCase(details) ? documentRows(details.verified) : [];
}

function outcomeOf({ outcome, file, coverage }: DocumentRow): string {
  return file && coverage === "none" ? `${outcome}, but no trusted root covers its digest` : outcome;
}

export function documentLines(details: ResultDetails): string[] {
  const rows = rowsOf(details);
  if (rows.length === 0) return [];
  return [
    "Documents",
    ...rows.slice(0, IN_TERMINAL).map((row) => {
      const { tone, name, event, file } = row;
      return `  ${TONE_MARKS[tone]} ${truncate(name, LONGEST_NAME)} (${event.title}, event ${quote(event.id)}): ${outcomeOf(row)}${file ? `  (${file.name})` : ""}`;
    }),
    ...(rows.length > IN_TERMINAL
      ? [`  … and ${count(rows.length - IN_TERMINAL, "more document")}: see --json.`]
      : []),
  ];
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
  const rows = rowsOf(details);
  const cellsOf = (row: DocumentRow): Content[] => {
    const { name, sha256, event, tone, status, file } = row;
    return [
      lines([truncate(name, LONGEST_NAME), sha256 && code(sha256)]),
      lines([event.title, code(event.id)]),
      lines([
        html`<span class="status ${tone}">${TONE_MARKS[tone]} ${outcomeOf(row)}</span>`,
        file?.name,
        file && status === "differs" && code(file.sha256),
      ]),
    ];
  };
  return (
    rows.length > 0 &&
    html`<h3>Documents</h3>${table(["Document", "Event", "Outcome"], rows.slice(0, IN_REPORT).map(cellsOf))}${
      rows.length > IN_REPORT &&
      html`<p class="muted">And ${count(rows.length - IN_REPORT, "more document")}.</p>`
    }`
  );
}
