import type { Capture } from "../a2a/model.ts";
import { InputError } from "../base/input-error.ts";
import { Runner, type RunOptions } from "../base/job.ts";
import { caseKind } from "../evidence/case/index.ts";
import { type Bundle, readBundle } from "../evidence/case/read/bundle.ts";
import { verifyCase } from "../evidence/case/result.ts";
import { selectProfile } from "../evidence/case/verify/select-profile.ts";
import type { LooseReceipt } from "../evidence/kind.ts";
import type { AttachedVerdict } from "../report/attached.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { SealedCase } from "../report/sealing.ts";
import { DEFAULT_PROFILE } from "../trust/profile/built-in.ts";
import { findProfile, type TrustedProfiles } from "../trust/profile/profile.ts";
import { resolveTrust } from "../trust/resolve.ts";
import { type Evidence, itemsOf } from "../verify/admit-evidence.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { VerificationRun } from "../verify/run.ts";
import { Workspace } from "../verify/workspace.ts";
import { attachReceipts } from "./attach.ts";
import { sealCase } from "./commit.ts";
import { completeDraft } from "./complete.ts";
import { applyMapping, type Mapped } from "./from-capture.ts";
import { type Mapping, readMapping } from "./mapping.ts";
import { mergeParts } from "./merge.ts";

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

/** Seals every case among the inputs, or none: the first input error is thrown. */
export async function sealAll(
  inputs: VerificationInputs,
  options: RunOptions = {},
  chosenMapping?: Mapping,
): Promise<SealedCase[]> {
  const runner = new Runner(options);
  const diagnostics = new Diagnostics();
  const { evidence, trust } = await new Workspace().admit(inputs, runner, diagnostics);
  diagnostics.throwFirstError();
  const mapping = chosenMapping ?? mappingIn(evidence);
  const { available } = trust.profiles;
  const chosen =
    trust.profiles.chosen ??
    (mapping?.profile_id === undefined ? undefined : findProfile(available, mapping.profile_id));
  const { names } = chosen ?? DEFAULT_PROFILE;
  const mapped: Mapped[] = [];
  for (const { name, capture } of capturesIn(evidence)) {
    if (!mapping)
      throw new InputError(
        "A capture is sealed with a mapping, which says what its tasks stand for. Make one on the page, under Seal.",
        name,
      );
    mapped.push(await runner.run(applyMapping(capture, name, mapping, names, trust.caseId)));
  }
  const merged = mergeParts([...partsIn(evidence), ...mapped.flatMap(({ parts }) => parts)], names);
  if (merged.length === 0)
    throw new InputError(
      "There is nothing to seal: give a draft, a recorder's log or a capture.",
      inputs.evidence[0]?.name,
    );
  const profiles = { available, chosen };
  const drafts = merged.map(({ draft, isWhole }) => ({
    bundle: isWhole ? draft : completeDraft(draft, names),
    profile: selectProfile(draft, profiles, undefined).profile,
  }));
  const receipts: LooseReceipt[][] = [];
  for (const item of evidence.items) receipts.push((await item.kind.receiptsIn?.(item, runner)) ?? []);
  const sealed: SealedCase[] = [];
  for (const { bundle: draft } of attachReceipts(drafts, receipts.flat())) {
    const { warnings, ...rest } = await sealDraft(draft, profiles, runner);
    const leftOut = [
      ...diagnostics.notes
        .filter(({ kind, input }) => kind === "skipped" && draft.inputs.includes(input))
        .map(({ input, message }) => `${input}: ${message}`),
      ...mapped
        .flatMap((one) => one.warnings)
        .filter(({ caseId }) => caseId === rest.caseId)
        .map(({ message }) => message),
    ];
    sealed.push({ ...rest, warnings: [...warnings, ...leftOut] });
  }
  return sealed;
}

async function sealDraft(draft: Bundle, profiles: TrustedProfiles, runner: Runner): Promise<SealedCase> {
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
  const shared = { trust: resolveTrust([], diagnostics), runner, diagnostics, auditLarge: false, files: [] };
  const record = { name: bundle.inputs[0], bytes: 0, sha256: "" };
  const item = { id: "sealed", directory: "", record, content: { type: "bundle", bundle } };
  const run = new VerificationRun(shared, new Map([[caseKind, [item]]]), []);
  const [container] = run.containers;
  return new Map(container && (await run.verifyEmbedded(container)).verdicts);
}
