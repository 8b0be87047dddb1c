// The files of a drop. No one way of listing a folder works everywhere:
// - Entries list every file, but fail on a file:// page in Chromium.
// - Chromium's handles work there, but leave out names such as "09:30.json" and "Acme Inc." without a word.
// - A folder input under the pointer lists every file, but only of the first item that is dropped.
import type { Picked } from "../store/inputs.ts";
import { takeFiles } from "../ui/index.ts";
import { byName, pickedFiles } from "./picking.ts";

export interface Dropped {
  files: Picked[];
  /** The folders that were listed through handles, so that files may be missing. */
  partlyListed: string[];
}

type DropItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

export const NEEDS_FOLDER_INPUT = "getAsFileSystemHandle" in DataTransferItem.prototype;

function fileItems({ items }: DataTransfer): DropItem[] {
  return [...items].filter(({ kind }) => kind === "file");
}

export function beginsWithFolder(transfer: DataTransfer): boolean {
  return Boolean(fileItems(transfer)[0]?.webkitGetAsEntry()?.isDirectory);
}

/** `folderInput` is the input that the browser is about to fill with the first item, if any. */
export async function droppedFiles(transfer: DataTransfer, folderInput?: HTMLInputElement): Promise<Dropped> {
  const parts = await Promise.all(
    fileItems(transfer).map((item, index) => readItem(item, index === 0 ? folderInput : undefined)),
  );
  return {
    files: parts.flatMap(({ files }) => files),
    partlyListed: parts.flatMap(({ partlyListed }) => partlyListed),
  };
}

/** An item is valid only during the event, so all that is needed is taken from it before the first `await`. */
async function readItem(item: DropItem, folderInput: HTMLInputElement | undefined): Promise<Dropped> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  const itself = file ? pickedFiles([file]) : [withheld(entry?.name ?? "A dropped item")];
  if (!entry?.isDirectory) return { files: itself, partlyListed: [] };
  const listed = folderInput && filesGivenTo(folderInput);
  const handle = listed ? undefined : await item.getAsFileSystemHandle?.().catch(() => undefined);
  const files = await (listed ?? (handle ? filesUnder(handle, entry.name) : filesBelow(entry)));
  return {
    // An empty folder is passed on as a file. Reading it then fails with an error that names it.
    files: files.length > 0 ? files.sort(byName) : itself,
    partlyListed: handle ? [entry.name] : [],
  };
}

function filesGivenTo(input: HTMLInputElement): Promise<Picked[]> {
  const listening = new AbortController();
  return new Promise((resolve) => {
    const take = (): void => {
      listening.abort();
      resolve(pickedFiles(takeFiles(input)));
    };
    for (const type of ["change", "cancel"]) input.addEventListener(type, take, { signal: listening.signal });
  });
}

async function filesUnder(handle: FileSystemHandle, name: string): Promise<Picked[]> {
  try {
    if (handle.kind === "file")
      return [{ name, blob: await (handle as FileSystemFileHandle).getFile(), contained: true }];
    const files: Promise<Picked[]>[] = [];
    for await (const child of (handle as FileSystemDirectoryHandle).values())
      files.push(filesUnder(child, `${name}/${child.name}`));
    return (await Promise.all(files)).flat();
  } catch {
    return [withheld(name)];
  }
}

async function filesBelow(entry: FileSystemEntry): Promise<Picked[]> {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const blob = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return [{ name, blob, contained: true }];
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
  } catch {
    return [withheld(name)];
  }
}

/** It becomes an input error under its own name, and the files beside it are still read. */
function withheld(name: string): Picked {
  return { name, blob: new Blob(), contained: name.includes("/"), withheld: true };
}
