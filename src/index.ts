// The library. Everything exported here is a promise to users: add little, and change nothing.

import { InputError } from "./base/input-error.ts";
import type { RunOptions } from "./base/job.ts";
import { htmlReport } from "./export/html-report.ts";
import { lettersOn } from "./export/request.ts";
import { refuseUnknownFields } from "./export/values/choice.ts";
import { OFFICE } from "./report/audience.ts";
import { reportOfError } from "./report/failed-run.ts";
import type { Report } from "./report/report.ts";
import type { CaseConflict, PartCheck, SealedCase } from "./report/sealing.ts";
import { NO_REVIEWER } from "./review/reviewer.ts";
import { checkPartAgainst } from "./seal/check-part.ts";
import { sealAll } from "./seal/seal.ts";
import type { Settings } from "./trust/settings.ts";
import type { VerificationInputs } from "./verify/inputs.ts";
import { inputsFor, sourceOf } from "./verify/request.ts";
import { Workspace } from "./verify/workspace.ts";
import { published } from "./views/published.ts";

export type { Progress, RunOptions } from "./base/job.ts";
export {
  type BusinessEvent,
  createRecorder,
  type Recorder,
  type RecorderOptions,
} from "./capture/recorder.ts";
export { caseMetadata, type Step } from "./capture/step.ts";
export type { Check, CheckStatus, Finding, Report, Result } from "./report/report.ts";
export type { CaseConflict, PartCheck, SealedCase };
export { InputError };

/** A file's exact bytes. Text that went through `JSON.parse` may no longer give its hashes. */
export interface InputFile {
  /** For a file of a `.sdd` folder, its path with forward slashes. */
  name: string;
  bytes: Uint8Array;
}

/** What the caller trusts. None of it may come from whoever sent the evidence. */
export interface Trust extends Settings {
  /** Manifests, spreadsheets of roots, trust files, public keys, profiles and rulebooks. */
  files?: readonly InputFile[];
  root?: string;
  /** The profile to apply: an id, a digest or a file. */
  profile?: string | InputFile;
  /** Bernstein's `audit.key`. It never appears in a report. */
  hmacKey?: InputFile;
  /** The keys of several installations. With `folder`, a key is for the `.sdd` folder at or below that path alone. */
  hmacKeys?: readonly { key: InputFile; folder?: string }[];
  /** The exact bytes of the chosen thread's messages, by `seq`. */
  bodies?: Readonly<Record<number, InputFile>>;
}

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
  /** With it, a case whose parts conflict is reported here, and the other cases are sealed. */
  onConflict?: (conflict: CaseConflict) => void;
}

/** Judges evidence against trust. Bad input is listed in the report's `errors`, and never thrown. */
export async function verify(
  evidence: readonly InputFile[],
  trust: Trust = {},
  { auditLarge, noAudit, ...options }: VerifyOptions = {},
): Promise<Report> {
  try {
    const { report, allDetails } = await new Workspace().evaluate(
      { ...inputsOf(evidence, trust), auditLarge, noAudit },
      options,
    );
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
  { auditLarge, noAudit, annex, show, withPayloads, ...options }: WriteReportOptions = {},
): Promise<WrittenReport> {
  const evaluation = await new Workspace().evaluate(
    { ...inputsOf(evidence, trust), auditLarge, noAudit },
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
  const documents = options.documents?.map((document) => ({ ...document, file: sourceOf(document.file) }));
  return await sealAll(inputsOf(drafts, { profile: options.profile, caseId: options.caseId }), options, {
    documents,
    onConflict: options.onConflict,
  });
}

/** Whether a party's own log is inside a sealed bundle, unchanged. Bad input throws an `InputError`. */
export async function checkPart(
  part: readonly InputFile[],
  bundle: InputFile,
  trust: Trust = {},
): Promise<PartCheck> {
  return await checkPartAgainst(part.map(sourceOf), inputsOf([bundle], trust));
}

function inputsOf(
  evidence: readonly InputFile[],
  { files = [], profile, hmacKey, hmacKeys = [], bodies = {}, ...settings }: Trust,
): VerificationInputs {
  return inputsFor(evidence.map(sourceOf), {
    ...settings,
    files: files.map(sourceOf),
    hmacKeys: [...(hmacKey ? [{ key: hmacKey }] : []), ...hmacKeys].map((one) => ({
      ...one,
      key: sourceOf(one.key),
    })),
    bodies: Object.entries(bodies).map(([seq, file]) => [seq, sourceOf(file)]),
    profile: typeof profile === "object" ? sourceOf(profile) : profile,
  });
}
