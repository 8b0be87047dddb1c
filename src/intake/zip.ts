// The directory of a ZIP file (PKWARE APPNOTE 6.3, section 4). fflate's own reader hides what an
// audit must know: checksums, encryption, and two entries with one name.
import { attempt } from "../base/attempt.ts";
import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { fromCp437, fromUtf8 } from "../base/text.ts";
import { crc32, damaged, inflateExactly } from "./inflate.ts";

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const ZIP64_FIELD = 0x0001;
const UNICODE_PATH_FIELD = 0x7075;
const STORED = 0;
const DEFLATED = 8;

export interface ZipEntry {
  name: string;
  size: number;
  read: () => Job<Uint8Array>;
}

/** The files of the archive. Nothing is unpacked until an entry is read. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const entries: ZipEntry[] = [];
    let { at, total } = findDirectory(view);
    for (; total > 0; total--) {
      if (view.getUint32(at, true) !== DIRECTORY_ENTRY) throw damaged("its list of files is unreadable");
      entries.push(entryAt(bytes, view, at));
      at +=
        46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
    }
    return entries.filter(({ name }) => !name.endsWith("/"));
  } catch (error) {
    throw error instanceof RangeError ? damaged("its list of files points past its end") : error;
  }
}

function findDirectory(view: DataView): { at: number; total: number } {
  let end = view.byteLength - 22;
  const earliest = Math.max(0, end - 0xffff);
  while (end >= earliest && view.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  if (end < earliest) throw damaged("its list of files is missing");
  if (end < 20 || view.getUint32(end - 20, true) !== ZIP64_LOCATOR) {
    return { at: view.getUint32(end + 16, true), total: view.getUint16(end + 10, true) };
  }
  const record = uint64(view, end - 12);
  return { at: uint64(view, record + 48), total: uint64(view, record + 32) };
}

function entryAt(bytes: Uint8Array, view: DataView, at: number): ZipEntry {
  const encrypted = (view.getUint16(at + 8, true) & 1) === 1;
  const method = view.getUint16(at + 10, true);
  const crc = view.getUint32(at + 16, true);
  const nameEnd = at + 46 + view.getUint16(at + 28, true);
  const [size, packedSize, header] = sizesAndOffset(view, at, nameEnd);
  const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
  function* read(): Job<Uint8Array> {
    if (encrypted)
      throw new InputError(
        "It is protected by a password. Unpack the archive yourself, then open the files.",
      );
    if (method !== STORED && method !== DEFLATED) {
      throw new InputError(
        `It is packed by a method (${method}) that is not read. Unpack the archive yourself, then open the files.`,
      );
    }
    const packed = bytes.subarray(start, start + packedSize);
    const content = method === STORED ? packed : yield* inflateExactly(packed, size);
    if (content.length !== size || crc32(content) !== crc) throw damaged("this file's checksum is wrong");
    return content;
  }
  return { name: decodeName(nameBytes(bytes, view, at, nameEnd)), size, read };
}

/**
 * An entry's size, packed size and offset. Any that exceeds 32 bits is in the ZIP64 extra field, in this
 * order.
 */
function sizesAndOffset(view: DataView, at: number, extra: number): [number, number, number] {
  const field = extraField(view, at, extra, ZIP64_FIELD);
  let taken = 0;
  const widened = (offset: number): number => {
    const value = view.getUint32(at + offset, true);
    return value === IN_ZIP64 && field !== undefined ? uint64(view, field + 4 + 8 * taken++) : value;
  };
  return [widened(24), widened(20), widened(42)];
}

/** Where the extra field of this type begins, for the directory entry at `at`. */
function extraField(view: DataView, at: number, extra: number, type: number): number | undefined {
  const end = extra + view.getUint16(at + 30, true);
  for (let field = extra; field + 4 <= end; field += 4 + view.getUint16(field + 2, true))
    if (view.getUint16(field, true) === type) return field;
  return undefined;
}

/** The Unicode Path field holds the checksum of the name that it stands for, and is stale after a renaming. */
function nameBytes(bytes: Uint8Array, view: DataView, at: number, nameEnd: number): Uint8Array {
  const name = bytes.subarray(at + 46, nameEnd);
  const field = extraField(view, at, nameEnd, UNICODE_PATH_FIELD);
  if (field === undefined) return name;
  const path = bytes.subarray(field + 9, field + 4 + view.getUint16(field + 2, true));
  const isCurrent =
    path.length > 0 && bytes[field + 4] === 1 && view.getUint32(field + 5, true) === crc32(name);
  return isCurrent ? path : name;
}

function uint64(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

/** Many tools write UTF-8 without saying so, and the format's own default is code page 437. Some Windows tools write `\`. */
function decodeName(bytes: Uint8Array): string {
  return (attempt(() => fromUtf8(bytes)) ?? fromCp437(bytes)).replaceAll("\\", "/");
}
