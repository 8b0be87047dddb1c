// Archives, at any depth up to the limit, turned into plain files.
import { InputError } from "../base/input-error.ts";
import { LIMITS } from "../base/limits.ts";
import type { Task } from "../base/task.ts";
import { formatNumber } from "../base/text.ts";
import { refuseOversized } from "../json/read.ts";
import { gunzip } from "./inflate.ts";
import type { Log } from "./log.ts";
import { archiveKind, isSystemLitter } from "./sniff.ts";
import { listZip, type ZipEntry } from "./zip.ts";

export interface PlainFile {
  name: string;
  bytes: Uint8Array;
  /** It came inside a folder or archive, so nobody picked it out as evidence. */
  contained: boolean;
}

/** Word, Excel and OpenDocument files are ZIPs too. */
export function isOfficeDocument(bytes: Uint8Array): boolean {
  return (
    archiveKind(bytes) === "zip" &&
    listZip(bytes).some(({ name }) => name === "[Content_Types].xml" || name === "mimetype")
  );
}

/** One unpacker serves one file that the reviewer gave, and its limits span all that is inside. */
export class Unpacker {
  readonly #log: Log;
  #bytesLeft: number = LIMITS.unpackedBytes;
  #entriesLeft: number = LIMITS.archiveEntries;

  constructor(log: Log) {
    this.#log = log;
  }

  *unpack(file: PlainFile, depth: number = 0): Task<PlainFile[]> {
    const kind = archiveKind(file.bytes);
    if (!kind || isOfficeDocument(file.bytes)) return [file];
    if (depth === LIMITS.archiveDepth)
      throw new InputError(`Archives are nested deeper than the limit of ${LIMITS.archiveDepth}.`);
    return yield* kind === "gzip"
      ? this.#gzip(file, depth)
      : this.#entries(file.name, listZip(file.bytes), depth);
  }

  *#gzip(file: PlainFile, depth: number): Task<PlainFile[]> {
    const bytes = yield* gunzip(file.bytes, (total) => {
      refuseOversized(total);
      this.#require(total, 0);
    });
    this.#bytesLeft -= bytes.length;
    this.#log.note(file.name, "tolerated", "Unpacked from gzip.");
    return yield* this.unpack({ ...file, bytes }, depth + 1);
  }

  *#entries(archive: string, entries: readonly ZipEntry[], depth: number): Task<PlainFile[]> {
    const size = entries.reduce((sum, entry) => sum + entry.size, 0);
    this.#require(size, entries.length);
    this.#bytesLeft -= size;
    this.#entriesLeft -= entries.length;
    const files: PlainFile[][] = [];
    for (const entry of entries) {
      const name = `${archive}/${entry.name}`;
      if (isSystemLitter(name)) this.#log.skipLitter(name);
      else files.push((yield* this.#log.attempt(name, this.#entry(name, entry, depth))) ?? []);
    }
    return files.flat();
  }

  *#entry(name: string, entry: ZipEntry, depth: number): Task<PlainFile[]> {
    refuseOversized(entry.size);
    return yield* this.unpack({ name, bytes: yield* entry.read(), contained: true }, depth + 1);
  }

  #require(bytes: number, entries: number): void {
    if (bytes > this.#bytesLeft) throw new InputError("The archive unpacks to more than the limit of 1 GB.");
    if (entries > this.#entriesLeft)
      throw new InputError(
        `The archive holds more than the limit of ${formatNumber(LIMITS.archiveEntries)} files.`,
      );
  }
}
