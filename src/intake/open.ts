// One file that the reviewer gave → everything that it holds, read and hashed.
import { InputError, messageOf } from "../base/input-error.ts";
import type { Progress, Runner } from "../base/task.ts";
import { sha256OfFile } from "../crypto/sha256.ts";
import { refuseOversized } from "../json/read.ts";
import type { InputRecord } from "../result/report.ts";
import { Log } from "./log.ts";
import { type Content, recognize } from "./recognize.ts";
import { readSavedReview, type SavedReview } from "./saved-review.ts";
import { beginsAsExchanges, isSystemLitter } from "./sniff.ts";
import { type PlainFile, Unpacker } from "./unpack.ts";

/** A file that can be read when its turn comes, from a disk, a drop or memory. */
export interface Source {
  name: string;
  size: number;
  /** It was found in a folder, and not picked out by the reviewer. */
  contained: boolean;
  read: () => Promise<Uint8Array>;
}

export interface Item {
  record: InputRecord;
  contained: boolean;
  content: Content;
}

export interface OpenedFile {
  /** The file itself, then what was unpacked from it. */
  records: InputRecord[];
  items: Item[];
  log: Log;
  /** The files that could not be read, and that begin as a file of exchanges does. */
  unreadExchanges: string[];
  /** What a saved review keeps: the file as it came or, if it held a private key, its other files. */
  originals: PlainFile[];
  /** Set when the file is a saved review, whose evidence is then opened as files of its own. */
  review?: { saved: SavedReview; evidence: { opened: OpenedFile; batch: number }[] };
}

export async function openFile(source: Source, runner: Runner, overall?: Progress): Promise<OpenedFile> {
  const opened: OpenedFile = { records: [], items: [], log: new Log(), originals: [], unreadExchanges: [] };
  if (source.contained && isSystemLitter(source.name)) {
    opened.log.skipLitter(source.name);
    return opened;
  }
  try {
    refuseOversized(source.size);
    const file = { name: source.name, contained: source.contained, bytes: await read(source) };
    const reopened = await runner.run(readSavedReview(file.bytes), overall);
    if (!reopened) return await openPlainOrArchive(file, runner, overall);
    opened.records.push(await recordOf(file));
    opened.review = { saved: reopened.review, evidence: [] };
    for (const { batch, ...original } of reopened.evidence) {
      opened.review.evidence.push({ opened: await openPlainOrArchive(original, runner, overall), batch });
    }
  } catch (error) {
    opened.log.record(source.name, error);
  }
  return opened;
}

async function read(source: Source): Promise<Uint8Array> {
  try {
    return await source.read();
  } catch (error) {
    throw new InputError(`The file could not be read: ${messageOf(error)}`);
  }
}

async function openPlainOrArchive(
  file: PlainFile,
  runner: Runner,
  overall: Progress | undefined,
): Promise<OpenedFile> {
  const log = new Log();
  const unpacked = (await runner.run(log.attempt(file.name, new Unpacker(log).unpack(file)), overall)) ?? [];
  // Started first, because the browser hashes a whole file on another thread while we read it.
  const ownRecord = recordOf(file);
  const opened: OpenedFile = { records: [], items: [], log, originals: [], unreadExchanges: [] };
  for (const [done, member] of unpacked.entries()) {
    const progress = unpacked.length > 1 ? { stage: "Reading files", done, total: unpacked.length } : overall;
    const pending = member.name === file.name ? ownRecord : recordOf(member);
    const content = await runner.run(
      log.attempt(member.name, recognize(member.name, member.bytes, log)),
      progress,
    );
    const record = await pending;
    if (content?.kind === "private-key") {
      log.note(member.name, "skipped", "It holds a private key, and was dropped. Give only public keys.");
      continue;
    }
    opened.originals.push(member);
    if (!content && beginsAsExchanges(member.bytes)) opened.unreadExchanges.push(member.name);
    if (member.name !== file.name) opened.records.push(record);
    if (content) opened.items.push({ record, contained: member.contained, content });
  }
  const heldKey = opened.originals.length < unpacked.length;
  if (!heldKey) opened.originals = [file];
  if (!heldKey || unpacked[0]?.name !== file.name) opened.records.unshift(await ownRecord);
  return opened;
}

async function recordOf({ name, bytes }: PlainFile): Promise<InputRecord> {
  return { name, bytes: bytes.length, sha256: await sha256OfFile(bytes) };
}
