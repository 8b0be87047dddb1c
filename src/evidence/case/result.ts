// What callers use: each function has verify/ decide, then explains the verdict and writes it as a result.

import { sortedUnique } from "../../base/collections.ts";
import type { Job } from "../../base/job.ts";
import { trustedRoot } from "../../core/anchors/root.ts";
import { type SharedValues, withSharedValues } from "../../core/checks/across-cases.ts";
import { type BundleTrust, type CaseVerdict, verifyBundle } from "../../core/decide.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { AppliedProfile } from "../../core/rules/select-profile.ts";
import { codesOf, type FullCheck, reportedCheck } from "../../report/check.ts";
import type { Finding, Result } from "../../report/report.ts";
import type { Cause } from "../../views/details.ts";
import type { Decision } from "./catalogue.ts";
import type { Disclosure } from "./disclosure/read.ts";
import { type CheckedEntry, verifyProofs } from "./disclosure/verify.ts";
import { noteAccidents } from "./explain/accidents.ts";
import { causesOf } from "./explain/causes.ts";
import { disclosureHeadline, headline } from "./explain/headline.ts";
import { noteOwners } from "./explain/owners.ts";
import { questionsOf } from "./explain/questions.ts";
import { summaryValuesOf } from "./explain/summary-values.ts";
import { WITHHELD } from "./wording/rule-sentences.ts";

export interface CaseTrust extends Omit<BundleTrust, "trusted"> {
  /** Sentences that say why the signed manifests given for the case are not trusted. */
  shortfalls?: readonly string[];
}

/** A case's result, with everything behind it that the views draw on. */
export interface VerifiedCase
  extends Pick<CaseVerdict, "context" | "missingLinks" | "isIntact" | "documents"> {
  /** What it was verified with, so that a what-if copy can be verified with the same. */
  trust: CaseTrust;
  shared: SharedValues;
  result: Result & { decision: Decision };
  /** Every finding, by check id. */
  findings: ReadonlyMap<string, readonly Finding[]>;
  causes: Cause[];
}

/** All that is needed to show what a case holds. It has no decision, so a case that is not yet verified can be one. */
export type ReadableCase = Pick<VerifiedCase, "context" | "findings">;

export interface VerifiedDisclosure {
  result: Result;
  checks: FullCheck[];
  entries: CheckedEntry[];
}

const DOCUMENTS_REPORTED = 1000;

const BASIS_WORDS: Record<AppliedProfile["basis"], string> = {
  reviewer: "chosen by the reviewer",
  manifest: "named with the trusted root",
  commitment: "committed to by the bundle",
  assumed: "assumed",
};

export function* verifyCase(
  id: string,
  bundle: Bundle,
  trust: CaseTrust,
  shared: SharedValues = new Map(),
): Job<VerifiedCase> {
  return yield* explainCase(id, yield* decideCase(bundle, trust), trust, shared);
}

export function decideCase(bundle: Bundle, trust: CaseTrust): Job<CaseVerdict> {
  return verifyBundle(bundle, { ...trust, trusted: trustedRoot(trust.given) });
}

/** `shared` holds the values of all the open cases, so this step waits until each has been decided. */
export function* explainCase(
  id: string,
  verdict: CaseVerdict,
  trust: CaseTrust,
  shared: SharedValues,
): Job<VerifiedCase> {
  const { context, missingLinks, decision, isIntact, documents } = verdict;
  const {
    trusted,
    model: { bundle },
  } = context;
  const checks = withSharedValues(verdict, shared);
  const findings = checks.flatMap((check) => check.findings);
  yield* noteAccidents(context, findings);
  noteOwners(context, findings);
  const causes = causesOf(context, findings);
  const questions = questionsOf(context, findings);
  const { model, profile, basis, targetCase } = context;
  const result: VerifiedCase["result"] = {
    id,
    inputs: bundle.inputs,
    advisory: false,
    anchored: trusted !== undefined,
    kind: "case",
    subject: targetCase ?? bundle.inputs[0],
    decision,
    summary: [
      headline(context, causes, checks, questions),
      ...(trusted ? [] : (trust.shortfalls ?? []).slice(0, 2)),
    ].join(" "),
    ...reported(checks, model.tree.root, trust),
    ...(questions.length > 0 && { open_questions: questions }),
    profile: {
      id: profile.id,
      version: profile.version,
      title: profile.title,
      sha256: profile.digest,
      source: `${profile.source}, ${BASIS_WORDS[basis]}`,
    },
    ...ofValues(verdict, findings),
  };
  return {
    result,
    context,
    causes,
    missingLinks,
    isIntact,
    documents,
    trust,
    shared,
    findings: new Map(checks.map((check) => [check.id, check.findings])),
  };
}

/** What a result says of rulebooks and documents. A case that has neither gets none of these members. */
function ofValues(
  { context, isIntact, documents }: CaseVerdict,
  findings: readonly Finding[],
): Pick<Result, "rulebooks" | "summary_values" | "documents" | "shared_codes"> {
  const { rulebooks } = context;
  const summary = isIntact ? summaryValuesOf(context).filter((column) => !column.private) : [];
  const sharedCodes = sortedUnique(findings.filter(({ other_cases }) => other_cases).map(({ code }) => code));
  return {
    ...(rulebooks.length > 0 && {
      rulebooks: rulebooks.map(({ id, version, title, digest, source }) => ({
        id,
        version,
        title,
        sha256: digest,
        source,
      })),
    }),
    ...(summary.length > 0 && {
      summary_values: summary.map(({ column, label, values }) => ({ column, label, values })),
    }),
    ...(documents.length > 0 && {
      documents: documents
        .slice(0, DOCUMENTS_REPORTED)
        .map(({ name, isPrivate, digest, event, status, file }) => ({
          name: isPrivate ? WITHHELD : name,
          sha256: isPrivate ? WITHHELD : digest,
          node: event.key,
          status,
          ...(file && !isPrivate && { file }),
        })),
    }),
    ...(sharedCodes.length > 0 && { shared_codes: sharedCodes }),
  };
}

export function verifyDisclosure(
  id: string,
  disclosure: Disclosure,
  trust: Omit<CaseTrust, "profiles" | "attached">,
): VerifiedDisclosure {
  const trusted = trustedRoot(trust.given);
  const verdict = verifyProofs(disclosure, { ...trust, trusted });
  const { entries, targetCase } = verdict.context;
  const { inputs, statedRoot } = disclosure;
  // Released reports write a disclosure check's `status` after its `summary`.
  const checks = verdict.checks.map(({ status, ...check }) => ({ ...check, status }));
  const result: Result = {
    id,
    inputs,
    advisory: false,
    anchored: trusted !== undefined,
    kind: "disclosure",
    subject: targetCase,
    decision: verdict.decision,
    summary: [disclosureHeadline(verdict), ...(trusted ? [] : (trust.shortfalls ?? []))].join(" "),
    ...reported(checks, entries.find(({ root }) => root !== statedRoot)?.root ?? statedRoot, trust),
  };
  return { result, checks, entries };
}

function reported(
  checks: readonly FullCheck[],
  computedRoot: string,
  { given }: Pick<CaseTrust, "given">,
): Pick<Result, "reason_codes" | "notices" | "checks" | "computed_root" | "given_root"> {
  return {
    ...codesOf(checks.flatMap(({ findings }) => findings)),
    checks: checks.map(reportedCheck),
    computed_root: computedRoot,
    ...(given && { given_root: { value: given.root, source: given.source, origin: given.origin } }),
  };
}
