// The many files of a `.sdd` folder become one piece of evidence.
import { groupBy } from "../../base/collections.ts";
import { finish } from "../../base/job.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { Layout, Place } from "../../intake/files.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { InputProblem } from "../../report/report.ts";
import type { Gathered, Read } from "../kind.ts";
import type { ReceiptsContent } from "./content.ts";
import { readAudit } from "./read/audit.ts";
import { isSigningIdentity, type Part, placesAmong } from "./read/layout.ts";
import { readWhole, type StoreFile, storeFileOf } from "./read/lines.ts";
import { readSpine } from "./read/spine.ts";
import { tagFaultsOf } from "./verify/tags.ts";

export const sddLayout: Layout = (names) => {
  const placeOf = placesAmong(names);
  return (name): Place | undefined => {
    const kindId = "receipts";
    if (isSigningIdentity(name))
      return { kindId, unread: "It belongs to the signer's own key pair, and was not read." };
    const place = placeOf(name);
    if (!place) return undefined;
    if (!place.part) return { kindId, unread: "It is no part of the message receipts, and was not read." };
    return {
      kindId,
      // Only old audit logs are packed. An archive in a receipt's place is a bad receipt.
      mayBeGzipped: place.part === "audit",
      read: (file, diagnostics): ReceiptsContent => ({
        type: "file",
        file: storeFileOf(file, place, diagnostics),
      }),
    };
  };
};

export function gatherFolders(
  files: readonly Read<ReceiptsContent>[],
  unread: readonly InputProblem[],
  diagnostics: Diagnostics,
): Gathered<ReceiptsContent>[] {
  const parts = files.flatMap(({ record, content }) =>
    content.type === "file" ? [{ record, file: content.file }] : [],
  );
  return [...groupBy(parts, ({ file }) => file.root)].flatMap(([root, [first, ...others]]) => {
    const all = [first, ...others];
    const name = root.slice(0, -1) || ".";
    const content = { type: "folder" as const, files: all.map(({ file }) => file) };
    const doubt = doubtAbout(root, content.files, unread);
    if (doubt) {
      diagnostics.error(name, `Not verified: ${doubt}.`);
      return [];
    }
    const listing = all.map(({ record, file }) => `${record.sha256} ${file.path}\n`).sort();
    const bytes = all.reduce((sum, { record }) => sum + record.bytes, 0);
    const record = { name, bytes, sha256: sha256Hex(listing.join("")) };
    return { record, content, members: [first.record, ...others.map((part) => part.record)] };
  });
}

/** Each of these would look as if the sender had removed something. */
function doubtAbout(
  root: string,
  files: readonly StoreFile[],
  unread: readonly InputProblem[],
): string | undefined {
  if (unread.some(({ input }) => input.startsWith(root))) return "one of its files could not be read";
  if (new Set(files.map(({ path }) => path)).size < files.length)
    return "two folders of this name came together. Open them one at a time";
  if (files.every(({ part }) => part === "receipt"))
    return "only its receipts were given. Open the whole .sdd folder, or ask for it";
  return undefined;
}

/** One right tag shows that the key is this folder's, so the opening of each log is enough. */
const OPENING_BYTES = 16 * 1024;

export function isHmacKeyOf(files: readonly StoreFile[], key: Uint8Array): boolean {
  const opening = (wanted: Part): StoreFile[] => {
    const file = files.find(({ part }) => part === wanted);
    return file ? [{ ...file, bytes: file.bytes.subarray(0, OPENING_BYTES) }] : [];
  };
  const tagged = {
    spine: finish(readSpine(opening("spine")[0])),
    head: opening("head").map(readWhole)[0],
    audit: finish(readAudit(opening("audit"))),
  };
  return !finish(tagFaultsOf(tagged, key)).allWrong;
}
