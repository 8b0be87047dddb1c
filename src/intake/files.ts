// Files before anyone knows what they hold.
import type { Diagnostics } from "../report/diagnostics.ts";
import { isSystemLitter } from "./sniff.ts";

/** A file that can be read when its turn comes, from a disk, a drop or memory. */
export interface Source {
  name: string;
  /** It is 0 if finding it out would be slow. `read` then refuses a file that is too large. */
  size: number;
  /** It was found in a folder, and not picked out by the reviewer. */
  contained: boolean;
  read: () => Promise<Uint8Array>;
  /** For a file on a disk, which need not be kept in memory. */
  readAgain?: () => Uint8Array;
}

/** A file that has been read, and taken out of any archive. */
export interface PlainFile extends Pick<Source, "name" | "contained" | "readAgain"> {
  bytes: Uint8Array;
  place?: Place;
}

/** Where a file stands in a folder whose layout gives it its meaning. */
export interface Place {
  /** The id of the kind of evidence whose folder it is. */
  kindId: string;
  /** Why the file must not be read. It may be a secret. */
  unread?: string;
  /** A gzip file here is unpacked. Any other archive in such a folder is taken as it is. */
  mayBeGzipped?: boolean;
  read?: (file: PlainFile, diagnostics: Diagnostics) => unknown;
}

/** Given the names of the files that came together, finds the place of each. Most have none. */
export type Layout = (names: readonly string[]) => (name: string) => Place | undefined;

/** Why a file in a folder or archive is passed over by its name, before a byte of it is read. */
export function whyUnread(name: string, place: Place | undefined): string | undefined {
  return isSystemLitter(name) ? "It is a system file." : place?.unread;
}

export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

export function topFolderOf(name: string): string {
  return name.split("/").find(Boolean) ?? name;
}
