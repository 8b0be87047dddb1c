// Files as the browser hands them over: from a picker, a drop or the clipboard.
import { compareCodePoints } from "../../base/text.ts";
import type { Picked } from "../store/inputs.ts";

export function pickedFiles(files: Iterable<File>): Picked[] {
  const picked = [...files].map((blob) => ({
    blob,
    name: blob.webkitRelativePath || blob.name,
    contained: Boolean(blob.webkitRelativePath),
  }));
  return picked.some(({ contained }) => contained) ? picked.sort(byName) : picked;
}

export function pickedText(name: string, text: string): Picked {
  return { name, blob: new Blob([text]), contained: false };
}

/** Both folder APIs are needed: Chromium cannot list an entry on a file:// page, and other browsers have no handles. */
type DropItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

/** Dropped items are valid only during the event, so all that is needed is taken from each before the first `await`. */
export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  return (await Promise.all([...items].filter(({ kind }) => kind === "file").map(filesOfItem))).flat();
}

async function filesOfItem(item: DropItem): Promise<Picked[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  const loose = pickedFiles(file ? [file] : []);
  if (!entry?.isDirectory) return loose;
  const listing = Promise.resolve(item.getAsFileSystemHandle?.()).then((handle) =>
    handle ? filesUnder(handle, handle.name) : filesBelow(entry),
  );
  // A folder that cannot be listed is passed on as a file. Reading it then fails with an error that names it.
  const below = await listing.catch(() => []);
  return below.length > 0 ? below.sort(byName) : loose;
}

async function filesUnder(handle: FileSystemHandle, name: string): Promise<Picked[]> {
  if (handle.kind === "file")
    return [{ name, blob: await (handle as FileSystemFileHandle).getFile(), contained: true }];
  const files: Promise<Picked[]>[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values())
    files.push(filesUnder(child, `${name}/${child.name}`));
  return (await Promise.all(files)).flat();
}

async function filesBelow(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), blob, contained: true }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Picked[][] = [];
  // Browsers list a folder a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesBelow))));
  }
}

function byName(a: Picked, b: Picked): number {
  return compareCodePoints(a.name, b.name);
}
