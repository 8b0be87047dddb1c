// One file that the reviewer gave → everything that it holds, read and hashed.

import { InputError, messageOf } from "../../base/input-error.ts";
import type { Progress, Runner } from "../../base/job.ts";
import { sha256OfFile } from "../../crypto/sha256.ts";
import { LAYOUT } from "../../evidence/registry.ts";
import { type Place, type PlainFile, type Source, whyUnread } from "../../intake/files.ts";
import { readHmacKey } from "../../intake/hmac-key.ts";
import { beginsAsJson } from "../../intake/sniff.ts";
import { readAnyTable } from "../../intake/spreadsheet/any-table.ts";
import { Unpacker } from "../../intake/unpack.ts";
import { type UnreadableFile, unreadableFile } from "../../intake/unreadable.ts";
import { OversizedError, refuseOversized } from "../../json/read.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { InputRecord } from "../../report/report.ts";
import type { GivenFile } from "../inputs.ts";
import { readSavedReview } from "../saved-review/read-review.ts";
import type { SavedReview } from "../saved-review/saved-review.ts";
import type { Content } from "./content.ts";
import { recognize } from "./recognize.ts";
import { recognizeWorkbook } from "./recognize-list.ts";
import type { Release } from "./release.ts";
import { holdsPemKey } from "./secrets.ts";

export interface Item {
  record: InputRecord;
  contained: boolean;
  content: Content;
  /** Kept for what may date a case: a time-stamp, and a file that can state a root. */
  file?: PlainFile;
}

/** An archive inside another, a damaged one, or a file that was dropped for what only looks like a secret. */
export interface SetAside {
  record: InputRecord;
  file: PlainFile;
  isArchive: boolean;
  mayHoldSecret: boolean;
}

export interface OpenedFile {
  /** The file itself, then what was unpacked from it. */
  records: InputRecord[];
  /** It was found in a folder, and not picked out by the reviewer. */
  contained: boolean;
  items: Item[];
  diagnostics: Diagnostics;
  unreadable: UnreadableFile[];
  /** What a saved review keeps: the file as it came or, if it held a private key, its other files. */
  originals: PlainFile[];
  /** Files that reach a report or a saved review only if a case names them as its documents. */
  setAside: SetAside[];
  /** The SHA-256 of the archive that it was in, before a saved review took it out. */
  fromArchive?: string;
  /** Set when the file is a saved review, whose evidence is then opened as files of its own. */
  review?: { saved: SavedReview; evidence: { opened: OpenedFile; batch: number | "unlisted" }[] };
}

export interface Reading {
  runner: Runner;
  /** Reported in place of this file's own progress, when it is one of many. */
  overall?: Progress;
  /** Hears of each item as soon as it is read. The evidence in a saved review is not announced. */
  onItem?: (item: Item) => void;
  release?: Release;
}

export async function openFile(
  source: GivenFile,
  place: Place | undefined,
  reading: Reading,
): Promise<OpenedFile> {
  const { runner, overall } = reading;
  const opened = nothingOpened(source);
  const unread = source.contained || place ? whyUnread(source.name, place) : undefined;
  if (unread) {
    opened.diagnostics.note(source.name, "skipped", unread);
    return opened;
  }
  let file: PlainFile | undefined;
  try {
    refuseOversized(source.size);
    const { name, contained, readAgain, readAs } = source;
    file = { name, contained, readAgain, place, bytes: await read(source) };
    if (readAs?.kind === "table")
      return { ...opened, items: [await tableIn(file, readAs.name, runner, opened)] };
    if (readAs && readAs.kind !== "records") return { ...opened, items: [await itemAs(readAs, file)] };
    const reopened = place
      ? undefined
      : await runner.run(readSavedReview(file, LAYOUT, opened.diagnostics), overall);
    if (!reopened) return await openPlainOrArchive(file, reading);
    opened.records.push(await recordOf(file, runner));
    opened.review = { saved: reopened.review, evidence: [] };
    const placeOf = LAYOUT(reopened.evidence.map(({ name }) => name));
    for (const { batch, fromArchive, ...original } of reopened.evidence) {
      const inner = await openPlainOrArchive(
        { ...original, place: placeOf(original.name) },
        { ...reading, onItem: undefined },
      );
      opened.review.evidence.push({ opened: { ...inner, fromArchive }, batch });
    }
  } catch (error) {
    opened.diagnostics.record(source.name, error);
    opened.unreadable.push(unreadableFile(source.name, undefined));
    if (file && !source.readAs)
      opened.setAside.push({
        record: await recordOf(file, runner),
        file,
        isArchive: true,
        mayHoldSecret: true,
      });
  }
  return opened;
}

async function itemAs(
  readAs: Exclude<GivenFile["readAs"], { kind: "records" | "table" } | undefined>,
  file: PlainFile,
): Promise<Item> {
  const { name, bytes, contained } = file;
  // Not even a digest of the key is kept: for a long key, HMAC accepts the digest in its place.
  if (readAs.kind === "hmac-key")
    return {
      record: { name, bytes: 0, sha256: "" },
      contained,
      content: {
        role: "declared",
        stated: { hmacKeys: [{ key: readHmacKey(bytes), source: name, folder: readAs.folder }] },
      },
    };
  const record = await recordOf(file);
  const body = { task_id: readAs.taskId, seq: readAs.seq, sha256: record.sha256, source: name };
  return { record, contained, content: { role: "declared", stated: { bodies: [body] } } };
}

