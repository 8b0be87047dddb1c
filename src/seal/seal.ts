import { groupBy, unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { Runner, type RunOptions } from "../base/job.ts";
import { listOf, quote } from "../base/text.ts";
import type { Bundle } from "../core/format/bundle.ts";
import type { CaseModel } from "../core/format/model.ts";
import { DEFAULT_PROFILE } from "../core/rules/profile/built-in.ts";
import { findProfile, type Profile, type TrustedProfiles } from "../core/rules/profile/profile.ts";
import { selectProfile } from "../core/rules/select-profile.ts";
import { contentOf } from "../evidence/case/index.ts";
import type { LooseReceipt } from "../evidence/kind.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord } from "../report/report.ts";
import type { CaseConflict, SealedCase } from "../report/sealing.ts";
import { excusedBy } from "../verify/documents-used.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { Workspace } from "../verify/workspace.ts";
import { attachReceipts } from "./attach.ts";
import { completeDraft } from "./complete.ts";
import { commitToDocuments, filesNamedIn, type GivenDocument } from "./documents.ts";
import { extended, latestEditions } from "./extend.ts";
import { applyMapping, type Mapped, readOwnSteps } from "./from-capture.ts";
import { capturesIn, gapsIn, isSealed, mappingIn, partsIn, skippedIn } from "./inputs.ts";
import type { Mapping } from "./mapping.ts";
import { type Merged, mergeParts } from "./merge.ts";
import { sealDraft } from "./seal-draft.ts";
import { unusedFileWarnings } from "./unused.ts";

const CONFLICTS_LISTED = 10;

interface SealChoices {
  /** It takes the place of a mapping among the inputs. */
  mapping?: Mapping;
  documents?: readonly GivenDocument[];
  /** With it, a conflict stops only its own case. */
  onConflict?: (conflict: CaseConflict) => void;
  /** The sealed bundles among the inputs get their next edition, and no other case is sealed. */
  isExtending?: boolean;
  /** Hears of the cases in the parts that were passed over, because there is no sealed bundle to extend. */
  onUnsealed?: (caseIds: string[]) => void;
}

/** Seals every case among the inputs. The first input error is thrown, as are conflicts that leave no case to seal. */
export async function sealAll(
  inputs: VerificationInputs,
  options: RunOptions = {},
  { mapping: chosenMapping, documents = [], onConflict, isExtending = false, onUnsealed }: SealChoices = {},
): Promise<SealedCase[]> {
  const runner = new Runner(options);
  const diagnostics = new Diagnostics();
  const { evidence, trust } = await new Workspace().admit(inputs, runner, diagnostics);
  const [parts, captures, gaps] = [partsIn(evidence), capturesIn(evidence), gapsIn(evidence)];
  diagnostics.withdraw(excusedBy(filesNamedIn(parts, evidence.files), evidence).problems);
  diagnostics.throwFirstError();
  const mapping = chosenMapping ?? mappingIn(evidence);
  const { available } = trust.profiles;
  const chosen =
    trust.profiles.chosen ??
    (mapping?.profile_id === undefined ? undefined : findProfile(available, mapping.profile_id));
  const { names } = chosen ?? DEFAULT_PROFILE;
  const mapped: Mapped[] = [];
  for (const { name, capture } of captures) {
    const reading = mapping
      ? applyMapping(capture, name, mapping, names, trust.caseId)
      : readOwnSteps(capture, name);
    const read = await runner.run(reading);
    if (read.parts.length === 0)
      throw new InputError(
        "No message in this capture carries metadata.caseverify, so it is sealed with a mapping, which says what its tasks stand for. Make one on the page, under Seal.",
        name,
      );
    mapped.push(read);
  }
  const byRole = groupBy(parts, (part) => isExtending && isSealed(part));
  const ofParts = mergeParts([...(byRole.get(false) ?? []), ...mapped.flatMap((one) => one.parts)], names);
  if (ofParts.length === 0)
    throw new InputError(
      `There is nothing to seal: ${gaps[0]?.message ?? "give a draft, a recorder's log or a capture."}`,
      inputs.evidence[0]?.name,
    );
  const merged = isExtending
    ? nextEditions(ofParts, await runner.run(latestEditions(byRole.get(true) ?? [], names)), onUnsealed)
    : ofParts;
  const profiles = { available, chosen };
  const agreed = withoutConflicts(merged, onConflict);
  const drafts = agreed.map(({ draft, isWhole, earlier }) => ({
    bundle: isWhole ? draft : completeDraft(draft, names, earlier),
    profile: profileFor(draft, profiles, earlier),
    earlier,
  }));
  const receipts: LooseReceipt[][] = [];
  const sources = new Set([...parts.flatMap((part) => part.inputs), ...captures.map(({ name }) => name)]);
  const used: InputRecord[][] = [];
  for (const item of evidence.items) {
    const found = (await item.kind.receiptsIn?.(item, runner)) ?? [];
    receipts.push(found);
    if (found.length > 0 || sources.has(item.record.name)) used.push(item.files);
  }
  // What was given for a case that is not sealed is left out with that case.
  const agreedIds = new Set(agreed.map(({ caseId }) => caseId));
  const stopped = ofParts.filter(({ caseId }) => !agreedIds.has(caseId));
  const stoppedTasks = new Set(
    stopped.flatMap(({ draft }) => draft.exchanges.map(({ node }) => contentOf(node).answerId)),
  );
  const given = documents
    .map((document) => ({
      ...document,
      caseId: document.caseId ?? (merged.length > 1 ? trust.caseId : undefined),
    }))
    .filter((document) => !stopped.some(({ caseId }) => caseId === document.caseId));
  const loose = receipts
    .flat()
    .map((receipt) => (stoppedTasks.has(receipt.taskId) ? { ...receipt, optional: true } : receipt));
  const sealed: SealedCase[] = [];
  const committed = await commitToDocuments(attachReceipts(drafts, loose), given, evidence.files);
  const ofCaptures = groupBy(
    mapped.flatMap(({ warnings }) => warnings),
    ({ caseId }) => caseId,
  );
  for (const [index, draft] of committed.entries()) {
    const one = await sealDraft(draft, profiles, runner);
    const warnings = [
      ...one.warnings,
      ...draft.warnings,
      ...(agreed[index]?.warnings ?? []),
      ...skippedIn(draft.bundle.inputs, diagnostics),
      ...(ofCaptures.get(one.caseId) ?? []).map(({ message }) => message),
    ];
    sealed.push({ ...one, documents: draft.documents, warnings });
  }
  // They belong to no case, so they are said once, with the first.
  const inCases = new Set(merged.flatMap(({ draft }) => draft.inputs));
  const outside = [...sources].filter((name) => !inCases.has(name));
  const unused = await unusedFileWarnings(evidence, new Set(used.flat()), sealed, isExtending);
  for (const warning of [...skippedIn(outside, diagnostics), ...unused]) sealed[0]?.warnings.push(warning);
  const byCase = new Map<string | undefined, SealedCase>(sealed.map((one) => [one.caseId, one]));
  for (const { caseId, message } of gaps) (byCase.get(caseId) ?? sealed[0])?.warnings.push(message);
  return sealed;
}

/** A case to which the parts add nothing is left out. */
function nextEditions(
  merged: readonly Merged[],
  sealed: ReadonlyMap<string | undefined, CaseModel>,
  onUnsealed: SealChoices["onUnsealed"],
): Merged[] {
  if (sealed.size === 0) throw new InputError("There is no sealed bundle to extend.");
  const unsealed = merged.filter(({ caseId }) => !sealed.has(caseId)).map(({ caseId }) => caseId);
  if (unsealed.length === merged.length)
    throw new InputError(`The new parts are of ${listOf(unsealed.map(quote))}, and no sealed bundle is.`);
  if (unsealed.length > 0) onUnsealed?.(unsealed);
  return merged.flatMap((one) => {
    const earlier = sealed.get(one.caseId);
    const next = earlier && extended(one, earlier);
    return next && (next.conflicts.length > 0 || next.draft.events.length > earlier.events.length)
      ? next
      : [];
  });
}

/** An edition keeps the profile that its claim commits to. */
function profileFor(draft: Bundle, profiles: TrustedProfiles, earlier: CaseModel | undefined): Profile {
  const { profile } = selectProfile(draft, profiles, undefined);
  const other = earlier?.events.find(
    ({ node }) => node.get("profile_commitment")?.is(profile.digest) === false,
  );
  if (other)
    throw new InputError(
      `This case was sealed under another profile than ${quote(profile.id)}. Give that one.`,
      other.input,
    );
  return profile;
}

function withoutConflicts(merged: readonly Merged[], onConflict: SealChoices["onConflict"]): Merged[] {
  const agreed = merged.filter(({ conflicts }) => conflicts.length === 0);
  if (agreed.length < merged.length && (!onConflict || agreed.length === 0)) {
    const all = unique(merged.flatMap(({ conflicts }) => conflicts));
    throw new InputError(`The parts conflict, so nothing was sealed: ${listOf(all, CONFLICTS_LISTED)}.`);
  }
  for (const { caseId, conflicts } of merged)
    if (conflicts.length > 0)
      onConflict?.({
        caseId,
        message: `Case ${quote(caseId)} was not sealed, because its parts conflict: ${listOf(unique(conflicts), CONFLICTS_LISTED)}.`,
      });
  return agreed;
}
