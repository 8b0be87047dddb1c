// The vectors that the page carries, by their paths below `fixtures/`. They are unpacked on first use.
import packed from "virtual:built-in-files";
import { gunzipSync, unzipSync } from "fflate";
import { fromBase64 } from "../../crypto/base64.ts";
import type { InputFile } from "../../index.ts";

let unpacked: Record<string, Uint8Array> | undefined;

function files(): Record<string, Uint8Array> {
  unpacked ??= unzipSync(gunzipSync(fromBase64(packed) ?? new Uint8Array()));
  return unpacked;
}

export function builtInFile(path: string): InputFile {
  const bytes = files()[path];
  if (!bytes) throw new Error(`The page lacks its built-in file ${path}.`);
  return { name: path.slice(path.lastIndexOf("/") + 1), bytes };
}

/** The files of the `.sdd` folder inside a folder, with paths that start at `.sdd`. */
export function builtInSdd(parent: string): InputFile[] {
  return Object.entries(files())
    .filter(([path]) => path.startsWith(`${parent}/.sdd/`))
    .map(([path, bytes]) => ({ name: path.slice(parent.length + 1), bytes }));
}
