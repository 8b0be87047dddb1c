// Decides a case. Nothing in this folder explains or displays: ../result.ts adds that afterwards.

import type { Job } from "../base/job.ts";
import { CHECKS, type CheckId, type Decision } from "../evidence/case/catalogue.ts";
import { decide } from "../evidence/case/verify/decision.ts";
import type { DocumentFiles } from "../intake/document-files.ts";
import { checkOf, type FullCheck } from "../report/check.ts";
import { checkBindings } from "./checks/bindings.ts";
import { checkRules } from "./checks/consistency.ts";
import { type CheckedDocument, checkDocuments, NO_FILES } from "./checks/documents.ts";
import { checkEnvelopes } from "./checks/envelopes.ts";
import { checkEdges, checkEvents } from "./checks/hashes.ts";
import { checkLinks } from "./checks/links.ts";
import { checkProfile } from "./checks/profile.ts";
import { checkProfileChoice } from "./checks/profile-choice.ts";
import { checkRequiredEvidence } from "./checks/required-evidence.ts";
import { checkRoot } from "./checks/root.ts";
import { checkGraph, checkMembership, checkOrder } from "./checks/structure.ts";
import { type Context, contextOf, type MissingLink, type Outcome, type RootTrust } from "./context.ts";
import type { Bundle } from "./format/bundle.ts";
import { modelOf } from "./format/model.ts";
import type { TrustedProfiles } from "./rules/profile/profile.ts";
import type { Rulebook } from "./rules/rulebook/rulebook.ts";
import { selectProfile } from "./rules/select-profile.ts";

export interface BundleTrust extends RootTrust, Pick<Context, "attached"> {
  profiles: TrustedProfiles;
  rulebooks?: readonly Rulebook[];
  /** Without them, every document that the case names is absent. */
  files?: DocumentFiles;
}

interface Checked {
  checks: FullCheck[];
  missingLinks: MissingLink[];
}

export interface CaseVerdict extends Checked {
  context: Context;
  decision: Decision;
  /** No check of the bundle's own hashes failed, so its rules were run. */
  isIntact: boolean;
  documents: CheckedDocument[];
}

export function* verifyBundle(bundle: Bundle, trust: BundleTrust): Job<CaseVerdict> {
  const applied = selectProfile(bundle, trust.profiles, trust.trusted);
  const model = yield* modelOf(bundle, applied.profile.names);
  const context = contextOf(model, applied, trust);
  const ofProfile = checkProfileChoice(context, trust);
  const protection = yield* runChecks(PROTECTION, context);
  const isIntact = protection.checks.every(({ status }) => status !== "FAIL");
  const { documents, checks: ofDocuments } = checkDocuments(context, trust.files ?? NO_FILES, isIntact);
  const { missingLinks, checks: reconstruction } = yield* runChecks(RECONSTRUCTION, context);
  const consistency = yield* checkRules(context, isIntact);
  const checks = [...protection.checks, ...ofDocuments, ...reconstruction, ...ofProfile, ...consistency];
  const decision = decide(checks, trust.trusted);
  return { context, checks, missingLinks, decision, isIntact, documents };
}

type Checker = (context: Context) => Outcome;

/** A checker for every check that the catalogue lists under this layer. Only a case that names documents has that check. */
type Layer<Name> = {
  [Id in Exclude<CheckId, "documents" | "profile-choice"> as (typeof CHECKS)[Id]["layer"] extends Name
    ? Id
    : never]: Checker;
};

/** Is the evidence what was sealed? */
const PROTECTION: Layer<"protection"> = {
  envelopes: checkEnvelopes,
  events: checkEvents,
  edges: checkEdges,
  root: checkRoot,
  bindings: checkBindings,
  profile: checkProfile,
};

/** Does it hold the steps that the profile requires, linked and in order? */
const RECONSTRUCTION: Layer<"reconstruction"> = {
  membership: checkMembership,
  graph: checkGraph,
  links: checkLinks,
  order: checkOrder,
  "required-evidence": checkRequiredEvidence,
};

/** A failure stops nothing: every check runs, so that every code that applies is reported. */
function* runChecks(layer: Record<string, Checker>, context: Context): Job<Checked> {
  const checkers = Object.entries(layer);
  const checks: FullCheck[] = [];
  let missingLinks: MissingLink[] = [];
  for (const [id, checker] of checkers) {
    yield { stage: "Checking", done: checks.length, total: checkers.length };
    const outcome = checker(context);
    checks.push(checkOf(id, CHECKS[id as CheckId].layer, outcome));
    missingLinks = missingLinks.concat(outcome.missingLinks ?? []);
  }
  return { checks, missingLinks };
}
