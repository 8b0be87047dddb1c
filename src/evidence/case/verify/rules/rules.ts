// The consistency layer: one check for each rule of each rulebook that applies to the case.
import { InputError } from "../../../../base/input-error.ts";
import type { Job } from "../../../../base/job.ts";
import { count, formatNumber, inSentence, listOf } from "../../../../base/text.ts";
import { checkOf, type FullCheck, notChecked, type Outcome } from "../../../../report/check.ts";
import type { Rule } from "../../../../trust/rulebook/rulebook.ts";
import { type Context, finding } from "../context.ts";
import { evaluate } from "./evaluate.ts";
import { findingFor } from "./findings.ts";
import { rowsOf } from "./rows.ts";

export function checkIdOf({ code }: Rule): string {
  return `rule:${code}`;
}

/** `isIntact` says that no protection check failed. Altered values prove nothing, so otherwise no rule is run. */
export function* checkRules(context: Context, isIntact: boolean): Job<FullCheck[]> {
  const rules = rulesFor(context);
  const checks: FullCheck[] = [];
  for (const rule of rules) {
    yield { stage: "Applying rules", done: checks.length, total: rules.length };
    const outcome = isIntact
      ? checkRule(context, rule)
      : notChecked("The evidence is not as it was sealed, so its values prove nothing");
    checks.push(checkOf(checkIdOf(rule), "consistency", outcome));
  }
  return checks;
}

/** A code must mean one thing, so two rulebooks, or a rulebook and the profile, may not share one. */
function rulesFor({ rulebooks, profile }: Context): Rule[] {
  const owners = new Map(
    [...profile.types.values()].map(({ missingCode }) => [missingCode, `the profile ${profile.source}`]),
  );
  return rulebooks.flatMap(({ rules, source }) =>
    rules.map((rule) => {
      const other = owners.get(rule.code);
      if (other)
        throw new InputError(
          `Not verified: the code ${rule.code} is used by the rulebook ${source} and by ${other}.`,
        );
      owners.set(rule.code, `the rulebook ${source}`);
      return rule;
    }),
  );
}

export function checkRule(context: Context, rule: Rule): Outcome {
  const { breaches, judged } = evaluate(context, rule);
  const findings = breaches.map((breach) => findingFor(breach, rule));
  if (breaches[0]?.kind === "unreadable")
    return {
      findings,
      summary: `Not evaluated: a value that it needs cannot be read in ${count(breaches.length, "row")}`,
    };
  if (judged > 0) {
    const isAcross = rule.form === "unique" && rule.acrossCases;
    const summary = isAcross
      ? `No other open case has the values of ${judged === 1 ? "its row" : `its ${count(judged, "row")}`}`
      : breaches.length > 0
        ? `Broken by ${formatNumber(breaches.length)} of ${count(judged, "row")}`
        : `Holds for ${count(judged, "row")}`;
    return { findings, summary };
  }
  const tables = rule.form === "each" ? [rule.table] : rule.tables;
  const isEmpty = tables.every((table) => rowsOf(context, table).length === 0);
  const labels = listOf(
    tables.map(({ label }) => inSentence(label)),
    6,
  );
  return {
    findings: isEmpty
      ? [finding("RULE_NOT_APPLIED", `The rule ${rule.code} was not applied: the case has no ${labels}.`)]
      : [],
    summary: isEmpty ? `The case has no ${labels}` : "It applies to no row of this case",
    short: "NOT_PRESENT",
  };
}
