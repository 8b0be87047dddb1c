import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { attempt } from "../base/attempt.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { compareCodePoints } from "../base/text.ts";
import type { Source } from "../intake/files.ts";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder.",
  EACCES: "permission is denied.",
  EISDIR: "it is a folder.",
  EEXIST: "something of that name is in the way.",
  ENOSPC: "the disk is full.",
  EFBIG: "it is larger than this disk or account allows.",
  ENOTDIR: "part of the path is not a folder.",
};

export function reasonFor(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

/** Turns paths into sources. A folder gives all the files below it, in a fixed order. */
export function sourcesAt(paths: readonly string[]): Source[] {
  return paths.flatMap((path) => {
    if (!statOf(path)?.isDirectory()) return [fileAt(path, false)];
    const files = filesBelow(path);
    return files.length > 0 ? files : [unreadable(path, "the folder is empty.")];
  });
}

/** `--profile` takes an id or a file. */
export function profileArgument(value: string | undefined): string | Source | undefined {
  return value !== undefined && (statOf(value)?.isFile() || /[\\/]|\.json$/i.test(value))
    ? fileAt(value, false)
    : value;
}

export function fileAt(path: string, contained: boolean): Source {
  const name = path.split(sep).join("/");
  const readAgain = (): Uint8Array => {
    try {
      const buffer = readFileSync(path);
      return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
    } catch (error) {
      throw new InputError(reasonFor(error), name);
    }
  };
  return { name, size: statOf(path)?.size ?? 0, contained, read: async () => readAgain(), readAgain };
}

function unreadable(name: string, reason: string): Source {
  return {
    name,
    size: 0,
    contained: false,
    read: (): Promise<Uint8Array> => Promise.reject(new Error(reason)),
  };
}

function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path));
}

/** Links are not followed inside a folder: one from the sender could point anywhere on this disk. */
function filesBelow(folder: string): Source[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .sort((a, b) => compareCodePoints(a.name, b.name))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return filesBelow(path);
        return [
          entry.isFile()
            ? fileAt(path, true)
            : unreadable(path, "it is a link or a device. Name it on the command line to read it."),
        ];
      });
  } catch (error) {
    return [unreadable(folder, reasonFor(error))];
  }
}
