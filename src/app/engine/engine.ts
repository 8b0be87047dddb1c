// The worker's side of the page. It owns the bytes, and answers small questions about them.

import { InputError } from "../../base/input-error.ts";
import { type Progress, Runner } from "../../base/job.ts";
import { caseDetails, type Edit, simulate } from "../../evidence/case/index.ts";
import type { PartCheck } from "../../report/sealing.ts";
import { checkPartIn, describePartCheck } from "../../seal/check-part.ts";
import type { VerificationInputs } from "../../verify/inputs.ts";
import { sourceOf } from "../../verify/request.ts";
import { Workspace } from "../../verify/workspace.ts";
import { runSelfTest, type SelfTest } from "../self-test/run.ts";
import { type ExportedFile, type ExportRequest, exportFile } from "./exports.ts";
import { OpenResults } from "./open-results.ts";
import { type AskForContents, type PageInputs, receivedInputs, type SentFile } from "./page-inputs.ts";
import { throttled } from "./progress.ts";
import * as queries from "./queries/index.ts";
import {
  previewSealing,
  type SealOutcome,
  type SealPreview,
  type SealRequest,
  sealOnPage,
} from "./sealing.ts";
import { type Summary, summaryOf } from "./summary.ts";

export type WorkspaceName = "own" | "sample";

export class Engine {
  /** A sample has a workspace of its own, so that it cannot affect the reviewer's results. */
  readonly #workspaces: Record<WorkspaceName, Workspace> = { own: new Workspace(), sample: new Workspace() };
  #open = new OpenResults();

  /** Starting a run stops the one before it. */
  async evaluate(
    name: WorkspaceName,
    inputs: VerificationInputs<SentFile>,
    contents: AskForContents,
    onProgress: (progress: Progress) => void,
  ): Promise<Summary> {
    this.cancel();
    const workspace = this.#workspaces[name];
    const evaluation = await this.#open.evaluate(
      workspace,
      receivedInputs(inputs, contents),
      throttled(onProgress),
    );
    return summaryOf(evaluation, workspace.digests(), inputs.audit);
  }

  selfTest(onProgress: (progress: Progress) => void): Promise<SelfTest> {
    return runSelfTest({ onProgress: throttled(onProgress) });
  }

  cancel(): void {
    this.#open.close();
    this.#open = new OpenResults();
  }

  /** The page calls this through `ask` and `useQuery`, which check the arguments' types. */
  query(name: keyof typeof queries, args: unknown[]): unknown {
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every query belongs in the build
    return Reflect.apply(queries[name], undefined, [this.#open, ...args]);
  }

  /** Verifies an edited copy of a case. Queries reach the copy under `SIMULATION_ID`. */
  async simulate(id: string, edits: readonly Edit[], reseal: boolean): Promise<void> {
    const open = this.#open;
    const verified = await new Runner({ signal: open.signal }).run(simulate(open.case(id), edits, reseal));
    open.simulation = { ...caseDetails(verified), basis: open.details(id).basis };
  }

  previewSealing(inputs: PageInputs): Promise<SealPreview> {
    return previewSealing(inputs).catch(rethrowWithFileName);
  }

  seal(request: SealRequest): Promise<SealOutcome> {
    return sealOnPage(request).catch(rethrowWithFileName);
  }

  async checkPart(id: string, files: readonly File[]): Promise<PartCheck & { sentence: string }> {
    const sources = await Promise.all(
      files.map(async (file) =>
        sourceOf({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }),
      ),
    );
    const check = await checkPartIn(sources, this.#open.case(id)).catch(rethrowWithFileName);
    return { ...check, sentence: describePartCheck(check) };
  }

  export(request: ExportRequest): Promise<ExportedFile> {
    return exportFile(this.#open, request);
  }
}

/** Only an error's message reaches the page, so the name of the file at fault is added to it. */
function rethrowWithFileName(error: unknown): never {
  throw error instanceof InputError && error.input
    ? new InputError(`${error.input}: ${error.message}`)
    : error;
}
