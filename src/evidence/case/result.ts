// Has the core decide a case, explains its verdict, and words it as a result.

import { groupBy, sortedUnique } from "../../base/collections.ts";
import type { Job } from "../../base/job.ts";
import { type Context, readCase } from "../../core/context.ts";
import { decideCase } from "../../core/decide.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { Rulebook } from "../../core/rules/rulebook.ts";
import type { AppliedProfile } from "../../core/rules/select-profile.ts";
import type { CaseTrust } from "../../core/trust.ts";
import type { Decision, Verdict } from "../../core/verdict.ts";
import { type Audience, OFFICE, WITHHELD } from "../../report/audience.ts";
import { codesOf, findingsByCheck, findingsIn, reportedCheck } from "../../report/check.ts";
import type { Finding, NamedDocument, Result } from "../../report/report.ts";
import type { Cause } from "../../views/details.ts";
import { SharedValues } from "./across-cases.ts";
import { noteAccidents } from "./explain/accidents.ts";
import { causesOf } from "./explain/causes.ts";
import { withWhatHappened } from "./explain/happened.ts";
import { headline } from "./explain/headline.ts";
import { noteOwners } from "./explain/owners.ts";
import { type Privacy, privacyOf } from "./explain/privacy.ts";
import { questionsOf } from "./explain/questions.ts";
import { summaryValuesOf } from "./explain/summary-values.ts";
import { custodySummary, dissentCauses } from "./wording/custody.ts";
import { wordCheck } from "./wording/findings.ts";
import { isWithheld } from "./wording/sentences.ts";

interface DecidedCase extends Verdict {
  context: Context;
}

/** A verdict as it is worded for one audience, with everything behind it that the views draw on. */
export interface VerifiedCase extends DecidedCase {
  shared: SharedValues;
  audience: Audience;
  privacy: Privacy;
  result: Result & { decision: Decision };
  /** Every finding, by check id, in the order of `checks`. */
  findings: ReadonlyMap<string, readonly Finding[]>;
  causes: Cause[];
  /** Set in a lean run. `context` is then read again whenever another case's was asked for in between. */
  readBundle?: () => Bundle;
  /** What its codes mean depends on these. */
  rules: Pick<Context, "profile" | "rulebooks">;
}

/** All that is needed to show what a case holds. It has no decision, so a case that is not yet verified can be one. */
export type ReadableCase = Pick<VerifiedCase, "context" | "findings" | "audience"> &
  Partial<Pick<Verdict, "custody" | "checks">>;

const DOCUMENTS_REPORTED = 1000;

const BASIS_WORDS: Record<AppliedProfile["basis"], string> = {
  reviewer: "chosen by the reviewer",
  manifest: "named with the trusted root",
  commitment: "committed to by the bundle",
  assumed: "assumed",
};

/**
 * `shared` holds the values of the other open cases.
 * `rootProblems` say why a root that was given for the case is not trusted.
 */
