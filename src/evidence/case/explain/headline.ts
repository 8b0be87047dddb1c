import { capitalize, count, quote } from "../../../base/text.ts";
import type { Context } from "../../../core/context.ts";
import type { Check } from "../../../core/verdict.ts";
import { clauseOf } from "../../../report/catalogue.ts";
import type { Finding, OpenQuestion } from "../../../report/report.ts";
import type { Cause } from "../../../views/details.ts";
import { CHECKS, describeCode, ruleWithCode } from "../catalogue.ts";
import { isSupposed } from "../what-if/supposed-root.ts";
import { familyOf, isAnotherCase } from "./causes.ts";

/** The decision in one plain sentence: supported, left open, altered, insufficient, contradicting the claim, or not anchored. */
export function headline(
  context: Context,
  causes: readonly Cause[],
  checks: readonly Check[],
  questions: readonly OpenQuestion[],
): string {
  const [first, ...others] = questions;
  if (first && context.trusted && causes.length === 0) {
    const more = others.length > 0 ? ` (and ${count(others.length, "more open question")})` : "";
    return `Nothing contradicts the claim, but ${clauseOf({ meaning: first.question })}${more}.${caveat(context)}`;
  }
  const passed = checks.filter(({ layer, status }) => layer === "consistency" && status === "PASS").length;
  return verdict(context, causes, passed) + caveat(context);
}

function caveat({ trusted, trust: { given }, profile, model }: Context): string {
  if (trusted?.profileId !== undefined && trusted.profileId !== profile.id) {
    return ` That is under the profile that you chose: the trusted root names another, ${quote(trusted.profileId)}.`;
  }
  return given && !trusted && given.root !== model.tree.root
    ? " It does not give the root that the sender stated."
    : "";
}

/** Other evidence gives a root that differs nearly everywhere, and nobody can make one come this close. */
const MOST_MISTYPED = 4;

function verdict(context: Context, causes: readonly Cause[], rulesPassed: number): string {
  const { trusted } = context;
  const [first, ...others] = causes;
  if (!first) {
    if (isSupposed(context)) return "Had the case been sealed so, the evidence would support the claim.";
    return trusted
      ? `The evidence matches the trusted root${rulesPassed > 0 ? `, meets ${count(rulesPassed, "rule")}` : ""} and supports the claim.`
      : "The evidence agrees with itself, but without a trusted root nothing shows that it is unchanged.";
  }
  if (isAnotherCase(context)) return `${capitalize(first.clause)}.`;
  // A wrong root looks exactly like a resealed forgery, so this sentence accuses nobody.
  if (trusted && first.direct[0].code === "CASE_ROOT_MISMATCH") {
    const mistyped = [...trusted.root].filter((digit, at) => digit !== context.model.tree.root[at]).length;
    if (mistyped > 0 && mistyped <= MOST_MISTYPED)
      return `The trusted root differs from the evidence's in only ${count(mistyped, "character")}, so it was probably mistyped. Check your own copy of it.`;
    return "The evidence does not match the trusted root: it was changed and sealed again, or the root is for another case or version.";
  }
  const reason = first.clause + (others.length > 0 ? ` (and ${count(others.length, "more problem")})` : "");
  if (causes.some(({ direct, knockOn }) => showsOtherEvidence([...direct, ...knockOn], context)))
    return `The evidence is not as it was sealed: ${reason}.`;
  const broken = causes.filter(({ direct }) => familyOf(direct[0]) === "rule");
  const rule = broken[0] && ruleWithCode(broken[0].direct[0].code, context.rulebooks);
  if (rule && first === broken[0]) {
    if (first.happened)
      return `${first.happened} The evidence ${trusted ? "is intact, but " : ""}breaks ${others.length > 0 ? count(causes.length, "rule") : "a rule"}.`;
    const more = others.length > 0 ? ` (and ${count(others.length, "more rule")})` : "";
    return `${trusted ? "The evidence is intact, but it" : "The evidence"} contradicts the claim: it breaks the rule “${rule.title}”${more}.`;
  }
  // Without a trusted root, a case that was incomplete when sealed looks like one resealed after a removal.
  return trusted
    ? `The evidence is intact, but ${reason}.`
    : `The evidence does not support the claim: ${reason}.`;
}

/** Whether the bundle, or a document that came with it, is not what was sealed. */
export function showsOtherEvidence(findings: readonly Finding[], context: Context): boolean {
  return findings.some((finding) => finding.code === "DOCUMENT_MISMATCH" || showsChange(finding, context));
}

/** Whether a finding shows that the bundle is not what was sealed. */
export function showsChange({ code, severity, recorded }: Finding, context: Context): boolean {
  if (severity !== "failure" || code === "PROFILE_MISMATCH") return false;
  // MISSING_RECEIPT is outside the protection layer, but shows a change if the event recorded a digest.
  if (code === "MISSING_RECEIPT") return recorded !== undefined;
  const { check } = describeCode(code, context);
  return check !== "rules" && check !== "documents" && CHECKS[check].layer === "protection";
}
