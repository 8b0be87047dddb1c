// The consistency layer: one check for each rule of each rulebook that applies to the case.

import { InputError } from "../../base/input-error.ts";
import type { Job } from "../../base/job.ts";
import type { Context } from "../context.ts";
import type { Facts } from "../facts.ts";
import { at, checkOf, finding, type Outcome, outcomeOf } from "../findings.ts";
import { evaluate, usableRows } from "../rules/evaluate.ts";
import { Row, rowsOf } from "../rules/rows.ts";
import type { Rule, Table } from "../rules/rulebook.ts";
import type { Check, Finding } from "../verdict.ts";
import { findingFor, nameOfRow } from "./rule-findings.ts";

export function checkIdOf({ code }: Rule): string {
  return `rule:${code}`;
}

/** `isIntact` says that no protection check failed. Altered values prove nothing, so otherwise no rule is run. */
export function* checkRules(context: Context, isIntact: boolean): Job<Check[]> {
  const rules = rulesFor(context);
  const checks: Check[] = [];
  for (const rule of rules) {
    yield { stage: "Applying rules", done: checks.length, total: rules.length };
    const outcome: Outcome = isIntact
      ? checkRule(context, rule)
      : { findings: [], examined: 0, short: "NOT_CHECKED" };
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

function checkRule(context: Context, rule: Rule): Outcome {
  const { breaches, judged } = evaluate(context, rule);
  const broken = breaches.map((breach) => findingFor(context, breach, rule));
  if (judged === undefined) return { findings: broken, examined: 0 };
  const findings = [...broken, ...tablesJudgedBy(rule).flatMap((table) => emptyListIn(context, table))];
  if (judged === 0 || hasOneValue(context, rule)) return outcomeOf(findings, 0);
  // Comparing it with other cases changes no decision, and is done outside the core.
  const isAlone = rule.form === "unique" && rule.acrossCases;
  return { findings, examined: judged, short: isAlone ? "NOT_CHECKED" : undefined };
}

/** Those in which an empty list would satisfy the rule. */
function tablesJudgedBy(rule: Rule): readonly Table[] {
  if (rule.form !== "each") return rule.tables;
  const { table, partners, isWithout } = rule;
  return isWithout && partners && partners.reference === undefined ? [table, partners] : [table];
}

/** One value cannot differ from itself, so nothing was checked. */
function hasOneValue(context: Context, rule: Rule): boolean {
  const rows = usableRows(context, rule);
  return rule.form === "same" && rule.columns.reduce((sum, { table }) => sum + rows(table).length, 0) === 1;
}

/** Most cases have no delay notice, and that is no doubt. A claim without lines may have put them elsewhere. */
function emptyListIn(context: Context, table: Table): Finding[] {
  const event = context.byType.get(table.eventType)?.at(-1);
  if (!event || table.mayBeEmpty || rowsOf(context, table).length > 0) return [];
  const row = new Row(context, table, event);
  const [{ record, path }] = row.sourcesOf();
  const facts: Facts = { kind: "empty list", row: nameOfRow(row), readings: [] };
  return [finding("RULE_NOT_APPLIED", facts, { nodes: [event.key], ...at(record, ...path) })];
}