export function* verifyCase(
  id: string,
  bundle: Bundle,
  trust: CaseTrust,
  shared: SharedValues = new SharedValues(),
  rootProblems: readonly string[] = [],
): Job<VerifiedCase> {
  const alone = { ...(yield* decideCase(bundle, trust)), context: yield* readCase(bundle, trust) };
  const verdict = { ...alone, checks: shared.checksOf(alone) };
  const { context, decision, isIntact, custody } = verdict;
  const {
    trusted,
    trust: { given },
    model,
    profile,
    basis,
    targetCase,
    rulebooks,
  } = context;
  const found = verdict.checks.flatMap((check) => check.findings);
  yield* noteAccidents(context, found);
  noteOwners(context, found);
  const { reported, ...worded } = wordingOf(verdict, OFFICE);
  const questions = questionsOf(context, found);
  const problems = trusted ? [] : rootProblems;
  const summary = isIntact ? summaryValuesOf(context).filter((column) => !column.private) : [];
  const sharedCodes = sortedUnique(
    found.filter(({ facts }) => facts.kind === "shared").map(({ code }) => code),
  );
  const existedAt = custody.datings.at(-1)?.time;
  const result: VerifiedCase["result"] = {
    id,
    inputs: model.bundle.inputs,
    advisory: false,
    anchored: trusted !== undefined,
    kind: "case",
    subject: targetCase ?? model.bundle.inputs[0],
    decision,
    summary: [
      headline(context, worded.causes, verdict.checks, questions),
      ...problems.slice(0, 2).map(worded.privacy.mask),
    ].join(" "),
    ...codesOf(found),
    ...reported,
    computed_root: model.tree.root,
    ...(given && {
      given_root: {
        value: given.root,
        source: given.source,
        origin: given.origin,
        ...(given.extends?.length && { extends: given.extends }),
      },
    }),
    ...(questions.length > 0 && { open_questions: questions }),
    profile: {
      id: profile.id,
      version: profile.version,
      title: profile.title,
      sha256: profile.digest,
      source: `${profile.source}, ${BASIS_WORDS[basis]}`,
    },
    ...(rulebooks.length > 0 && { rulebooks: rulebooks.map((rulebook) => recordOf(rulebook, context)) }),
    ...(summary.length > 0 && {
      summary_values: summary.map(({ column, label, values }) => ({ column, label, values })),
    }),
    ...(sharedCodes.length > 0 && { shared_codes: sharedCodes }),
    custody: {
      summary: custodySummary(verdict, context),
      parties: isIntact ? custody.parties.map((one) => ({ ...one, party: one.party ?? null })) : [],
    },
    ...(isIntact && existedAt && { existed_at: existedAt }),
    ...(isIntact &&
      model.editions.length > 1 && {
        editions: model.editions.map(({ root, added }, index) => ({
          root,
          added: added.length,
          existed_at: custody.datings[index]?.time,
        })),
      }),
    ...(problems.length > 0 && { root_problems: [...problems] }),
  };
  return { ...verdict, ...worded, shared, result, rules: { profile, rulebooks } };
}

function recordOf(rulebook: Rulebook, { trust }: Context): NonNullable<Result["rulebooks"]>[number] {
  const { id, version, title, digest, source, references } = rulebook;
  const tables = [...groupBy(references, ({ reference }) => reference ?? "")].flatMap(([name, [table]]) => {
    const file = trust.references?.get(table);
    return file ? { name, sha256: file.sha256, source: file.source } : [];
  });
  return { id, version, title, sha256: digest, source, ...(tables.length > 0 && { tables }) };
}

/** The headline and the open questions quote no private value, and are the same for every audience. */
export function reworded(verified: VerifiedCase, audience: Audience): VerifiedCase {
  const { reported, ...worded } = wordingOf(verified, audience);
  return { ...verified, ...worded, result: { ...verified.result, ...reported } };
}

type Wording = Pick<VerifiedCase, "audience" | "privacy" | "findings" | "causes"> & {
  reported: Pick<Result, "checks" | "documents">;
};

function wordingOf({ context, checks, documents, isIntact }: DecidedCase, audience: Audience): Wording {
  const privacy = privacyOf(context, audience);
  const worded = checks.map((check) => wordCheck(check, context, audience));
  const named = documents.slice(0, DOCUMENTS_REPORTED).map((document): NamedDocument => {
    const { name, digest, node, status, file } = document;
    return isWithheld(document, privacy)
      ? { name: WITHHELD, sha256: WITHHELD, node, status }
      : { name, sha256: digest, node, status, ...(file && { file }) };
  });
  const findings = findingsByCheck(worded);
  const others = causesOf(context, findingsIn(worded.filter(({ id }) => id !== "confirmations"))).map(
    (cause) =>
      // As in the headline, no private value: a cause is quoted where nobody chooses what to show.
      withWhatHappened(cause, checks, privacyOf(context, OFFICE)),
  );
  const dissents = dissentCauses(
    checks.find(({ id }) => id === "confirmations"),
    findings.get("confirmations") ?? [],
    context,
  );
  return {
    audience,
    privacy,
    findings,
    // A record that is invented or left out may well be why a rule breaks.
    causes: isIntact ? [...dissents, ...others] : [...others, ...dissents],
    reported: { checks: worded.map(reportedCheck), ...(named.length > 0 && { documents: named }) },
  };
}
