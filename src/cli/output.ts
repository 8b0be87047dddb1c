// Writes a command's files. They appear whole and all together, or not at all, and nothing is ever overwritten.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { reasonFor } from "./files.ts";

export const OWNER_ONLY = 0o600;

export interface NewFile {
  path: string;
  /** A long text comes in pieces. */
  content: Uint8Array | string | Iterable<string>;
  /** Its permissions, before the umask. */
  mode?: number;
}

export function refuseExisting(paths: readonly string[]): void {
  const seen = new Set<string>();
  const taken = paths.find((path) => existsSync(path) || seen.size === seen.add(path).size);
  if (taken)
    throw new InputError(
      "It already exists, and CaseVerify never overwrites a file. Nothing was written.",
      taken,
    );
}

/** Each is written under a hidden name first, so that not even a crash leaves part of a file in the way of the next try. */
export function writeNewFiles(files: readonly NewFile[]): void {
  refuseExisting(files.map(({ path }) => path));
  const made: string[] = [];
  const eachFile = (step: (file: NewFile, hidden: string) => void): void => {
    for (const [index, file] of files.entries()) {
      try {
        step(file, join(dirname(file.path), `.caseverify-${process.pid}-${index}.part`));
      } catch (error) {
        for (const path of made.reverse()) rmSync(path, { recursive: true, force: true });
        // The content is made as it is written, and a fault in that is not the disk's.
        if (!(error instanceof Error && "syscall" in error)) throw error;
        throw new InputError(`It could not be written: ${reasonFor(error)} Nothing was written.`, file.path);
      }
    }
  };
  eachFile(({ path, content, mode }, hidden) => {
    const newFolder = mkdirSync(dirname(path), { recursive: true });
    made.push(...(newFolder ? [newFolder] : []), hidden);
    const descriptor = openSync(hidden, "wx", mode);
    try {
      for (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content)
        writeFileSync(descriptor, piece);
    } finally {
      closeSync(descriptor);
    }
  });
  eachFile(({ path }, hidden) => {
    renameSync(hidden, path);
    made.push(path);
  });
}

/** Permissions that let nobody read a new file who cannot read all of these. */
export function modeAsPrivateAs(paths: readonly string[]): number {
  const files = paths.map((path) => realpathSync(path));
  const folders = unique(unique(files.map((path) => dirname(path))).flatMap(withParents));
  const allow = (some: readonly string[], othersBit: number): [group: boolean, others: boolean][] =>
    some.map((path) => {
      const { mode, gid } = statSync(path);
      const others = (mode & othersBit) !== 0;
      return [gid === process.getegid?.() ? (mode & (othersBit << 3)) !== 0 : others, others];
    });
  const allowed = [...allow(files, 0o4), ...allow(folders, 0o1)];
  return (
    OWNER_ONLY |
    (allowed.every(([group]) => group) ? 0o060 : 0) |
    (allowed.every(([, others]) => others) ? 0o006 : 0)
  );
}

function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
