import { InputError } from "../base/input-error.ts";
import { Runner, type RunOptions } from "../base/task.ts";
import { attachReceipts } from "../evidence/case/assembly/attach.ts";
import { completeDraft } from "../evidence/case/assembly/complete.ts";
import type { Mapping } from "../evidence/case/assembly/mapping.ts";
import { mergeParts } from "../evidence/case/assembly/merge.ts";
import { type Bundle, readBundle } from "../evidence/case/bundle.ts";
import { DEFAULT_PROFILE } from "../evidence/case/profile/built-in.ts";
import { findProfile, type ProfileShelf, selectProfile } from "../evidence/case/profile/select.ts";
import { sealCase } from "../evidence/case/seal.ts";
import { verifyCase } from "../evidence/case/verify.ts";
import { Log } from "../intake/log.ts";
import type { SealedCase } from "../result/sealing.ts";
import { judgeMessageReceipts } from "./attached.ts";
import type { Desk } from "./desk.ts";
import type { Evidence } from "./evidence-door.ts";
import { applyMapping, type Mapped } from "./from-capture.ts";
import { looseReceiptsIn } from "./loose-receipts.ts";
import { verifyTaskEvidence } from "./task-evidence.ts";
import { Workspace } from "./workspace.ts";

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
export async function sealDesk(
  desk: Desk,
  options: RunOptions = {},
  chosenMapping?: Mapping,
): Promise<SealedCase[]> {
  const runner = new Runner(options);
  const log = new Log();
  const { evidence, trust } = await new Workspace().admit(desk, runner, log);
  log.throwFirstError();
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
      ...log.notes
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
