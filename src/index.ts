// The library. Everything exported here is a promise to users: add little, and change nothing.

import { InputError } from "./base/input-error.ts";
import type { RunOptions } from "./base/job.ts";
import { refuseUnknownOptions } from "./base/options.ts";
import { htmlReport } from "./export/html-report.ts";
import { lettersOn } from "./export/request.ts";
import { refuseUnknownFields } from "./export/values/choice.ts";
import { OFFICE } from "./report/audience.ts";
import { reportOfError } from "./report/failed-run.ts";
import type { Report } from "./report/report.ts";
import type {
  CaseConflict,
  Confirmations,
  ConfirmedCase,
  DisputedRecord,
  PartCheck,
  SealedCase,
} from "./report/sealing.ts";
import { NO_REVIEWER } from "./review/reviewer.ts";
import { checkPartAgainst } from "./seal/check-part.ts";
import { confirmAll } from "./seal/confirm.ts";
import { sealAll } from "./seal/seal.ts";
import { checkArguments } from "./verify/arguments.ts";
import { auditScope } from "./verify/inputs.ts";
import { type InputFile, inputsFor, sourceOf, type Trust } from "./verify/request.ts";
import { Workspace } from "./verify/workspace.ts";
import { published } from "./views/published.ts";

export type { Progress, RunOptions } from "./base/job.ts";
export {
  type BusinessEvent,
  createRecorder,
  type Recorder,
  type RecorderOptions,
} from "./capture/recorder.ts";
export type { RecordingError } from "./capture/sink.ts";
export { caseMetadata, type Step } from "./capture/step.ts";
export type { Check, CheckStatus, Finding, Report, Result } from "./report/report.ts";
export type {
  CaseConflict,
  Confirmations,
  ConfirmedCase,
  DisputedRecord,
  InputFile,
  PartCheck,
  SealedCase,
  Trust,
};
export { InputError };

export interface VerifyOptions extends RunOptions {
  /** Run the advisory protocol audit of a case even if it has more than 5,000 exchanges. */
  auditLarge?: boolean;
  /** Leave out that audit for every case, which saves time and changes no decision. */
  noAudit?: boolean;
}

export interface WriteReportOptions extends VerifyOptions {
  /** False leaves out the hashes, every check and the protocol audit. */
  annex?: boolean;
  /** The fields whose values are shown, such as `invoice/total`, or event types for all their fields that are not private. */
  show?: readonly string[];
  /** Show every value, private ones too. */
  withPayloads?: boolean;
}

export interface WrittenReport {
  report: Report;
  /** One script-free document, laid out for A4. */
  html: string;
  /** Requests for the missing or contradicting records. `result` is the id of the result that one is about. */
  letters: { result: string; to: string; text: string }[];
}

export interface SealOptions extends RunOptions {
  /** An id, a digest or a file. */
  profile?: string | InputFile;
  /** For the tasks of a capture that name no case. */
  caseId?: string;
  /** Files for events to commit to. `event` is an id, or a type that only one event has. */
  documents?: readonly { event: string; caseId?: string; file: InputFile }[];
  /** Sealed bundles, with their documents. Each case to which the drafts add a record gets its next edition, and no other is sealed. */
  extends?: readonly InputFile[];
  /** With it, a case whose parts conflict is reported here, and the other cases are sealed. */
  onConflict?: (conflict: CaseConflict) => void;
}

export interface ConfirmOptions extends RunOptions {
  /** An id, a digest or a file. It is needed only if it renames fields. */
  profile?: string | InputFile;
  /** The party's name, if the key file does not state it. */
  party?: string;
  /** Also sign for the cases that hold nothing of the party's. */
  everyCase?: boolean;
}

// What is sealed or signed cannot be taken back, so a misspelt option must not be passed over.
const RUN_OPTIONS = ["signal", "onProgress", "hasher"] satisfies (keyof RunOptions)[];
const SEAL_OPTIONS: (keyof SealOptions)[] = [
  ...RUN_OPTIONS,
  "profile",
  "caseId",
  "documents",
  "extends",
  "onConflict",
];
const CONFIRM_OPTIONS: (keyof ConfirmOptions)[] = [...RUN_OPTIONS, "profile", "party", "everyCase"];

