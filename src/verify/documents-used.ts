// A file is read before anyone knows that it is a document. What was said of it then may be wrong now.
import { groupBy } from "../base/collections.ts";
import type { UsedDocument } from "../evidence/kind.ts";
import type { UnreadableFile } from "../intake/unreadable.ts";
import type { InputProblem, InputRecord } from "../report/report.ts";
import type { Evidence } from "./admit-evidence.ts";

export interface Excused {
  /** The notes and errors that called a document, or something inside it, skipped or unreadable. */
  problems: Set<InputProblem | undefined>;
  unreadable: Set<UnreadableFile>;
}

/** What begins as a case stays an error, so that no case can hide another by naming it as a document. */
export function excusedBy(documents: Iterable<InputRecord>, { files, passedOver }: Evidence): Excused {
  const excused: Excused = { problems: new Set(), unreadable: new Set() };
  for (const [opened, records] of groupBy(documents, (record) => files.originOf(record))) {
    const isDocument = isAmong(records);
    const unread = opened.unreadable.filter(({ name }) => isDocument(name));
    const cases = new Set(
      unread.filter(({ holds }) => holds === "events" || holds === "exchanges").map(({ name }) => name),
    );
    for (const file of unread) if (!cases.has(file.name)) excused.unreadable.add(file);
    for (const problem of [...opened.diagnostics.errors, ...opened.diagnostics.notes])
      if (isDocument(problem.input) && !cases.has(problem.input)) excused.problems.add(problem);
    for (const record of [...opened.records, ...records].filter(({ name }) => isDocument(name)))
      for (const problem of passedOver.get(record) ?? []) excused.problems.add(problem);
  }
  return excused;
}

/** Evidence stays listed, so that no case can hide another by naming it as a private document. */
export function withoutPrivate(
  files: readonly InputRecord[],
  used: readonly UsedDocument[],
  { items }: Evidence,
): InputRecord[] {
  const hidden = new Set(used.filter(({ isPrivate }) => isPrivate).map(({ file }) => file));
  for (const { record } of items) hidden.delete(record);
  return files.filter((file) => !hidden.has(file));
}

/** Whether a name is that of one of these files, or of something inside one. */
export function isAmong(records: readonly InputRecord[]): (name: string) => boolean {
  const names = new Set(records.map(({ name }) => name));
  return (name: string): boolean =>
    [...name.matchAll(/\/|$/g)].some(({ index }) => names.has(name.slice(0, index)));
}
