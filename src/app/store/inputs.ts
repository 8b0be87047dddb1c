// The actions that change the evidence or the trust. Each one starts a new verification.

import type { GivenRoot } from "../../core/anchors/root.ts";
import type { Origin } from "../../report/report.ts";
import { NO_REVIEWER } from "../../review/reviewer.ts";
import { SETTING_NAMES, type Settings } from "../../trust/settings.ts";
import { TRUST_FORMAT, type TrustFile } from "../../trust/trust-file.ts";
import { NO_INPUTS } from "../../verify/inputs.ts";
import type { PageFile, PageInputs } from "../engine/page-inputs.ts";
import { verifyAfter } from "./run.ts";
import { activeInputs, type State, summaryIn, useStore } from "./store.ts";
import { leavingWhatIf } from "./unsaved-work.ts";
import { resetViews } from "./view-store.ts";

export type Picked = Pick<PageFile, "name" | "blob" | "contained" | "readAs" | "withheld">;

let batches = 0;

export function asBatch(picked: readonly Picked[]): PageFile[] {
  const batch = ++batches;
  return picked.map((file, index) => ({ ...file, batch, id: `${batch}.${index}` }));
}

function asTrust(picked: readonly Picked[], origin: Origin = "own-records"): PageInputs["trust"] {
  return asBatch(picked).map((file) => ({ ...file, origin }));
}

function declared(readAs: Picked["readAs"], files: readonly File[]): PageInputs["trust"] {
  return asTrust(files.map((file) => ({ name: file.name, blob: file, contained: false, readAs })));
}

function changeInputs(change: Partial<State>): void {
  leavingWhatIf(() => verifyAfter(change));
}

function changeActiveInputs(change: (inputs: PageInputs) => Partial<PageInputs>): void {
  const state = useStore.getState();
  const inputs = { ...activeInputs(state), ...change(activeInputs(state)) };
  changeInputs(state.sample ? { sample: { ...state.sample, inputs } } : { inputs });
}

/** The reviewer's files are never added to a sample. Opening one closes the sample. */
function changeOwnInputs(change: (inputs: PageInputs) => Partial<PageInputs>): void {
  const { inputs } = useStore.getState();
  changeInputs({ inputs: { ...inputs, ...change(inputs) }, sample: undefined });
}

export function addEvidence(picked: readonly Picked[]): void {
  if (picked.length > 0) changeOwnInputs(({ evidence }) => ({ evidence: evidence.concat(asBatch(picked)) }));
}

export function addTrustFiles(picked: readonly Picked[], origin?: Origin): void {
  if (picked.length > 0) changeOwnInputs(({ trust }) => ({ trust: trust.concat(asTrust(picked, origin)) }));
}

/** Adds an HMAC key, a message body or a table, replacing any that was given earlier for the same purpose. */
export function giveAs(readAs: NonNullable<Picked["readAs"]>, file: File | undefined): void {
  if (!file) return;
  const stays = (other: PageFile): boolean => JSON.stringify(other.readAs) !== JSON.stringify(readAs);
  changeActiveInputs(({ trust }) => ({ trust: [...trust.filter(stays), ...declared(readAs, [file])] }));
}

/** Adds files from a party's own hands to what it has given before. They serve every open case. */
export function giveRecords(party: string, files: readonly File[]): void {
  const added = declared({ kind: "records", party }, files);
  if (added.length > 0) changeActiveInputs(({ trust }) => ({ trust: [...trust, ...added] }));
}

export function enterTrust(change: Partial<TrustFile>, settings: Settings = {}): void {
  changeActiveInputs(({ entered }) => ({
    ...settings,
    entered: { format: TRUST_FORMAT, ...entered, ...change },
  }));
}

export function closeFiles(ids: readonly string[]): void {
  const closed = new Set(ids);
  const stays = ({ id }: PageFile): boolean => !closed.has(id);
  changeActiveInputs(({ evidence, trust }) => ({
    evidence: evidence.filter(stays),
    trust: trust.filter(stays),
  }));
}

/** A root pasted for a case replaces the one pasted for it before. */
export function pasteRoot(given: GivenRoot): void {
  changeActiveInputs(({ pastedRoots }) => ({
    pastedRoots: [...pastedRoots.filter(({ caseId }) => caseId !== given.caseId), given],
  }));
}

export function removePastedRoot(given: GivenRoot): void {
  changeActiveInputs(({ pastedRoots }) => ({ pastedRoots: pastedRoots.filter((other) => other !== given) }));
}

/** Starts to use trust that came with the evidence or, when `origin` is undefined, stops using it. */
export function adopt(offerId: string, origin: Origin | undefined): void {
  changeActiveInputs(({ adopted: { [offerId]: _earlier, ...others } }) => ({
    adopted: origin ? { ...others, [offerId]: origin } : others,
  }));
}

export function chooseProfile(profile: string | undefined): void {
  changeActiveInputs(() => ({ profile, preferredProfile: undefined }));
}

export function auditLargeCases(): void {
  changeActiveInputs(() => ({ audit: "all" }));
}

/** Replaces the trust files `ids` with their edited version. An undefined `entered` clears all that was typed. */
export function replaceTrustFiles(ids: readonly string[], entered: TrustFile | undefined): void {
  changeActiveInputs(({ trust }) => ({
    trust: trust.filter(({ id }) => !ids.includes(id)),
    entered,
    ...(!entered && Object.fromEntries(SETTING_NAMES.map((name) => [name, undefined]))),
  }));
}

/** Pass `file` when the profile is not yet among the trust files, and `digest` to apply it. */
export function trustProfile(file: Picked | undefined, digest?: string): void {
  const added = asTrust(file ? [file] : []);
  // A reviewer who holds every case to one profile goes on doing so.
  const setting = summaryIn(useStore.getState())?.chosenProfile ? "profile" : "preferredProfile";
  changeActiveInputs(({ trust }) => ({ trust: [...trust, ...added], ...(digest && { [setting]: digest }) }));
}

/** Stops using these rulebooks or tables, wherever each came from, and adds the files that take their place. */
export function withdraw(digests: readonly string[], successors: readonly Picked[] = []): void {
  const pieces = summaryIn(useStore.getState())?.pieces.inUse ?? [];
  const closed = pieces.flatMap(({ digest, fileIds }) => (digests.includes(digest) ? fileIds : []));
  changeActiveInputs(({ trust, withdrawn = [] }) => ({
    trust: [...trust.filter(({ id }) => !closed.includes(id)), ...asTrust(successors)],
    withdrawn: [...withdrawn, ...digests],
  }));
}

export function restoreWithdrawn(digest: string): void {
  changeActiveInputs(({ withdrawn }) => ({ withdrawn: withdrawn?.filter((other) => other !== digest) }));
}

export function openSample(title: string, evidence: readonly Picked[], trust: readonly Picked[]): void {
  const inputs = { ...NO_INPUTS, evidence: asBatch(evidence), trust: asTrust(trust, "custodian") };
  changeInputs({ sample: { title, inputs, reviewer: NO_REVIEWER }, tab: "graph" });
}

export function closeSample(): void {
  changeInputs({ sample: undefined });
}

export function clearInputs(): void {
  leavingWhatIf(() => {
    verifyAfter(useStore.getInitialState());
    resetViews();
  });
}
