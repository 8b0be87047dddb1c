// The directory of a ZIP file (PKWARE APPNOTE 6.3, section 4). fflate's own reader hides what an
// audit must know: checksums, encryption, and two entries with one name.
import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { fromUtf8, fromWindows1252 } from "../base/text.ts";
import { crc32, damaged, inflateExactly } from "./inflate.ts";

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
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
  return { name: decodeName(bytes.subarray(at + 46, nameEnd)), size, read };
}

/**
 * An entry's size, packed size and offset. Any that exceeds 32 bits is in the ZIP64 extra field, in this
 * order.
 */
function sizesAndOffset(view: DataView, at: number, extra: number): [number, number, number] {
  const extraEnd = extra + view.getUint16(at + 30, true);
  let field = extra;
  while (field < extraEnd && view.getUint16(field, true) !== 1) field += 4 + view.getUint16(field + 2, true);
  let taken = 0;
  const widened = (offset: number): number => {
    const value = view.getUint32(at + offset, true);
    return value === IN_ZIP64 ? uint64(view, field + 4 + 8 * taken++) : value;
  };
  return [widened(24), widened(20), widened(42)];
}

function uint64(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

/** A name only labels a file, so a legacy code page may be guessed. Some Windows tools write `\`. */
function decodeName(bytes: Uint8Array): string {
  let name: string;
  try {
    name = fromUtf8(bytes);
  } catch {
    name = fromWindows1252(bytes);
  }
  return name.replaceAll("\\", "/");
}
