// One task's receipts, each with its row in the spine, the journal and the audit log.
import { groupBy, sortedUnique } from "../../../base/collections.ts";
import { mirroredHash } from "./audit.ts";
import { isMessageRow, type Journal } from "./journal.ts";
import type { Line } from "./lines.ts";
import { fileNameOf, folderKey, runIdOf, type Seq, slugInRunId, slugOf } from "./naming.ts";
import { textAt } from "./receipt.ts";
import { type FiledReceipt, type Folder, folderOf, type Store } from "./store.ts";

/** What identifies a thread. If all its receipts were removed, only its slug or run id may be known. */
export interface ThreadName {
  taskId: string | undefined;
  slug: string;
  runId: string | undefined;
}

/** One message. It has no receipt if only the other records show that there was one. */
export interface Step {
  id: string;
  seq: Seq | undefined;
  receipt?: FiledReceipt;
  row?: Line;
  entry?: Line;
  mirror?: Line;
  /** For a gap in the numbering: the last missing number. `seq` is the first. */
  skippedTo?: Seq;
}

export type Signed = Step & { receipt: FiledReceipt };

export interface Thread extends ThreadName {
  store: Store;
  folder: Folder;
  journal: Journal | undefined;
  /** By message hash. */
  mirrors: ReadonlyMap<string, readonly Line[]>;
  /** By `seq`. */
  signed: Signed[];
  missing: Step[];
}

/** Thousands of tasks can share a folder, so each thread reports only this many of the folder's faults. */
const SHARED_FAULTS = 20;

export function nameOfTask(taskId: string): ThreadName {
  return { taskId, slug: folderKey(slugOf(taskId)), runId: folderKey(runIdOf(taskId)) };
}

/** Every thread that any record mentions, so that deleting all of a thread's receipts does not hide it. */
export function threadNamesIn({ folders, journals, audit }: Store): ThreadName[] {
  const stated = [...folders.values()].flatMap(({ byTask }) => [...byTask.keys()]);
  const names = sortedUnique([...stated, ...audit.mirrorsByTask.keys()])
    .filter(Boolean)
    .map(nameOfTask);
  const runIds = new Set(names.map(({ runId }) => runId));
  for (const runId of sortedUnique(journals.keys())) {
    if (runIds.has(runId) || !journals.get(runId)?.rows.some(isMessageRow)) continue;
    const slug = slugInRunId(runId);
    names.push({ taskId: runIdOf(slug) === runId ? slug : undefined, slug, runId });
  }
  const slugs = new Set(names.map(({ slug }) => slug));
  const orphans = sortedUnique(folders.keys()).filter((slug) => !slugs.has(slug));
  return names.concat(orphans.map((slug) => ({ taskId: undefined, slug, runId: undefined })));
}

export function threadOf(store: Store, name: ThreadName): Thread {
  const folder = store.folders.get(name.slug) ?? folderOf();
  const journal = store.journals.get(name.runId ?? "");
  const mirrors = groupBy((name.taskId && store.audit.mirrorsByTask.get(name.taskId)) || [], mirroredHash);
  const entries = groupBy(journal?.rows ?? [], ({ node }) => textAt(node, "event_hash"));
  const signed = (folder.byTask.get(name.taskId ?? "") ?? []).map(
    (receipt): Signed => ({
      id: String(receipt.seq),
      seq: receipt.seq,
      receipt,
      // No spine row has the hash of an edited receipt, so fall back on the row that names its file.
      row:
        store.spine.byContentHash.get(receipt.contentHash)?.[0] ??
        folder.rowsByFile.get(fileNameOf(receipt.seq))?.at(-1),
      entry: entries.get(textAt(receipt.node, "journal_root"))?.[0],
      mirror: mirrors.get(receipt.messageHash)?.[0],
    }),
  );
  const thread = { ...name, store, folder, journal, mirrors, signed };
  return { ...thread, missing: missingSteps(thread) };
}

/** The folder's faults that this thread reports: all if it is the only thread there, otherwise the first few. */
export function shareOf<T>({ folder, signed }: Pick<Thread, "folder" | "signed">, faults: T[]): T[] {
  return signed.length > 0 && folder.byTask.size === 1 ? faults : faults.slice(0, SHARED_FAULTS);
}

/** The messages that have no receipt. Records with the same message hash count as one missing message. */
function missingSteps(thread: Omit<Thread, "missing">): Step[] {
  const { folder, journal, mirrors, signed } = thread;
  const held = new Set(signed.map(({ receipt }) => receipt.messageHash));
  const steps = new Map<string, Step>();
  const stepFor = (hash: string, seq: Seq | undefined): Step => {
    const step = steps.get(hash) ?? { id: `missing-${steps.size + 1}`, seq };
    steps.set(hash, step);
    return step;
  };
  // Changing the task id in a thread's last receipt would otherwise remove it from the thread unnoticed.
  const displaced = folder.rowsWithOtherFile
    .slice(0, folder.byTask.size > SHARED_FAULTS ? SHARED_FAULTS + signed.length : undefined)
    .flatMap(({ row, taskId }) => (taskId === thread.taskId ? [] : row));
  for (const row of [...shareOf(thread, folder.rowsWithoutFile), ...displaced]) {
    const seq = /^\d{1,15}\.json$/.test(row.fileName) ? Number.parseInt(row.fileName, 10) : undefined;
    stepFor(textAt(row.node, "step_id"), seq).row = row;
  }
  for (const entry of journal?.rows.filter(isMessageRow) ?? []) {
    const hash = textAt(entry.node, "message_hash");
    if (!held.has(hash)) stepFor(hash, entry.node?.get("seq")?.integer).entry = entry;
  }
  for (const [hash, [mirror]] of mirrors) if (!held.has(hash)) stepFor(hash, undefined).mirror = mirror;
  for (const [hash, step] of steps) {
    const named = step.seq === undefined ? [] : (folder.rowsByFile.get(fileNameOf(step.seq)) ?? []);
    step.row ??= named.slice(0, SHARED_FAULTS).find(({ node }) => textAt(node, "step_id") === hash);
  }
  const bySeq = groupBy(steps.values(), ({ seq }) => String(seq));
  let expected = 0n;
  for (const { receipt } of signed) {
    if (receipt.seq > expected) {
      const step = bySeq.get(String(expected))?.[0] ?? stepFor(`gap ${expected}`, expected);
      step.skippedTo = BigInt(receipt.seq) - 1n;
    }
    expected = BigInt(receipt.seq) + 1n;
  }
  return [...steps.values()];
}

/** The messages with and without a receipt, in the order of their numbers. */
export function stepsOf({ signed, missing }: Thread): Step[] {
  const place = ({ seq }: Step): Seq => seq ?? Number.MAX_VALUE;
  return [...missing, ...signed].sort((a, b) => Number(place(a) > place(b)) - Number(place(a) < place(b)));
}
