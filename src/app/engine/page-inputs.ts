import { InputError } from "../../base/input-error.ts";
import type { GivenFile, VerificationInputs } from "../../verify/inputs.ts";

/** The page holds only a handle to each file. The worker reads the bytes. */
export interface PageFile extends Pick<GivenFile, "id" | "name" | "batch" | "contained" | "readAs"> {
  blob: Blob;
  /** It was part of a drop, but the browser would not open it, and `blob` is empty. */
  withheld?: boolean;
}

export type PageInputs = VerificationInputs<PageFile>;

export function readableInputs(inputs: PageInputs): VerificationInputs {
  return { ...inputs, evidence: inputs.evidence.map(readable), trust: inputs.trust.map(readable) };
}

export function readable<F extends PageFile>(file: F): F & GivenFile {
  return { ...file, size: file.blob.size, read: (): Promise<Uint8Array> => bytesOf(file) };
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
