// Reads a `.sdd` folder, and notes the faults that can be found without choosing a task or trusting a key.

import { groupBy, isDefined } from "../../../base/collections.ts";
import { mapInBatches, type Runner } from "../../../base/job.ts";
import { verifyAllEd25519 } from "../../../crypto/ed25519-batch.ts";
import { type Audit, readAudit } from "./audit.ts";
import type { Fault } from "./fault.ts";
import { type Journal, readJournal } from "./journal.ts";
import type { Part } from "./layout.ts";
import { type Line, readWhole, type StoreFile } from "./lines.ts";
import { fileNameOf, folderKey } from "./naming.ts";
import { malformation, type Receipt, readReceipt, signedPartOf, textAt } from "./receipt.ts";
import { readSpine, type Spine, type SpineRow } from "./spine.ts";

export interface FiledReceipt extends Receipt {
  input: string;
  signatureHolds: boolean;
}

interface ReceiptFile {
  input: string;
  slug: string;
  fileName: string;
  /** Either the receipt, or why the file is left out. */
  receipt?: FiledReceipt;
  refusal?: Fault & { code: "receipt_malformed" | "receipt_misplaced" };
}

/** The receipt files in one thread folder, compared with the files that the spine names for it. */
export interface Folder {
  byTask: ReadonlyMap<string, readonly FiledReceipt[]>;
  receiptCount: number;
  leftOut: ReceiptFile[];
  rowsByFile: ReadonlyMap<string, readonly SpineRow[]>;
  /** For each file that the spine names and the folder lacks, the first row that names it. */
  rowsWithoutFile: SpineRow[];
  /**
   * For each file whose receipt matches none of the rows that name the file: the last such row, and the
   * receipt's task.
   */
  rowsWithOtherFile: { row: SpineRow; taskId: string }[];
  /** For each file that several rows name, those rows. */
  reusedPaths: (readonly SpineRow[])[];
}

export interface Store {
  name: string;
  /** By slug. */
  folders: ReadonlyMap<string, Folder>;
  spine: Spine;
  head: Line | undefined;
  /** By run id. */
  journals: ReadonlyMap<string, Journal>;
  audit: Audit;
}

export async function readStore(name: string, files: readonly StoreFile[], runner: Runner): Promise<Store> {
  const byPart = groupBy(files, ({ part }) => part);
  const filesOf = (part: Part): StoreFile[] => byPart.get(part) ?? [];
  const receiptFiles = await runner.run(
    mapInBatches("Reading receipts", filesOf("receipt"), readReceiptFile),
  );
  const receipts = receiptFiles.map(({ receipt }) => receipt).filter(isDefined);
  const holds = await verifyAllEd25519(receipts, signedPartOf, runner);
  for (const [index, receipt] of receipts.entries()) receipt.signatureHolds = holds[index] === true;
  const spine = await runner.run(readSpine(filesOf("spine")[0]));
  const journals = new Map<string, Journal>();
  for (const [done, file] of filesOf("journal").entries()) {
    const overall = { stage: "Reading journals", done, total: filesOf("journal").length };
    journals.set(folderKey(file.path.split("/")[1] ?? ""), await runner.run(readJournal(file), overall));
  }
  const bySlug = groupBy(receiptFiles, ({ slug }) => slug);
  const slugs = new Set([...bySlug.keys(), ...spine.bySlug.keys()].filter(isDefined));
  return {
    name,
    folders: new Map([...slugs].map((slug) => [slug, folderOf(bySlug.get(slug), spine.bySlug.get(slug))])),
    spine,
    head: filesOf("head").map(readWhole)[0],
    journals,
    audit: await runner.run(readAudit(filesOf("audit"))),
  };
}

function readReceiptFile(file: StoreFile): ReceiptFile {
  const [, slug = "", fileName = ""] = file.path.split("/");
  const place = { input: file.name, slug: folderKey(slug), fileName };
  const { node, faults } = readWhole(file);
  const fault = node ? malformation(node) : faults[0];
  if (!node || fault) return { ...place, refusal: { ...(fault as Fault), code: "receipt_malformed" } };
  const receipt = readReceipt(node);
  if (fileNameOf(receipt.seq) === fileName)
    return { ...place, receipt: { ...receipt, input: file.name, signatureHolds: false } };
  const clause = `holds receipt ${receipt.seq}, which belongs in ${fileNameOf(receipt.seq)}`;
  return { ...place, refusal: { code: "receipt_misplaced", clause, member: "seq" } };
}

export function folderOf(files: readonly ReceiptFile[] = [], rows: readonly SpineRow[] = []): Folder {
  const receipts = files.map(({ receipt }) => receipt).filter(isDefined);
  const present = new Set(files.map(({ fileName }) => fileName));
  const rowsByFile = groupBy(rows, ({ fileName }) => fileName);
  return {
    byTask: groupBy(
      receipts.sort((a, b) => (a.seq < b.seq ? -1 : 1)),
      ({ taskId }) => taskId,
    ),
    receiptCount: receipts.length,
    leftOut: files.filter(({ refusal }) => refusal),
    rowsByFile,
    rowsWithoutFile: [...rowsByFile].flatMap(([fileName, [row]]) => (present.has(fileName) ? [] : row)),
    rowsWithOtherFile: receipts.flatMap(({ seq, contentHash, taskId }) => {
      const named = rowsByFile.get(fileNameOf(seq));
      const row = named?.some(({ node }) => textAt(node, "content_hash") === contentHash)
        ? undefined
        : named?.at(-1);
      return row ? { row, taskId } : [];
    }),
    reusedPaths: [...rowsByFile.values()].filter(({ length }) => length > 1),
  };
}
