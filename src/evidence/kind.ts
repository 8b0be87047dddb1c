// The one interface that every kind of evidence has. Only `id`, `recognize` and `verify` are required.

import type { Capture } from "../a2a/model.ts";
import type { Job, Runner } from "../base/job.ts";
import type { InThreads } from "../base/threads.ts";
import type { Claimant, Pair } from "../core/anchors/pairing.ts";
import type { AttachedVerdict, CustodyTrust, DocumentFiles } from "../core/trust.ts";
import type { Layout } from "../intake/files.ts";
import type { UnreadableFile } from "../intake/unreadable.ts";
import type { KeyTable } from "../json/key-table.ts";
import type { JsonNode } from "../json/node.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { InputNote, InputProblem, InputRecord, Result, TrustRecord } from "../report/report.ts";
import type { Trust } from "../trust/resolve.ts";
import type { StatedTrust } from "../trust/stated.ts";
import type { ResultDetails } from "../views/details.ts";

/** `Content` is what the kind makes of a file. No other code looks inside it. */
export interface EvidenceKind<Content = unknown> {
  id: string;

  // Reading

  /** Undefined when the file is not of this kind. It throws an `InputError` for one that is, and is malformed. */
  recognize(file: JsonFile): Job<Content | undefined>;
  /** Its files look like parts of other evidence, so every other kind is asked first. */
  recognizesLast?: boolean;
  /** For evidence that is a folder, whose files are known by their paths. */
  layout?: Layout;
  /** Makes one piece of each such folder. `unread` are the errors of the files that came with it. */
  gather?(
    files: readonly Read<Content>[],
    unread: readonly InputProblem[],
    diagnostics: Diagnostics,
  ): Gathered<Content>[];
  /** Trust that came inside the file. It is only offered. */
  trustIn?(item: Read<Content>): StatedTrust | undefined;
  /** Whether the file is one A2A message, which beside a folder of receipts is a message's body. */
  isLoneMessage?(content: Content): boolean;
  /** Whether these bytes are a secret key of the evidence, and so must appear in no report. */
  isSecretOf?(content: Content, candidate: Uint8Array): boolean;
  /** What can stand in for the content in little memory, if anything can. */
  release?(content: Content, file: ReleasedFile<Content>): Content | undefined;

  // Judging

  /** Joins files that belong together. What it leaves out is not judged. */
  join?(items: readonly EvidenceItem<Content>[], context: JoinContext): Joined<Content>;
  /** For evidence that a case's root anchors: what it says of itself, by which it finds its root. */
  claimOf?(content: Content): Claim | undefined;
  /** The roots of its editions, oldest first, if it has several and its hashes show them. */
  editionRootsOf?(content: Content, trust: Trust): Job<string[]>;
  /** The case that the file stands for, if any. The documents that lie beside it may be that case's. */
  caseOf?(content: Content): Pick<Claimant, "caseId"> | undefined;
  /** It calls `run.identify` itself, because only judging an item shows whether what came with it fits. */
  identifiesItems?: boolean;
  /** What it holds that other kinds verify. */
  containerOf?(item: EvidenceItem<Content>): Container | undefined;
  /** Judges the receipts of this kind inside another kind's evidence. */
  verifyEmbedded?(container: Container, run: Run): Promise<Embedded>;
  verify(items: readonly EvidenceItem<Content>[], run: Run): Promise<Found[]>;

  // Sealing

  /** The receipts in it that can be attached to the events of a draft. */
  receiptsIn?(item: Read<Content>, runner: Runner): Promise<LooseReceipt[]>;
}

export type Claim = Omit<Claimant, "id" | "sha256">;

export type JsonFile = {
  name: string;
  diagnostics: Diagnostics;
  /** What is unusual about the file and changes no hash. A kind may add to it. */
  tolerated: string[];
} & (
  | { shape: "document"; document: JsonNode; family: string | undefined }
  | { shape: "list" | "lines"; records: JsonNode[] }
  /** Text that does not parse as a whole, such as a log that was cut off. */
  | { shape: "damaged"; bytes: Uint8Array }
);

export interface Read<Content> {
  record: InputRecord;
  content: Content;
}

/** A file that was let go to save memory. */
export interface ReleasedFile<Content> {
  /** Reads it again, and throws an `InputError` if it has changed. */
  content(): Content;
  /** Whatever it holds now, for another thread to read. */
  bytes(): Uint8Array;
}

export interface Gathered<Content> extends Read<Content> {
  members: [InputRecord, ...InputRecord[]];
}

