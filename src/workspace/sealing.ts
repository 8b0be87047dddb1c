import { InputError } from "../base/input-error.ts";
import { Runner, type RunOptions } from "../base/task.ts";
import { type Bundle, readBundle } from "../evidence/case/bundle.ts";
import { type ProfileShelf, selectProfile } from "../evidence/case/profile/select.ts";
import { sealCase } from "../evidence/case/seal.ts";
import { verifyCase } from "../evidence/case/verify.ts";
import { Log } from "../intake/log.ts";
import type { Desk } from "./desk.ts";
import { joinSecondFiles } from "./second-files.ts";
import { Workspace } from "./workspace.ts";

export interface SealedCase {
  caseId: string;
  root: string;
  /** UTF-8 JSON. */
  bundle: Uint8Array;
  /** UTF-8 JSON. Keep it apart from the bundle: it is worth nothing in the same hands. */
  manifest: Uint8Array;
  /** The codes that a reviewer will see. A case that fails its profile is sealed all the same. */
  reasonCodes: string[];
  warnings: string[];
}

/** Seals every draft on the desk, or none: the first input error is thrown. */
export async function sealDesk(desk: Desk, options: RunOptions = {}): Promise<SealedCase[]> {
  const runner = new Runner(options);
  const log = new Log();
  const { evidence, trust } = await new Workspace().admit(desk, runner, log);
  const drafts = joinSecondFiles(evidence, trust.profiles.available, log);
  const [error] = log.errors;
  if (error) throw new InputError(error.message, error.input);
  if (drafts.length === 0)
    throw new InputError(
      "There is no draft to seal: a draft has a list of events at /events.",
      desk.evidence[0]?.name,
    );
  const sealed: SealedCase[] = [];
  for (const { bundle } of drafts) sealed.push(await sealDraft(bundle, trust.profiles, runner));
  return sealed;
}

async function sealDraft(draft: Bundle, profiles: ProfileShelf, runner: Runner): Promise<SealedCase> {
  const { profile, basis } = selectProfile(draft, profiles, undefined);
  const sealed = await runner.run(sealCase(draft, profile));
  // Verified from its bytes, as a reviewer will, so that the sealer learns now what they will see.
  const bundle = await runner.run(readBundle(sealed.bundle, "bundle.json"));
  const trust = { given: undefined, caseId: sealed.caseId, profiles: { ...profiles, chosen: profile } };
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
