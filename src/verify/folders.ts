// Which folders hold a file. An archive counts as a folder. Folders are named by keys that only compare.
import type { DeliveredFile } from "./deliveries.ts";

/** Files that were picked one by one count as lying in one folder, even if they came in separate drops. */
export const LOOSE = "loose";

export interface Location {
  /** Every folder that holds the file, at any depth. */
  folders: string[];
  /** Where to look for a file that belongs with it: its own folder, and then the loose files if it is one. */
  searched: string[];
  delivery: string;
  /** It lies in an archive that was itself picked as a loose file. */
  isInLooseArchive: boolean;
}

/** `name` is that of the delivered file, or of something inside it. */
export function locationOf(name: string, { opened, delivery }: DeliveredFile): Location {
  const [own] = opened.records;
  const isInside = own !== undefined && name !== own.name;
  const isPicked = !opened.contained && opened.fromArchive === undefined;
  // Two archives may share a name, so a folder inside one is told by the archive's digest.
  const archive = opened.fromArchive ?? (isInside ? own.sha256 : undefined);
  const keysIn = (scope: string): string[] => pathsAbove(name).map((path) => `${delivery} ${scope} ${path}`);
  const [plain, inArchive] = [keysIn(""), archive === undefined ? [] : keysIn(archive)];
  const loose = isPicked && !isInside ? [LOOSE] : [];
  return {
    folders: [...inArchive, ...plain, ...loose],
    searched: [...[...inArchive, ...plain].slice(0, 1), ...loose],
    delivery,
    isInLooseArchive: isPicked && isInside,
  };
}

/** The nearest comes first. The last is "" for a relative path: the folder that the files were taken from. */
function pathsAbove(name: string): string[] {
  const ends = [...name.matchAll(/\//g)].map(({ index }) => index + 1);
  return (/^(\/|[a-z]:\/)/i.test(name) ? ends : [0, ...ends])
    .filter((end) => !name.startsWith("../", end))
    .map((end) => name.slice(0, end))
    .reverse();
}