export interface EvidenceItem<Content = unknown> extends Read<Content> {
  /** It begins as its digest does. Once `Run.identify` has seen it, it is also the id of its main result. */
  id: string;
  /** The same for two items only if they lay in one folder and came together. Names cannot tell that. */
  directory: string;
  /** The files of the items that were joined to it. */
  joined?: InputRecord[];
}

export interface UsedDocument {
  file: InputRecord;
  /** It has a digest that the case commits to, and not just a document's name. */
  matches: boolean;
  /** A rulebook marks its name or its digest as private. */
  isPrivate: boolean;
}

export interface JoinContext extends Pick<Run, "trust" | "diagnostics"> {
  unreadable: readonly UnreadableFile[];
}

export interface Joined<Content> {
  items: EvidenceItem<Content>[];
  /** Cases that must wait for a file that could not be used. */
  waiting: UnreadableFile[];
}

/** A record inside a file. `path` is a JSON Pointer into `input`. */
export interface Entry {
  node: JsonNode;
  input: string;
  path: string;
  hash: string;
}

/** A case holds exchanges and receipts, and a capture holds traffic. */
export interface Container {
  itemId: string;
  inputs: string[];
  exchanges: readonly Entry[];
  receipts: readonly Entry[];
  capture?: Capture;
  /** Set if `exchanges` must first be read again: the names of all members that they may have. */
  names?: KeyTable;
}

export interface LooseReceipt {
  kind: "message_receipt" | "task_evidence";
  content: JsonNode;
  taskId: string;
  input: string;
  /** It is one of a folder's many, so it need not belong to any of the cases being sealed. */
  optional: boolean;
}

/** Whole kinds of trust record, or single records. */
export type TrustUsed = readonly (string | TrustRecord)[];

export interface Embedded {
  /** By the hash of the receipt's entry. */
  verdicts: [string, AttachedVerdict][];
  trustUsed: TrustUsed;
}

export interface Found {
  details: ResultDetails;
  /** The item that it is of, if that has another id. A result with a parent is of its parent's item. */
  itemId?: string;
  /** Beside its root, its profile and its rulebooks. */
  trustUsed: TrustUsed;
  /** Other files that it was judged with, such as an invoice. */
  documents?: readonly UsedDocument[];
}

/** Which cases get the advisory audit of their exchanges. By default, those that it does not delay. */
export type AuditScope = "none" | "small" | "all";

/** What a run works out and keeps, beyond its decisions. */
export interface Extent {
  audit: AuditScope;
  /** No case of a longer queue is audited, because nothing would show it. */
  mostAudited?: number;
  /** Each case's model and the traffic behind its audit are let go. A model is read again if an export needs it. */
  isLean?: boolean;
  /** They decide the cases whose files were let go. They must run `caseProgram`. */
  threads?: InThreads;
}

/** What a kind may ask of the run that it is part of. */
export interface Run {
  extent: Extent;
  trust: Trust;
  runner: Runner;
  diagnostics: Diagnostics;
  containers: readonly Container[];
  custody?: CustodyTrust;
  files: { beside(bundle: InputRecord, caseId: string | undefined): DocumentFiles };
  itemsOf<Content>(kind: EvidenceKind<Content>): readonly EvidenceItem<Content>[];
  /**
   * Gives the item its lasting id, or returns false for a copy of one that has it, which is then left out. `misfits` are the
   * digests of the files that came with it and are not those that it commits to.
   */
  identify(item: EvidenceItem, misfits?: readonly string[]): boolean;
  /** For an item with a claim. */
  pairOf(itemId: string): Pair;
  /** What every kind says of the container's receipts. */
  verifyEmbedded(container: Container): Promise<Embedded>;
  /** A result of a kind that comes earlier in the registry. */
  resultOf(id: string): Result | undefined;
  /** A note that goes into the report, and into any report on this item alone. */
  note(itemId: string, note: InputNote): void;
}

export function entriesOfKind({ receipts }: Container, kind: string): Entry[] {
  return receipts.filter(({ node }) => node.get("kind")?.is(kind));
}

/** For `recognize` to throw when a file has the kind's shape and holds nothing. The message completes "It is …". */
export class NotEvidence extends Error {}

/** For a kind that recognizes its files too quickly to need a pause. */
export function atOnce<Content>(
  recognize: (file: JsonFile) => Content | undefined,
): EvidenceKind<Content>["recognize"] {
  // biome-ignore lint/correctness/useYield: there is nothing to pause for
  return function* (file: JsonFile): Job<Content | undefined> {
    return recognize(file);
  };
}
