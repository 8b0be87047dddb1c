import { readdirSync, readFileSync, statSync } from "node:fs";
import { gzipSync, zipSync } from "fflate";
import type { Plugin } from "vite";

const MODULE = "virtual:built-in-files";
const FOLDERS = [
  "case",
  "a2a",
  "procurement",
  "message-receipts",
  "task-evidence",
  "disputes",
  "custody",
  "samples",
];

/** What neither a sample nor the self-test opens. */
const UNUSED = /\.(md|ts|gitattributes)$|^case\/profiles\/|^procurement\/.*\.jsonl$|\/canonical-forms\.json$/;
/** A realistic case is large, so the page carries only the three that are samples. */
const OTHER_DISPUTES = /^disputes\/(purchase\/|lab\/(?!(clean|denied|altered)\/)[^/]+\/)/;

const OTHER_CUSTODY =
  /^custody\/(?!(profile|parties)\.json|authority|sound\/(delivery|others|manifest|omitted|root\.tsr))/;

/** The paths below `fixtures/` of what the page carries as its samples and its self-test. */
export function builtInPaths(): string[] {
  return FOLDERS.flatMap((folder) =>
    readdirSync(`fixtures/${folder}`, { recursive: true, encoding: "utf8" }).map(
      (path) => `${folder}/${path.replaceAll("\\", "/")}`,
    ),
  )
    .filter(
      (path) =>
        !UNUSED.test(path) &&
        !OTHER_DISPUTES.test(path) &&
        !OTHER_CUSTODY.test(path) &&
        statSync(`fixtures/${path}`).isFile(),
    )
    .sort();
}

/** A stored ZIP, then gzipped whole: the vectors are near copies of each other, and pack to a tenth. */
export function builtInFiles(): Plugin {
  return {
    name: "built-in-files",
    resolveId: (id: string): string | undefined => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id: string): string | undefined {
      if (id !== `\0${MODULE}`) return undefined;
      const files = Object.fromEntries(
        builtInPaths().map((path) => [path, readFileSync(`fixtures/${path}`)]),
      );
      const packed = gzipSync(zipSync(files, { level: 0, mtime: "1980-01-02T00:00:00" }), {
        level: 9,
        mtime: 0,
      });
      return `export default "${Buffer.from(packed).toString("base64")}"`;
    },
  };
}
