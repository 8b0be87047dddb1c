// The many files of a `.sdd` folder become one piece of evidence.

import { groupBy, unique } from "../../base/collections.ts";
import { toUtf8 } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { InputProblem } from "../../report/report.ts";
import type { Item } from "../../verify/open/open.ts";
import type { StoreFile } from "./read/lines.ts";

/** `unread` are the errors of the same delivery. */
export function withStoresGathered<I extends Item>(
  items: readonly I[],
  unread: readonly InputProblem[],
  diagnostics: Diagnostics,
): I[] {
  const parts = items.flatMap((item) =>
    item.content.kind === "store-file" ? [{ item, file: item.content.file }] : [],
  );
  const stores = [...groupBy(parts, ({ file }) => file.root)].flatMap(([root, all]): I[] => {
    const name = root.slice(0, -1) || ".";
    const doubt = doubtAbout(
      root,
      all.map(({ file }) => file),
      unread,
    );
    if (doubt) {
      diagnostics.error(name, `Not verified: ${doubt}.`);
      return [];
    }
    const listing = all.map(({ item, file }) => `${item.record.sha256} ${file.path}\n`).sort();
    const bytes = all.reduce((sum, { item }) => sum + item.record.bytes, 0);
    const record = { name, bytes, sha256: sha256Hex(toUtf8(listing.join(""))) };
    return [
      {
        ...all[0].item,
        record,
        content: {
          kind: "store",
          files: all.map(({ file }) => file),
          records: all.map(({ item }) => item.record),
        },
      },
    ];
  });
  const projects = unique(parts.map(({ file }) => file.root.replace(/[^/]*\/$/, "")));
  const bodies = new Set(
    items.filter(
      (item) => isLoneMessage(item) && projects.some((project) => item.record.name.startsWith(project)),
    ),
  );
  for (const { record } of bodies)
    diagnostics.note(
      record.name,
      "skipped",
      "It is a single A2A message. To compare it with its receipt, give it as that message's body.",
    );
  return [...stores, ...items.filter((item) => item.content.kind !== "store-file" && !bodies.has(item))];
}

function isLoneMessage({ contained, content }: Item): boolean {
  return (
    contained &&
    content.kind === "capture" &&
    content.capture.source === "log" &&
    content.capture.entries === 1
  );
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
