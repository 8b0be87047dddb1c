import type { Job } from "../../../base/job.ts";
import { checkOf, codesOf, type FullCheck, reportedCheck } from "../../../report/check.ts";
import type { Finding, Result } from "../../../report/report.ts";
import { anchors, type GivenRoot } from "../../../trust/root.ts";
import type { Cause } from "../../../views/details.ts";
import { CHECKS, type CheckId, type Decision } from "../catalogue.ts";
import { noteAccidents } from "../explain/accidents.ts";
import { causesOf } from "../explain/causes.ts";
import { headline } from "../explain/headline.ts";
import { noteOwners } from "../explain/owners.ts";
import type { Bundle } from "../read/bundle.ts";
import { modelOf } from "../read/model.ts";
import { checkBindings } from "./bindings.ts";
import { type Context, contextOf, type MissingLink, type Outcome } from "./context.ts";
import { checkEnvelopes } from "./envelopes.ts";
import { checkEdges, checkEvents } from "./hashes.ts";
import { checkLinks } from "./links.ts";
import { checkProfile } from "./profile.ts";
import { checkRequiredEvidence } from "./required-evidence.ts";
import { checkRoot } from "./root.ts";
import { BASIS_WORDS, type ProfileShelf, selectProfile } from "./select-profile.ts";
import { checkGraph, checkMembership, checkOrder } from "./structure.ts";

export interface CaseTrust {
  given: GivenRoot | undefined;
  /** The reviewer's own word on which case this should be. */
  caseId: string | undefined;
  /** Why the signed manifests for the case anchor nothing. */
  shortfalls?: readonly string[];
  profiles: ProfileShelf;
  attached: Context["attached"];
}

/** A case's result, with everything behind it that the views draw on. */
export interface VerifiedCase {
  result: Result & { decision: Decision };
  context: Context;
  /** Every finding, by check id. */
  findings: ReadonlyMap<string, readonly Finding[]>;
  causes: Cause[];
  missingLinks: MissingLink[];
}

const CHECKERS: Record<CheckId, (context: Context) => Outcome> = {
  envelopes: checkEnvelopes,
  events: checkEvents,
  edges: checkEdges,
  root: checkRoot,
  bindings: checkBindings,
  profile: checkProfile,
  membership: checkMembership,
  graph: checkGraph,
  links: checkLinks,
  order: checkOrder,
  "required-evidence": checkRequiredEvidence,
};

/** Every check always runs, and every code that applies is reported. */
export function* verifyCase(id: string, bundle: Bundle, trust: CaseTrust): Job<VerifiedCase> {
  const applied = selectProfile(bundle, trust.profiles, anchors(trust.given) ? trust.given : undefined);
  const model = yield* modelOf(bundle, applied.profile.names);
  const context = contextOf(model, applied, trust);
  const { checks, missingLinks } = yield* runChecks(context);
  const findings = checks.flatMap((check) => check.findings);
  yield* noteAccidents(context, findings);
  noteOwners(context, findings);
  const causes = causesOf(context, findings);
  const result = resultOf(id, context, checks, findings, causes);
  if (!result.anchored) result.summary = [result.summary, ...(trust.shortfalls ?? []).slice(0, 2)].join(" ");
  return {
    result,
    context,
    causes,
    missingLinks,
    findings: new Map(checks.map((check) => [check.id, check.findings])),
  };
}

function* runChecks(context: Context): Job<{ checks: FullCheck[]; missingLinks: MissingLink[] }> {
  const ids = Object.keys(CHECKERS) as CheckId[];
  const checks: FullCheck[] = [];
  let missingLinks: MissingLink[] = [];
  for (const id of ids) {
    yield { stage: "Checking", done: checks.length, total: ids.length };
    const outcome = CHECKERS[id](context);
    checks.push(checkOf(id, CHECKS[id].layer, outcome));
    missingLinks = missingLinks.concat(outcome.missingLinks ?? []);
  }
  return { checks, missingLinks };
}

function resultOf(
  id: string,
  context: Context,
  checks: FullCheck[],
  findings: Finding[],
  causes: Cause[],
): VerifiedCase["result"] {
  const { model, profile, given, trusted } = context;
  const codes = codesOf(findings);
  const decision = codes.reason_codes.length > 0 ? "REJECTED" : trusted ? "SUPPORTED" : "UNANCHORED";
  return {
    id,
    inputs: model.bundle.inputs,
    advisory: false,
    anchored: trusted !== undefined,
    kind: "case",
    subject: context.targetCase ?? model.bundle.inputs[0],
    decision,
    summary: headline(context, causes),
    ...codes,
    checks: checks.map(reportedCheck),
    computed_root: model.tree.root,
    ...(given && { given_root: { value: given.root, source: given.source, origin: given.origin } }),
    profile: {
      id: profile.id,
      version: profile.version,
      title: profile.title,
      sha256: profile.digest,
      source: `${profile.source}, ${BASIS_WORDS[context.basis]}`,
    },
  };
}
