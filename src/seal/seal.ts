import type { Capture } from "../a2a/model.ts";
import { unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { Runner, type RunOptions } from "../base/job.ts";
import { listOf, quote } from "../base/text.ts";
import { type Bundle, readBundle } from "../core/format/bundle.ts";
import { DEFAULT_PROFILE } from "../core/rules/profile/built-in.ts";
import { findProfile, type TrustedProfiles } from "../core/rules/profile/profile.ts";
import { selectProfile } from "../core/rules/select-profile.ts";
import type { AttachedVerdict } from "../core/trust.ts";
import { caseKind, contentOf, verifyCase } from "../evidence/case/index.ts";
import type { LooseReceipt } from "../evidence/kind.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { InputRecord } from "../report/report.ts";
import type { CaseConflict, SealedCase } from "../report/sealing.ts";
import { resolveTrust } from "../trust/resolve.ts";
import { type Evidence, itemsOf } from "../verify/admit-evidence.ts";
import { excusedBy } from "../verify/documents-used.ts";
import { EvidenceFiles } from "../verify/files.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { VerificationRun } from "../verify/run.ts";
import { Workspace } from "../verify/workspace.ts";
import { attachReceipts } from "./attach.ts";
import { sealCase } from "./commit.ts";
import { completeDraft } from "./complete.ts";
import { commitToDocuments, filesNamedIn, type GivenDocument } from "./documents.ts";
import { applyMapping, type Mapped, readOwnSteps } from "./from-capture.ts";
import { type Mapping, readMapping } from "./mapping.ts";
import { type Merged, mergeParts } from "./merge.ts";
import { unusedFileWarnings } from "./unused.ts";

const CONFLICTS_LISTED = 10;

export function partsIn(evidence: Evidence): Bundle[] {
  return itemsOf(caseKind, evidence).flatMap(({ content }) =>
    content.type === "disclosure" ? [] : content.bundle,
  );
}

export function capturesIn({ items }: Evidence): { name: string; capture: Capture }[] {
  return items.flatMap((item) => {
    const capture = item.kind.containerOf?.(item)?.capture;
    return capture ? [{ name: item.record.name, capture }] : [];
  });
}

export function mappingIn({ mappings: [only, another] }: Evidence): Mapping | undefined {
  if (another) throw new InputError("Give one mapping at a time.");
  try {
    return only && readMapping(only.document);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, only?.record.name) : error;
  }
}

interface SealChoices {
  /** It takes the place of a mapping among the inputs. */
  mapping?: Mapping;
  documents?: readonly GivenDocument[];
  /** With it, a conflict stops only its own case. */
  onConflict?: (conflict: CaseConflict) => void;
}

