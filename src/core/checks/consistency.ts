// The consistency layer: one check for each rule of each rulebook that applies to the case.

import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import { count, formatNumber, inSentence } from "../../base/text.ts";
import { checkOf, type FullCheck, isFailure, notChecked, type Outcome } from "../../report/check.ts";
import type { Finding } from "../../report/report.ts";
import { at, type Context, finding, nameOf } from "../context.ts";
import { evaluate, preventsEvaluation, usableRows } from "../rules/evaluate.ts";
import { Row, rowsOf } from "../rules/rows.ts";
import type { Rule, Table } from "../rules/rulebook/rulebook.ts";
import { findingFor } from "./rule-findings.ts";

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
  if (judged === undefined) {
    const rows = count(breaches.filter(preventsEvaluation).length, "row");
    return {
      findings,
      summary: `Not evaluated: a value that it needs is unreadable or ambiguous in ${rows}`,
    };
  }
  const judgedTables = rule.form === "each" ? [rule.table] : rule.tables;
  const emptyLists = judgedTables.flatMap((table) => emptyListIn(context, table));
  const all = [...findings, ...emptyLists];
  if (judged === 0 || hasOneValue(context, rule)) {
    const why =
      emptyLists.length > 0 ? "The list that it judges is empty" : "This case has nothing for it to judge";
    return { findings: all, summary: why, short: "NOT_PRESENT" };
  }
  // across-cases.ts gives the outcome, once it has another case to compare with.
  if (rule.form === "unique" && rule.acrossCases)
    return { ...notChecked("No other case is open to compare it with"), findings: all };
  const broken = findings.filter(isFailure).length;
  const rows = count(judged, "row");
  return {
    findings: all,
    summary: broken > 0 ? `Broken by ${formatNumber(broken)} of ${rows}` : `Holds for ${rows}`,
  };
}

/** One value cannot differ from itself, so nothing was checked. */
function hasOneValue(context: Context, rule: Rule): boolean {
  const rows = usableRows(context, rule);
  return rule.form === "same" && rule.columns.reduce((sum, { table }) => sum + rows(table).length, 0) === 1;
}

/** Most cases have no delay notice, and that is no doubt. A claim without lines may have put them elsewhere. */
function emptyListIn(context: Context, table: Table): Finding[] {
  const event = context.byType.get(table.eventType)?.at(-1);
  if (!event || rowsOf(context, table).length > 0) return [];
  const [{ record, path }] = new Row(context, table, event).sourcesOf();
  const message = `The ${nameOf(context.profile, event)} lists no ${inSentence(table.label)}, so there was none to judge.`;
  return [finding("RULE_NOT_APPLIED", message, { nodes: [event.key], ...at(record, ...path) })];
}
