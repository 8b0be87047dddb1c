// Tries one rule on the open cases with the code that decides them, and changes no result.

import { InputError } from "../../../base/input-error.ts";
import type { Job } from "../../../base/job.ts";
import { checkRules } from "../../../core/checks/consistency.ts";
import { appliesTo } from "../../../core/rules/rulebook.ts";
import { parseJson } from "../../../json/read.ts";
import { SCREEN } from "../../../report/audience.ts";
import type { FullCheck } from "../../../report/check.ts";
import { Diagnostics } from "../../../report/diagnostics.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import type { GivenTable } from "../../../trust/tables/given.ts";
import { referencesOf } from "../../../trust/tables/references.ts";
import { type CheckedCase, comparedValuesOf, SharedValues } from "../across-cases.ts";
import type { VerifiedCase } from "../result.ts";
import { wordCheck } from "../wording/findings.ts";

const CASES_LISTED = 8;
const MESSAGES_LISTED = 3;

interface Verdict {
  outcome: "holds" | "fails" | "not applied" | "altered";
  summary: string;
  /** Its first findings, private values included: they are for the reviewer's screen. */
  messages: string[];
}

export type Tried = Verdict & { id: string; subject: string };

const ALTERED: Verdict = {
  outcome: "altered",
  summary: "It was altered after sealing, so no rule is tried on it",
  messages: [],
};

export interface Trial {
  here: Tried | undefined;
  counts: Record<Tried["outcome"], number>;
  /** The first of the other cases in which it fails. */
  failing: Tried[];
}

/** `text` is a rulebook of one rule, and `hereId` the case that the reviewer is looking at. */
export function* tryRule(
  cases: readonly VerifiedCase[],
  hereId: string,
  text: string,
  tables: GivenTable[] = [],
): Job<Trial> {
  const rulebook = readRulebook(parseJson(text), "the editor");
  const diagnostics = new Diagnostics();
  const found = referencesOf([rulebook], tables, diagnostics);
  const checked = new Map<string, CheckedCase>();
  const reasons = new Map<string, string>();
  for (const { result, context: original, isIntact } of cases) {
    if (!appliesTo(rulebook, original.profile.id)) continue;
    try {
      diagnostics.throwFirstError();
      const context = { ...original, trust: { ...original.trust, references: found }, rulebooks: [rulebook] };
      checked.set(result.id, { context, isIntact, checks: yield* checkRules(context, isIntact) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reasons.set(result.id, error.message.replace(/\.$/, ""));
    }
  }
  const shared = new SharedValues();
  for (const [id, one] of checked) shared.add(id, comparedValuesOf(one));
  const verdictOn = (id: string): Verdict => {
    const one = checked.get(id);
    const check = one && shared.checksOf(one)[0];
    if (check) return verdictOf(wordCheck(check, one.context, SCREEN));
    const summary = reasons.get(id) ?? "The rulebook is not for this case's profile";
    return { outcome: "not applied", summary, messages: [] };
  };
  const all = cases.map(({ result: { id, subject }, isIntact }) => ({
    id,
    subject,
    ...(isIntact ? verdictOn(id) : ALTERED),
  }));
  const counts = { holds: 0, fails: 0, "not applied": 0, altered: 0 };
  for (const { outcome } of all) counts[outcome]++;
  return {
    here: all.find(({ id }) => id === hereId),
    counts,
    failing: all.filter(({ id, outcome }) => outcome === "fails" && id !== hereId).slice(0, CASES_LISTED),
  };
}

function verdictOf({ status, summary, findings }: FullCheck): Verdict {
  if (status !== "FAIL" && status !== "INCONCLUSIVE")
    return { outcome: status === "PASS" ? "holds" : "not applied", summary, messages: [] };
  const messages = findings.slice(0, MESSAGES_LISTED).map(({ message }) => message);
  return { outcome: "fails", summary, messages };
}
