// Archives, at any depth up to the limit, turned into plain files.

import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { LIMITS } from "../base/limits.ts";
import { formatNumber } from "../base/text.ts";
import { refuseOversized } from "../json/read.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import { type Layout, type Place, type PlainFile, whyUnread } from "./files.ts";
import { gunzip } from "./inflate.ts";
import { archiveKind } from "./sniff.ts";
import { listZip, type ZipEntry } from "./zip.ts";

/** Word, Excel and OpenDocument files are ZIPs too. */
function isOfficeDocument(bytes: Uint8Array): boolean {
  return (
    archiveKind(bytes) === "zip" &&
    listZip(bytes).some(({ name }) => /^\/?\[Content_Types\]\.xml$/i.test(name) || name === "mimetype")
  );
}

/** A plain file, or the job that unpacks one entry of an archive. */
type Part = PlainFile | Job<PlainFile[]>;

/** One unpacker serves one file that the reviewer gave, and its limits span all that is inside. */
export class Unpacker {
  /** Something that may be a secret was left in the archive. */
  leftSecret = false;
  /** The archives that were found inside it. */
  readonly innerArchives: PlainFile[] = [];
  readonly #layout: Layout;
  readonly #diagnostics: Diagnostics;
  #bytesLeft: number = LIMITS.unpackedBytes;
  #entriesLeft: number = LIMITS.archiveEntries;

  constructor(layout: Layout, diagnostics: Diagnostics) {
    this.#layout = layout;
    this.#diagnostics = diagnostics;
  }

  *unpack(file: PlainFile, depth: number = 0): Job<PlainFile[]> {
    const files: PlainFile[][] = [];
    for (const part of yield* this.partsOf(file, depth)) files.push("bytes" in part ? [part] : yield* part);
    return files.flat();
  }

  /** For a caller that wants the first files of a large archive before the last are unpacked. */
  *partsOf(file: PlainFile, depth: number = 0): Job<Part[]> {
    const kind = archiveKind(file.bytes);
    const staysWhole = file.place && !(kind === "gzip" && file.place.mayBeGzipped);
    if (!kind || staysWhole || isOfficeDocument(file.bytes)) return [file];
    if (depth === LIMITS.archiveDepth)
      throw new InputError(`Archives are nested deeper than the limit of ${LIMITS.archiveDepth}.`);
    return kind === "gzip"
      ? yield* this.#gzip(file, depth)
      : this.#entries(file.name, listZip(file.bytes), depth);
  }

  *#gzip(file: PlainFile, depth: number): Job<Part[]> {
    const bytes = yield* gunzip(file.bytes, (total) => {
      refuseOversized(total);
      this.#require(total, 0);
    });
    this.#bytesLeft -= bytes.length;
    this.#diagnostics.note(file.name, "tolerated", "Unpacked from gzip.");
    return yield* this.partsOf({ ...file, bytes, readAgain: undefined }, depth + 1);
  }

  #entries(archive: string, entries: readonly ZipEntry[], depth: number): Part[] {
    const size = entries.reduce((sum, entry) => sum + entry.size, 0);
    this.#require(size, entries.length);
    this.#bytesLeft -= size;
    this.#entriesLeft -= entries.length;
    const placeOf = this.#layout(entries.map(({ name }) => `${archive}/${name}`));
    return entries.map((entry) => {
      const name = `${archive}/${entry.name}`;
      return this.#entry(name, placeOf(name), entry, depth);
    });
  }

  *#entry(name: string, place: Place | undefined, entry: ZipEntry, depth: number): Job<PlainFile[]> {
    const unread = whyUnread(name, place);
    this.leftSecret ||= place?.unread !== undefined;
    if (!unread) return (yield* this.#diagnostics.attempt(name, this.#read(name, place, entry, depth))) ?? [];
    this.#diagnostics.note(name, "skipped", unread);
    return [];
  }

  *#read(name: string, place: Place | undefined, entry: ZipEntry, depth: number): Job<PlainFile[]> {
    refuseOversized(entry.size);
    const file = { name, place, bytes: yield* entry.read(), contained: true };
    if (archiveKind(file.bytes)) this.innerArchives.push(file);
    return yield* this.unpack(file, depth + 1);
  }

  #require(bytes: number, entries: number): void {
    if (bytes > this.#bytesLeft) throw new InputError("The archive unpacks to more than the limit of 1 GB.");
    if (entries > this.#entriesLeft)
      throw new InputError(
        `The archive holds more than the limit of ${formatNumber(LIMITS.archiveEntries)} files.`,
      );
  }
}