async function tableIn(
  file: PlainFile,
  name: string,
  runner: Runner,
  { diagnostics }: OpenedFile,
): Promise<Item> {
  const record = await recordOf(file, runner);
  const { sheets, notes } = await readAnyTable(file.bytes, runner);
  for (const note of notes) diagnostics.note(file.name, "tolerated", note);
  const tables = [{ name, source: file.name, sha256: record.sha256, sheets }];
  return { record, contained: file.contained, content: { role: "declared", stated: { tables } } };
}

async function read(source: Source): Promise<Uint8Array> {
  try {
    return await source.read();
  } catch (error) {
    if (error instanceof OversizedError) throw error;
    throw new InputError(`The file could not be read: ${messageOf(error)}`);
  }
}

async function openPlainOrArchive(file: PlainFile, reading: Reading): Promise<OpenedFile> {
  const { runner, overall } = reading;
  const diagnostics = new Diagnostics();
  const unpacker = new Unpacker(LAYOUT, diagnostics);
  const parts = (await runner.run(diagnostics.attempt(file.name, unpacker.partsOf(file)), overall)) ?? [];
  // Started first, because the browser hashes a whole file on another thread while we read it.
  const ownRecord = recordOf(file, runner);
  const opened = nothingOpened(file);
  const unpacked: PlainFile[] = [];
  for (const [done, part] of parts.entries()) {
    const progress = parts.length > 1 ? { stage: "Reading files", done, total: parts.length } : overall;
    for (const member of "bytes" in part ? [part] : await runner.run(part, progress)) {
      unpacked.push(member);
      const record = member.name === file.name ? ownRecord : recordOf(member, runner);
      await addMember(opened, member, record, { ...reading, overall: progress });
    }
  }
  // What went wrong in unpacking is reported first.
  opened.unreadable = [
    ...diagnostics.errors.map(({ input }) => unreadableFile(input, undefined)),
    ...opened.unreadable,
  ];
  diagnostics.include(opened.diagnostics);
  opened.diagnostics = diagnostics;
  opened.records = opened.records.filter(({ name }) => name !== file.name);

  const heldKey = opened.originals.length < unpacked.length;
  const mayHoldSecret = heldKey || unpacker.leftSecret;
  if (!mayHoldSecret) opened.originals = [file];
  if (!heldKey || unpacked[0]?.name !== file.name) {
    opened.records.unshift(await ownRecord);
    if (mayHoldSecret)
      opened.setAside.push({ record: await ownRecord, file, isArchive: true, mayHoldSecret });
  }
  const stayedWhole = new Set(unpacked);
  for (const inner of unpacker.innerArchives.filter((archive) => !stayedWhole.has(archive)))
    opened.setAside.push({
      record: await recordOf(inner, runner),
      file: inner,
      isArchive: true,
      mayHoldSecret,
    });
  return opened;
}

async function addMember(
  opened: OpenedFile,
  member: PlainFile,
  pendingRecord: Promise<InputRecord>,
  { runner, overall, onItem, release }: Reading,
): Promise<void> {
  const { diagnostics } = opened;
  const errorsBefore = diagnostics.errors.length;
  let content = await runner.run(diagnostics.attempt(member.name, recognize(member, diagnostics)), overall);
  if (content?.role === "other")
    content = (await recognizeWorkbook(member, diagnostics, runner, overall)) ?? content;
  const record = await pendingRecord;
  if (diagnostics.errors.length > errorsBefore)
    opened.unreadable.push(unreadableFile(member.name, member.bytes));
  if (content?.role === "secret") {
    diagnostics.note(
      member.name,
      "skipped",
      "It holds a private key, or what may be a secret one, and was dropped. An HMAC key and a root each have an input of their own.",
    );
    if (!holdsPemKey(member.bytes) && !beginsAsJson(member.bytes))
      opened.setAside.push({ record, file: member, isArchive: false, mayHoldSecret: true });
    return;
  }
  opened.originals.push(member);
  opened.records.push(record);
  if (!content) return;
  release?.(content, member, record);
  const mayDate = content.role !== "evidence" && content.role !== "other";
  const item = {
    record,
    contained: member.contained,
    content,
    ...(mayDate && { file: member }),
  };
  opened.items.push(item);
  onItem?.(item);
}

function nothingOpened({ contained }: Pick<PlainFile, "contained">): OpenedFile {
  const diagnostics = new Diagnostics();
  return { records: [], contained, items: [], diagnostics, originals: [], setAside: [], unreadable: [] };
}

async function recordOf({ name, bytes }: PlainFile, runner?: Runner): Promise<InputRecord> {
  return { name, bytes: bytes.length, sha256: await sha256OfFile(bytes, runner?.hasher) };
}
