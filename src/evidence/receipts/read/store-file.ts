import { listOf } from "../../../base/text.ts";
import { asUtf8 } from "../../../intake/encoding.ts";
import type { PlainFile } from "../../../intake/files.ts";
import { bomLength } from "../../../json/syntax-error.ts";
import type { Diagnostics } from "../../../report/diagnostics.ts";
import type { Place } from "./layout.ts";
import type { StoreFile } from "./lines.ts";

const [CARRIAGE_RETURN, LINE_FEED] = [0x0d, 0x0a];

/** A file of a `.sdd` folder, as it was before any Windows tool changed its encoding or all its line endings. */
export function storeFileOf(
  { name, bytes: original }: PlainFile,
  place: Place,
  diagnostics: Diagnostics,
): StoreFile {
  const { bytes: utf8, tolerated } = asUtf8(original);
  if (tolerated.length > 0) diagnostics.note(name, "tolerated", `Read with ${listOf(tolerated)}.`);
  const bytes = utf8.subarray(bomLength(utf8));
  const converted =
    bytes.includes(CARRIAGE_RETURN) &&
    bytes.every((byte, at) => byte !== LINE_FEED || bytes[at - 1] === CARRIAGE_RETURN);
  return {
    ...place,
    name,
    bytes: converted
      ? bytes.filter((byte, at) => byte !== CARRIAGE_RETURN || bytes[at + 1] !== LINE_FEED)
      : bytes,
  };
}
