import { safeFileName } from "../../../base/file-name.ts";
import { type Page, pageOf } from "../../../base/paging.ts";
import { isCase } from "../../../evidence/case/index.ts";
import {
  type DocumentRow,
  documentRows,
  type EmbeddedFile,
  embeddedFiles,
} from "../../../evidence/case/views/index.ts";
import type { OpenResults } from "../open-results.ts";

/** `size` is undefined when the content cannot be decoded. */
export type EmbeddedRow = Omit<EmbeddedFile, "read"> & { index: number; size: number | undefined };

/** A case with more exchanges is taken to hold files, because looking would hold up its graph. */
const EXCHANGES_SEARCHED = 2000;

export function hasFiles(open: OpenResults, id: string): boolean {
  const details = open.details(id);
  if (!isCase(details)) return false;
  const { verified } = details;
  return (
    verified.documents.length > 0 ||
    verified.context.model.bundle.exchanges.length > EXCHANGES_SEARCHED ||
    embeddedFiles(verified).length > 0
  );
}

export function documents(open: OpenResults, id: string, page: number, size: number): Page<DocumentRow> {
  return pageOf(documentRows(open.case(id)), page, size);
}

export function embedded(open: OpenResults, id: string, page: number, size: number): Page<EmbeddedRow> {
  const { items, ...paging } = pageOf([...embeddedFiles(open.case(id)).entries()], page, size);
  return {
    ...paging,
    items: items.map(([index, { read, ...file }]) => ({ ...file, index, size: read()?.length })),
  };
}

/** A saved file loses its mark, so one that is not covered says so in its name. */
export function embeddedContent(
  open: OpenResults,
  id: string,
  index: number,
): { name: string; bytes: Uint8Array } {
  const verified = open.case(id);
  const file = embeddedFiles(verified)[index];
  const bytes = file?.read();
  if (!file || !bytes) throw new Error("that file cannot be decoded.");
  const mark = verified.result.simulation ? "SIMULATION-" : file.coverage === "none" ? "NOT-COVERED-" : "";
  return { name: mark + safeFileName(file.name), bytes };
}
