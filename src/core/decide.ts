// Decides a case. Only `decisionOn`, at the end of this file, can say SUPPORTED.

import type { Job } from "../base/job.ts";
import type { TrustedRoot } from "./anchors/root.ts";
import { checkBindings } from "./checks/bindings.ts";
import { checkConfirmations } from "./checks/confirmations.ts";
import { checkRules } from "./checks/consistency.ts";
import { checkDating } from "./checks/dating.ts";
import { checkDocuments } from "./checks/documents.ts";
import { checkEditions } from "./checks/editions.ts";
import { checkEnvelopes } from "./checks/envelopes.ts";
import { checkEdges, checkEvents } from "./checks/hashes.ts";
import { checkLinks } from "./checks/links.ts";
import { checkProfile } from "./checks/profile.ts";
import { checkProfileChoice } from "./checks/profile-choice.ts";
import { checkRequiredEvidence } from "./checks/required-evidence.ts";
import { checkRoot } from "./checks/root.ts";
import { checkGraph, checkMembership, checkOrder } from "./checks/structure.ts";
import { type CheckId, LAYER_OF } from "./codes.ts";
import { type Context, readCase } from "./context.ts";
import { checkOf, isOpenQuestion, type Outcome } from "./findings.ts";
import type { Bundle } from "./format/bundle.ts";
import type { CaseTrust, CustodyTrust } from "./trust.ts";
import type { Check, Decision, MissingLink, Verdict } from "./verdict.ts";

export function* decideCase(bundle: Bundle, trust: CaseTrust): Job<Verdict> {
  const context = yield* readCase(bundle, trust);
  const protection = yield* run(PROTECTION, context);
  const isIntact = protection.checks.every(({ status }) => status !== "FAIL");
  const { documents, checks: ofDocuments } = checkDocuments(context, isIntact);
  const { missingLinks, checks: reconstruction } = yield* run(RECONSTRUCTION, context);
  const consistency = yield* checkRules(context, isIntact);
  const { custody, checks: ofCustody } = checkCustody(context);
  const checks = [...protection.checks, ...ofDocuments, ...reconstruction, ...consistency, ...ofCustody];
  const decision = decisionOn(checks, context.trusted);
  return { decision, checks, isIntact, missingLinks, documents, custody };
}

const NOBODY_ASKED: CustodyTrust = {
  keyHolders: new Map(),
  unconfirmedParties: new Set(),
  confirmations: new Map(),
  logs: [],
  datings: new Map(),
  sealedBefore: undefined,
};

/** Who said it, is it all there, and by when did it exist? */
function checkCustody(context: Context): Pick<Verdict, "checks" | "custody"> {
  const { custody = NOBODY_ASKED } = context.trust;
  const { parties, owners, ...confirmations } = checkConfirmations(context, custody);
  const { datings, ...timeStamps } = checkDating(context, custody);
  return {
    checks: [
      checkOf("confirmations", "custody", confirmations),
      checkOf("time-stamps", "custody", timeStamps),
    ],
    custody: { parties, owners, datings },
  };
}

/** A checker that returns nothing has no part in this case, and is not listed. */
type Checkers = Partial<Record<CheckId, (context: Context) => Outcome | undefined>>;

/** Is the evidence what was sealed? */
const PROTECTION: Checkers = {
  envelopes: checkEnvelopes,
  events: checkEvents,
  edges: checkEdges,
  root: checkRoot,
  editions: checkEditions,
  bindings: checkBindings,
  profile: checkProfile,
};

/** Does it hold the steps that the profile requires, linked and in order? */
const RECONSTRUCTION: Checkers = {
  membership: checkMembership,
  graph: checkGraph,
  links: checkLinks,
  order: checkOrder,
  "required-evidence": checkRequiredEvidence,
  "profile-choice": checkProfileChoice,
};

/** A failure stops nothing: every check runs, so that every code that applies is reported. */
function* run(layer: Checkers, context: Context): Job<Pick<Verdict, "checks" | "missingLinks">> {
  const checkers = Object.entries(layer);
  const checks: Check[] = [];
  let missingLinks: MissingLink[] = [];
  for (const [id, checker] of checkers) {
    yield { stage: "Checking", done: checks.length, total: checkers.length };
    const outcome = checker(context);
    if (outcome) checks.push(checkOf(id, LAYER_OF[id as CheckId], outcome));
    missingLinks = missingLinks.concat(outcome?.missingLinks ?? []);
  }
  return { checks, missingLinks };
}

function decisionOn(checks: readonly Check[], trusted: TrustedRoot | undefined): Decision {
  if (checks.some(({ status }) => status === "FAIL")) return "REJECTED";
  if (!trusted) return "UNANCHORED";
  if (checks.some(({ findings }) => findings.some(isOpenQuestion))) return "INCONCLUSIVE";
  return "SUPPORTED";
}
