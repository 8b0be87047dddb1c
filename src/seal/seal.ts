import { InputError } from "../base/input-error.ts";
import { Runner, type RunOptions } from "../base/job.ts";
import { type Bundle, readBundle } from "../evidence/case/read/bundle.ts";
import { verifyCase } from "../evidence/case/result.ts";
import { selectProfile } from "../evidence/case/verify/select-profile.ts";
import { judgeMessageReceipts } from "../evidence/receipts/embedded.ts";
import { verifyTaskEvidence } from "../evidence/task/index.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { SealedCase } from "../report/sealing.ts";
import { DEFAULT_PROFILE } from "../trust/profile/built-in.ts";
import { findProfile, type TrustedProfiles as ProfileShelf } from "../trust/profile/profile.ts";
import type { Evidence } from "../verify/admit-evidence.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { Workspace } from "../verify/workspace.ts";
import { attachReceipts } from "./attach.ts";
import { sealCase } from "./commit.ts";
import { completeDraft } from "./complete.ts";
import { applyMapping, type Mapped } from "./from-capture.ts";
import { looseReceiptsIn } from "./loose-receipts.ts";
import type { Mapping } from "./mapping.ts";
import { mergeParts } from "./merge.ts";

const NO_KEYS = { keys: [], asOf: undefined, expectedIssuer: undefined, expectedAuthority: undefined };

export function partsIn({ items }: Evidence): Bundle[] {
  return items.flatMap(({ content }) =>
    content.kind === "bundle" || content.kind === "exchanges" ? [content.bundle] : [],
  );
}

export function mappingIn({ items }: Evidence): Mapping | undefined {
  const [mapping, another] = items.flatMap(({ content }) =>
    content.kind === "mapping" ? [content.mapping] : [],
  );
  if (another) throw new InputError("Give one mapping at a time.");
  return mapping;
}

/** Seals every case on the desk, or none: the first input error is thrown. */
export async function sealAll(
  desk: VerificationInputs,
  options: RunOptions = {},
  chosenMapping?: Mapping,
): Promise<SealedCase[]> {
  const runner = new Runner(options);
  const diagnostics = new Diagnostics();
  const { evidence, trust } = await new Workspace().admit(desk, runner, diagnostics);
  diagnostics.throwFirstError();
  const mapping = chosenMapping ?? mappingIn(evidence);
  const { available } = trust.profiles;
  const chosen =
    trust.profiles.chosen ??
    (mapping?.profile_id === undefined ? undefined : findProfile(available, mapping.profile_id));
  const { names } = chosen ?? DEFAULT_PROFILE;
  const mapped: Mapped[] = [];
  for (const { content, record } of evidence.items) {
    if (content.kind !== "capture") continue;
    if (!mapping)
      throw new InputError(
        "A capture is sealed with a mapping, which says what its tasks stand for. Make one on the page, under Seal.",
        record.name,
      );
    mapped.push(await runner.run(applyMapping(content.capture, record.name, mapping, names, trust.caseId)));
  }
  const merged = mergeParts([...partsIn(evidence), ...mapped.flatMap(({ parts }) => parts)], names);
  if (merged.length === 0)
    throw new InputError(
      "There is nothing to seal: give a draft, a recorder's log or a capture.",
      desk.evidence[0]?.name,
    );
  const shelf = { available, chosen };
  const drafts = merged.map(({ draft, isWhole }) => ({
    bundle: isWhole ? draft : completeDraft(draft, names),
    profile: selectProfile(draft, shelf, undefined).profile,
  }));
  const sealed: SealedCase[] = [];
  for (const { bundle: draft } of attachReceipts(drafts, await looseReceiptsIn(evidence.items, runner))) {
    const { warnings, ...rest } = await sealDraft(draft, shelf, runner);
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

async function sealDraft(draft: Bundle, profiles: ProfileShelf, runner: Runner): Promise<SealedCase> {
  const { profile, basis } = selectProfile(draft, profiles, undefined);
  const sealed = await runner.run(sealCase(draft, profile));
  // Verified from its bytes, as a reviewer will, so that the sealer learns now what they will see.
  const bundle = await runner.run(readBundle(sealed.bundle, "bundle.json"));
  const submission = { id: "sealed", bundle };
  const tasks = await runner.run(verifyTaskEvidence([], [submission], NO_KEYS));
  const attached = new Map([
    ...(await judgeMessageReceipts(bundle, NO_KEYS, runner)),
    ...tasks.verdictsIn(submission),
  ]);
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
