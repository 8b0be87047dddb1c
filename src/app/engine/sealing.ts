// The worker's side of the page's Seal dialog. Of the reviewer's inputs, sealing uses only the profiles.
import { unique } from "../../base/collections.ts";
import { Runner } from "../../base/job.ts";
import type { FieldNames } from "../../core/rules/profile/profile.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { SealedCase } from "../../report/sealing.ts";
import { filesNamedIn } from "../../seal/documents.ts";
import { type CapturedTask, statesOwnSteps, tasksOf } from "../../seal/from-capture.ts";
import { capturesIn, isSealed, mappingIn, partsIn } from "../../seal/inputs.ts";
import type { Mapping } from "../../seal/mapping.ts";
import { sealAll } from "../../seal/seal.ts";
import type { Evidence } from "../../verify/admit-evidence.ts";
import { excusedBy } from "../../verify/documents-used.ts";
import { Workspace } from "../../verify/workspace.ts";
import { type PageFile, type PageInputs, readable, readableInputs } from "./page-inputs.ts";
import { type ProfileSummary, profileSummary } from "./profile-summary.ts";

/** A longer list is of no use in a menu. The command line and the draft itself can name any event. */
const EVENTS_OFFERED = 1000;

export interface EventChoice {
  event: string;
  type: string;
  caseId?: string;
}

export interface PageDocument extends EventChoice {
  file: PageFile;
}

export interface SealPreview {
  /** The ids of the files that hold nothing to seal, and that no draft names. They may be documents. */
  spareFiles: string[];
  events: EventChoice[];
  /** The tasks of the first case in the capture. Undefined when no capture needs a mapping. */
  tasks: CapturedTask[] | undefined;
  mapping: Mapping | undefined;
  /** The profiles among the files. */
  profiles: ProfileSummary[];
  /** There are sealed bundles beside the parts. `digests` are those of the profiles that they commit to. */
  sealed: { cases: number; digests: string[] } | undefined;
}

export async function previewSealing(inputs: PageInputs): Promise<SealPreview> {
  const diagnostics = new Diagnostics();
  const { evidence, trust } = await new Workspace().admit(readableInputs(inputs), new Runner(), diagnostics);
  const named = filesNamedIn(partsIn(evidence), evidence.files);
  const inUse = [
    ...evidence.items.flatMap(({ files }) => files),
    ...evidence.mappings.map(({ record }) => record),
    ...evidence.trust.map(({ record }) => record),
    ...named,
  ];
  const namesInUse = new Set(
    inUse
      .flatMap((record) => [record, ...evidence.files.originOf(record).records.slice(0, 1)])
      .map(({ name }) => name),
  );
  const holders = new Set(evidence.items.map(({ fileId }) => fileId));
  const spare = evidence.files.all().filter(({ name }) => !namesInUse.has(name));
  // What is wrong with a spare file is an error only if it is then not chosen as a document.
  diagnostics.withdraw(excusedBy([...named, ...spare], evidence).problems);
  diagnostics.throwFirstError();
  const spareNames = new Set(spare.map(({ name }) => name));
  const mapping = mappingIn(evidence);
  const capture = capturesIn(evidence).find((one) => mapping || !statesOwnSteps(one.capture))?.capture;
  const all =
    capture &&
    tasksOf(capture).map(({ thread: _thread, card: _card, isRestored: _isRestored, ...task }) => task);
  const profiles = evidence.trust.flatMap(({ stated }) => stated.profiles ?? []);
  const sealed = partsIn(evidence).filter(isSealed);
  const commitments = sealed.flatMap(({ events }) =>
    events.flatMap(({ node }) => node.get("profile_commitment")?.string ?? []),
  );
  const hasNewParts = partsIn(evidence).length + capturesIn(evidence).length > sealed.length;
  return {
    profiles: profiles.map(profileSummary),
    sealed:
      sealed.length > 0 && hasNewParts ? { cases: sealed.length, digests: unique(commitments) } : undefined,
    tasks: all?.filter(({ caseId }) => caseId === all[0]?.caseId),
    mapping,
    spareFiles: inputs.evidence
      .filter(({ id, name }) => spareNames.has(name) && !holders.has(id))
      .map(({ id }) => id),
    events: eventsIn(
      evidence,
      [...profiles, ...trust.profiles.available].map(({ names }) => names),
    ),
  };
}

/** The profile is not chosen yet, so an event is read with the field names of the first that fits. */
function eventsIn(evidence: Evidence, namings: readonly FieldNames[]): EventChoice[] {
  const choices = partsIn(evidence)
    .filter((part) => !isSealed(part))
    .flatMap(({ events, document }) =>
      events.slice(0, EVENTS_OFFERED).flatMap(({ node }) => {
        const names = namings.find(({ event_id }) => node.get(event_id));
        const [event, type = ""] = [names?.event_id, names?.event_type].map(
          (name) => name && node.get(name)?.string,
        );
        return event
          ? { event, type, caseId: (document?.get("case_id") ?? node.get("case_id"))?.string }
          : [];
      }),
    );
  return [...new Map(choices.map((choice) => [JSON.stringify(choice), choice])).values()].slice(
    0,
    EVENTS_OFFERED,
  );
}

export interface SealOutcome {
  cases: SealedCase[];
  /** Why each of the other cases was not sealed. */
  conflicts: string[];
  /** The cases of the parts that were passed over, for want of a bundle to extend. */
  unsealed: string[];
}

export interface SealRequest {
  inputs: PageInputs;
  mapping: Mapping | undefined;
  documents: readonly PageDocument[];
  isExtending: boolean;
}

export async function sealOnPage({ inputs, documents, ...choices }: SealRequest): Promise<SealOutcome> {
  const outcome: Omit<SealOutcome, "cases"> = { conflicts: [], unsealed: [] };
  const cases = await sealAll(
    readableInputs(inputs),
    {},
    {
      ...choices,
      documents: documents.map((document) => ({ ...document, file: readable(document.file) })),
      onConflict: ({ message }) => outcome.conflicts.push(message),
      onUnsealed: (unsealed) => Object.assign(outcome, { unsealed }),
    },
  );
  return { ...outcome, cases };
}
