// A case that is verified before the other open cases are known, and what a run must know of it to compare them.

import type { Job } from "../../base/job.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { CaseTrust } from "../../core/trust.ts";
import { type ComparedValues, comparedValuesOf, SharedValues } from "./across-cases.ts";
import { type VerifiedCase, verifyCase } from "./result.ts";

/** Plain data. */
export interface Circumstances {
  /** Why a root that was given for the case is not trusted. */
  rootProblems: readonly string[];
  /** Whether other cases are open. Until they are all known, the case is taken to share no value with them. */
  hasOthers: boolean;
}

export interface VerifiedAlone {
  /** Its result has no id yet, because that depends on which files came with it. */
  verified: VerifiedCase;
  compared: ComparedValues;
  /** By the digest of each rulebook that was applied: those of its event types that the profile or the case has. */
  knownTypes: Map<string, string[]>;
}

export function* verifyAlone(
  bundle: Bundle,
  trust: CaseTrust,
  { rootProblems, hasOthers }: Circumstances,
): Job<VerifiedAlone> {
  const verified = yield* verifyCase("", bundle, trust, new SharedValues(hasOthers), rootProblems);
  const { rulebooks, profile, byType } = verified.context;
  const isKnown = (type: string): boolean => profile.types.has(type) || byType.has(type);
  return {
    verified,
    compared: comparedValuesOf(verified),
    knownTypes: new Map(
      rulebooks.map(({ digest, tables }) => [
        digest,
        tables.map(({ eventType }) => eventType).filter(isKnown),
      ]),
    ),
  };
}
