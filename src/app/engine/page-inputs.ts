import { InputError } from "../../base/input-error.ts";
import type { GivenFile, VerificationInputs } from "../../verify/inputs.ts";

/** The page holds only a handle to each file. The worker reads the bytes. */
export interface PageFile extends Pick<GivenFile, "id" | "name" | "batch" | "contained" | "readAs"> {
  blob: Blob;
}

export type PageInputs = VerificationInputs<PageFile>;

export function readableInputs(inputs: PageInputs): VerificationInputs {
  return { ...inputs, evidence: inputs.evidence.map(readable), trust: inputs.trust.map(readable) };
}

export function readable<F extends PageFile>(file: F): F & GivenFile {
  return { ...file, size: file.blob.size, read: (): Promise<Uint8Array> => bytesOf(file.blob) };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError("it is an empty folder, or was moved, changed or locked after it was chosen.");
  }
}
