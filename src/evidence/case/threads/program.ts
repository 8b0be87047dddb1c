// What a thread does with a case, and what passes between the threads.

import { InputError } from "../../../base/input-error.ts";
import { finish, type Hasher } from "../../../base/job.ts";
import type { ThreadProgram } from "../../../base/threads.ts";
import type { Bundle } from "../../../core/format/bundle.ts";
import type { InputRecord } from "../../../core/public-types.ts";
import { BUILT_IN_PROFILES } from "../../../core/rules/profile/built-in.ts";
import type { Profile } from "../../../core/rules/profile/profile.ts";
import { readProfile } from "../../../core/rules/profile/read.ts";
import type { CaseTrust, CustodyTrust, DocumentFiles } from "../../../core/trust.ts";
import { parseJson } from "../../../json/read.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import type { SavedTrust } from "../../../trust/saved.ts";
import { type Circumstances, type VerifiedAlone, verifyAlone } from "../alone.ts";
import { bundleReader, type CaseContent } from "../recognize.ts";
import type { VerifiedCase } from "../result.ts";
import { noted, partsOf, withNumbers } from "./identities.ts";

/** The trust that all cases share. The chosen and the preferred profile are named by their digests. */
export interface Setup {
  profiles: SavedTrust["profiles"];
  chosen: string | undefined;
  preferred: string | undefined;
  rulebooks: SavedTrust["rulebooks"];
  /** The confirmations are looked up. There are no logs, because a run that has any uses no threads. */
  custody: CustodyTrust | undefined;
}

export interface Task extends Circumstances, Pick<CaseTrust, "given" | "caseId"> {
  record: InputRecord;
  bytes: Uint8Array;
}

/** What is too large to copy to every thread. A file is named by its number (see identities.ts). */
export type LookUps = {
  withDigest(sha256: string): InputRecord[];
  namesakesOf: DocumentFiles["namesakesOf"];
  isOwn(knownAs: number): boolean;
  confirmationsOf: CustodyTrust["confirmations"]["get"];
};

export interface Answer extends Omit<VerifiedAlone, "verified"> {
  verified: Omit<VerifiedCase, "context" | "shared" | "audience" | "privacy" | "rules">;
  privateValues: readonly string[];
}

/** `evidenceIn` reads a file as the run first did. */
export function caseProgram(
  evidenceIn: (bytes: Uint8Array, record: InputRecord, hasher: Hasher) => unknown,
  hasher: Hasher,
): ThreadProgram {
  return (setup: Setup) => {
    const shared = sharedTrustOf(setup);
    return (
      { record, bytes, given, caseId, ...circumstances }: Task,
      lookUps: LookUps,
    ): Answer | undefined => {
      const known = partsOf(shared.rulebooks);
      const files = filesBy(lookUps, known);
      const custody = setup.custody && { ...setup.custody, confirmations: { get: lookUps.confirmationsOf } };
      try {
        const bundle = bundleReader(evidenceIn(bytes, record, hasher) as CaseContent)?.() as Bundle;
        const trust = { ...shared, given, caseId, custody, files };
        const { verified, ...rest } = finish(verifyAlone(bundle, trust, circumstances), hasher);
        const { context: _c, shared: _s, audience: _a, rules: _r, privacy, ...plain } = verified;
        return {
          ...rest,
          verified: { ...plain, ...withNumbers(plain, known) },
          privateValues: privacy.values(),
        };
      } catch (error) {
        // The run's own thread meets it again, and reports it.
        if (error instanceof InputError) return undefined;
        throw error;
      }
    };
  };
}

function sharedTrustOf(setup: Setup): Pick<CaseTrust, "profiles" | "rulebooks"> {
  const available = setup.profiles
    .map(({ text, source }) => readProfile(parseJson(text), source))
    // A check knows the built-in profiles by identity.
    .map((profile) => BUILT_IN_PROFILES.find(({ digest }) => digest === profile.digest) ?? profile);
  const named = (digest: string | undefined): Profile | undefined =>
    available.find((profile) => profile.digest === digest);
  return {
    profiles: { available, chosen: named(setup.chosen), preferred: named(setup.preferred) },
    rulebooks: setup.rulebooks.map(({ text, source }) => readRulebook(parseJson(text), source)),
  };
}

function filesBy(lookUps: LookUps, known: object[]): DocumentFiles {
  return {
    withDigest: (sha256) => noted(lookUps.withDigest(sha256), known)[0],
    namesakesOf: (document) => noted(lookUps.namesakesOf(document), known),
    isOwn: (file) => lookUps.isOwn(known.lastIndexOf(file)),
  };
}
