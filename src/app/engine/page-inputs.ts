import { InputError } from "../../base/input-error.ts";
import { refuseOversized } from "../../json/read.ts";
import type { GivenFile, VerificationInputs } from "../../verify/inputs.ts";

/** The page holds only a handle to each file. The worker holds the bytes. */
export interface PageFile extends Pick<GivenFile, "id" | "name" | "batch" | "contained" | "readAs"> {
  blob: Blob;
  /** It was part of a drop, but the browser would not open it, and `blob` is empty. */
  withheld?: boolean;
}

export type PageInputs = VerificationInputs<PageFile>;

/** A file as it is sent to the worker. Without its `blob`, the worker has to ask the page for its content. */
export type SentFile = Omit<PageFile, "blob"> & { blob?: Blob };

/** For each id, the bytes of a small file, or else its handle. */
export type AskForContents = (ids: string[]) => Promise<(ArrayBuffer | Blob)[]>;

export function readableInputs(inputs: PageInputs): VerificationInputs {
  return { ...inputs, evidence: inputs.evidence.map(readable), trust: inputs.trust.map(readable) };
}

export function readable<F extends PageFile>(file: F): F & GivenFile {
  return { ...file, size: file.blob.size, read: (): Promise<Uint8Array> => bytesOf(file) };
}

export function receivedInputs(
  inputs: VerificationInputs<SentFile>,
  ask: AskForContents,
): VerificationInputs {
  const contentOf = askingTogether(ask);
  const read = async (file: SentFile): Promise<Uint8Array> => {
    const content = file.blob ?? (await contentOf(file.id));
    if (content instanceof ArrayBuffer) return new Uint8Array(content);
    refuseOversized(content.size);
    return await bytesOf({ ...file, blob: content });
  };
  const received = <F extends SentFile>(file: F): F & GivenFile => ({
    ...file,
    size: file.blob?.size ?? 0,
    read: (): Promise<Uint8Array> => read(file),
  });
  return { ...inputs, evidence: inputs.evidence.map(received), trust: inputs.trust.map(received) };
}

/** The files that are wanted in one turn are asked for in one message. */
function askingTogether(ask: AskForContents): (id: string) => Promise<ArrayBuffer | Blob> {
  const ids: string[] = [];
  let answer: ReturnType<AskForContents>;
  return async (id: string): Promise<ArrayBuffer | Blob> => {
    const position = ids.push(id) - 1;
    if (position === 0) answer = Promise.resolve().then(() => ask(ids.splice(0)));
    return (await answer)[position] as ArrayBuffer | Blob;
  };
}

async function bytesOf({ blob, withheld }: PageFile): Promise<Uint8Array> {
  if (withheld)
    throw new InputError(
      "the browser did not hand it over. Save it to a folder of your own, and choose it under Open.",
    );
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError("it is an empty folder, or was moved, changed or locked after it was chosen.");
  }
}