/** Seals every case among the inputs. The first input error is thrown, as are conflicts that leave no case to seal. */
export async function sealAll(
  inputs: VerificationInputs,
  options: RunOptions = {},
  { mapping: chosenMapping, documents = [], onConflict }: SealChoices = {},
): Promise<SealedCase[]> {
  const runner = new Runner(options);
  const diagnostics = new Diagnostics();
  const { evidence, trust } = await new Workspace().admit(inputs, runner, diagnostics);
  diagnostics.withdraw(excusedBy(filesNamedIn(partsIn(evidence), evidence.files), evidence).problems);
  diagnostics.throwFirstError();
  const mapping = chosenMapping ?? mappingIn(evidence);
  const { available } = trust.profiles;
  const chosen =
    trust.profiles.chosen ??
    (mapping?.profile_id === undefined ? undefined : findProfile(available, mapping.profile_id));
  const { names } = chosen ?? DEFAULT_PROFILE;
  const mapped: Mapped[] = [];
  for (const { name, capture } of capturesIn(evidence)) {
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
  const merged = mergeParts([...partsIn(evidence), ...mapped.flatMap(({ parts }) => parts)], names);
  if (merged.length === 0)
    throw new InputError(
      "There is nothing to seal: give a draft, a recorder's log or a capture.",
      inputs.evidence[0]?.name,
    );
  const profiles = { available, chosen };
  const agreed = withoutConflicts(merged, onConflict);
  const drafts = agreed.map(({ draft, isWhole }) => ({
    bundle: isWhole ? draft : completeDraft(draft, names),
    profile: selectProfile(draft, profiles, undefined).profile,
  }));
  const receipts: LooseReceipt[][] = [];
  const sources = new Set([
    ...partsIn(evidence).flatMap((part) => part.inputs),
    ...capturesIn(evidence).map(({ name }) => name),
  ]);
  const used: InputRecord[][] = [];
  for (const item of evidence.items) {
    const found = (await item.kind.receiptsIn?.(item, runner)) ?? [];
    receipts.push(found);
    if (found.length > 0 || sources.has(item.record.name)) used.push(item.files);
  }
  // What was given for a case that conflicts is left out with that case.
  const stopped = merged.filter((one) => !agreed.includes(one));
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
  for (const committed of await commitToDocuments(attachReceipts(drafts, loose), given, evidence.files)) {
    const { bundle: draft } = committed;
    const { warnings, ...rest } = await sealDraft(draft, profiles, runner);
    const leftOut = [
      ...(agreed[sealed.length]?.warnings ?? []),
      ...skippedIn(draft.inputs, diagnostics),
      ...mapped
        .flatMap((one) => one.warnings)
        .filter(({ caseId }) => caseId === rest.caseId)
        .map(({ message }) => message),
    ];
    sealed.push({
      ...rest,
      documents: committed.documents,
      warnings: [...warnings, ...committed.warnings, ...leftOut],
    });
  }
  // They belong to no case, so they are said once, with the first.
  const inCases = new Set(merged.flatMap(({ draft }) => draft.inputs));
  for (const warning of [
    ...skippedIn(
      [...sources].filter((name) => !inCases.has(name)),
      diagnostics,
    ),
    ...(await unusedFileWarnings(evidence, new Set(used.flat()), sealed)),
  ])
    sealed[0]?.warnings.push(warning);
  return sealed;
}

/** What reading left out of these files, such as a torn line. */
export function skippedIn(inputs: readonly string[], { notes }: Diagnostics): string[] {
  return notes
    .filter(({ kind, input }) => kind === "skipped" && inputs.includes(input))
    .map(({ input, message }) => `${input}: ${message}`);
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

async function sealDraft(
  draft: Bundle,
  profiles: TrustedProfiles,
  runner: Runner,
): Promise<Omit<SealedCase, "documents">> {
  const { profile, basis } = selectProfile(draft, profiles, undefined);
  const sealed = await runner.run(sealCase(draft, profile));
  // Verified from its bytes, as a reviewer will, so that the sealer learns now what they will see.
  const bundle = await runner.run(readBundle(sealed.bundle, "bundle.json"));
  const attached = await verdictsWithoutKeys(bundle, runner);
  const trust = {
    given: undefined,
    caseId: sealed.caseId,
    attached,
    profiles: { ...profiles, chosen: profile },
  };
  const { result } = await runner.run(verifyCase("sealed", bundle, trust));
  const warnings = [
    result.reason_codes.length > 0 &&
      `A reviewer will reject this case (${result.reason_codes.join(", ")}). ${result.summary}`,
    basis === "assumed" && `No profile was named, so it was sealed under ${profile.id}.`,
    draft.events.some(({ node }) => node.get("event_hash")) &&
      "The draft had been sealed before. Its earlier hashes were replaced without being checked.",
  ].filter((warning) => warning !== false);
  return { ...sealed, reasonCodes: result.reason_codes, warnings };
}

async function verdictsWithoutKeys(bundle: Bundle, runner: Runner): Promise<Map<string, AttachedVerdict>> {
  const diagnostics = new Diagnostics();
  const shared = {
    trust: resolveTrust([], diagnostics),
    runner,
    diagnostics,
    audit: "none" as const,
    files: new EvidenceFiles([]),
  };
  const record = { name: bundle.inputs[0], bytes: 0, sha256: "" };
  const item = { id: "sealed", directory: "", record, content: { type: "bundle", bundle } };
  const run = new VerificationRun(shared, new Map([[caseKind, [item]]]), []);
  const [container] = run.containers;
  return new Map(container && (await run.verifyEmbedded(container)).verdicts);
}
