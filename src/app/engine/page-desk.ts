import { InputError } from "../../base/input-error.ts";
import type { Desk, DeskFile } from "../../workspace/desk.ts";

/** The page holds handles, and never bytes. */
export interface PageFile extends Pick<DeskFile, "id" | "name" | "batch" | "contained" | "readAs"> {
  blob: Blob;
}

export type PageDesk = Desk<PageFile>;

export function readableDesk(desk: PageDesk): Desk {
  const readable = <F extends PageFile>(file: F): F & DeskFile => ({
    ...file,
    size: file.blob.size,
    read: (): Promise<Uint8Array> => bytesOf(file.blob),
  });
  return { ...desk, evidence: desk.evidence.map(readable), trust: desk.trust.map(readable) };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError("it is an empty folder, or was moved, changed or locked after it was chosen.");
  }
}