/** Judges evidence against trust. Bad input is listed in the report's `errors`, and never thrown. */
export async function verify(
  evidence: readonly InputFile[],
  trust: Trust = {},
  options: VerifyOptions = {},
): Promise<Report> {
  try {
    checkArguments({ evidence, trust, options });
    const inputs = { ...inputsFor(evidence, trust), audit: auditScope(options) };
    const { report, allDetails } = await new Workspace().evaluate(inputs, options);
    return published(report, [...allDetails.values()], OFFICE).report;
  } catch (error) {
    if (error instanceof InputError) return reportOfError(error);
    throw error;
  }
}

/**
 * Verifies, and writes the printable report and the request letters. Unreadable files are listed in both
 * reports. A malformed setting, and a name in `show` that the evidence lacks, throw an `InputError`.
 */
export async function writeReport(
  evidence: readonly InputFile[],
  trust: Trust = {},
  options: WriteReportOptions = {},
): Promise<WrittenReport> {
  checkArguments({ evidence, trust, options });
  const { annex, show, withPayloads } = options;
  const evaluation = await new Workspace().evaluate(
    { ...inputsFor(evidence, trust), audit: auditScope(options) },
    options,
  );
  const { report } = evaluation;
  const allDetails = [...evaluation.allDetails.values()];
  refuseUnknownFields(report, allDetails, { show });
  const html = htmlReport(report, allDetails, { reviewer: NO_REVIEWER, annex, show, withPayloads });
  return { report: published(report, allDetails, OFFICE).report, html, letters: lettersOn(allDetails) };
}

/**
 * Merges drafts, recorders' logs or captures, and seals a bundle and a manifest for each case. Bad input throws
 * an `InputError`. So do parts that conflict, unless `onConflict` is given and some case can be sealed.
 */
export async function seal(drafts: readonly InputFile[], options: SealOptions = {}): Promise<SealedCase[]> {
  checkArguments({ drafts, options });
  refuseUnknownOptions(Object.keys(options), SEAL_OPTIONS);
  const documents = options.documents?.map((document) => ({ ...document, file: sourceOf(document.file) }));
  const { profile, caseId, onConflict } = options;
  const inputs = inputsFor([...drafts, ...(options.extends ?? [])], { profile, caseId });
  return await sealAll(inputs, options, {
    documents,
    onConflict,
    isExtending: options.extends !== undefined,
  });
}

/**
 * Whether a party's own log is inside a sealed bundle, unchanged, and nothing else is there in its name. `party` is by
 * default the one organization that the log names. Bad input throws an `InputError`.
 */
export async function checkPart(
  part: readonly InputFile[],
  bundle: InputFile,
  trust: Trust = {},
  options: { party?: string } = {},
): Promise<PartCheck> {
  checkArguments({ part, bundle, trust, options });
  const { party } = options;
  const [check, another] = await checkPartAgainst(part.map(sourceOf), inputsFor([bundle], trust), { party });
  if (!check || another)
    throw new InputError("A part is checked against exactly one sealed bundle.", bundle.name);
  return check;
}

/**
 * Compares sealed bundles with a party's own logs, and signs a confirmation of each case that concerns the party. `key`
 * is the private file that `keygen` wrote. A bad key or log throws an `InputError`, and a bad bundle is listed in `errors`.
 */
export async function confirm(
  logs: readonly InputFile[],
  sealed: readonly InputFile[],
  key: InputFile,
  options: ConfirmOptions = {},
): Promise<Confirmations> {
  checkArguments({ logs, sealed, key, options });
  refuseUnknownOptions(Object.keys(options), CONFIRM_OPTIONS);
  const inputs = inputsFor(sealed, { profile: options.profile });
  return await confirmAll(logs.map(sourceOf), inputs, sourceOf(key), options);
}
