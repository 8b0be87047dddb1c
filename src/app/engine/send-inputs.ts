// To send a file's handle to the worker, Chromium stops the page until the disk has told it the file's size. That takes
// seconds for a folder of thousands. So the page keeps the handles of many files, and reads those that the worker asks for.
import type { VerificationInputs } from "../../verify/inputs.ts";
import type { AskForContents, PageFile, PageInputs, SentFile } from "./page-inputs.ts";

const MOST_HANDLES_SENT = 100;
/** A larger file is read by the worker, which saves a copy of it. */
const MOST_BYTES_SENT = 1_000_000;

export function inputsToSend(inputs: PageInputs): {
  sent: VerificationInputs<SentFile>;
  contents: AskForContents;
} {
  const { evidence, trust } = inputs;
  const blobs = new Map([...evidence, ...trust].map(({ id, blob }) => [id, blob]));
  const toSend = <F extends PageFile>(file: F): Omit<F, "blob"> & SentFile =>
    blobs.size <= MOST_HANDLES_SENT || file.withheld ? file : { ...file, blob: undefined };
  return {
    sent: { ...inputs, evidence: evidence.map(toSend), trust: trust.map(toSend) },
    contents: (ids: string[]): ReturnType<AskForContents> =>
      Promise.all(ids.map((id) => contentOf(blobs.get(id) as Blob))),
  };
}

/** A reader learns the size without stopping the page. If it fails, the worker tries the handle and reports why. */
function contentOf(blob: Blob): Promise<ArrayBuffer | Blob> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadstart = ({ total }: ProgressEvent): void => {
      if (total > MOST_BYTES_SENT) reader.abort();
    };
    reader.onloadend = (): void => resolve((reader.result as ArrayBuffer | null) ?? blob);
    reader.readAsArrayBuffer(blob);
  });
}
