// Finds the values that a rule allows in one case only, and that several open cases have.
// Nobody can tell which case is the copy, so this raises notices and changes no decision.

import { groupBy } from "../../base/collections.ts";
import { checkIdOf } from "../../core/checks/consistency.ts";
import { fieldsOf, nameOfRow, placeOf, readingsOf } from "../../core/checks/rule-findings.ts";
import type { Context } from "../../core/context.ts";
import type { Facts } from "../../core/facts.ts";
import { checkOf, type Outcome } from "../../core/findings.ts";
import type { OtherCase } from "../../core/public-types.ts";
import { keyIn } from "../../core/rules/conditions.ts";
import { gapsIn, preventsEvaluation, usableRows } from "../../core/rules/evaluate.ts";
import type { Row } from "../../core/rules/rows.ts";
import type { Table, UniqueRule } from "../../core/rules/rulebook.ts";
import type { Check, Finding, Verdict } from "../../core/verdict.ts";

const CASES_NAMED = 20;

export interface CheckedCase extends Pick<Verdict, "checks" | "isIntact"> {
  context: Context;
}

/** The first submission of each case, by case id. */
type Holders = Map<string, OtherCase>;

/** For one rule: the ids of the cases that have a row for it, and for each key of its columns the cases that have that. */
interface Values {
  caseIds: Set<string>;
  byKey: Map<string, Holders>;
}

/** What one case has for the rules across cases. It is plain data. */
export interface ComparedValues {
  caseId: string;
  /** By rule: the keys of the case's rows. */
  keys: Map<string, string[]>;
}

export function comparedValuesOf(one: CheckedCase): ComparedValues {
  return {
    caseId: one.context.targetCase ?? "",
    keys: new Map(comparedIn(one).map(({ ruleId, rows }) => [ruleId, [...rows.keys()]])),
  };
}

export class SharedValues {
  readonly #byRule = new Map<string, Values>();
  readonly #assumesOthers: boolean;

  /** With `assumesOthers`, every rule counts as compared with other cases, though none may have been added. */
  constructor(assumesOthers: boolean = false) {
    this.#assumesOthers = assumesOthers;
  }

  add(result: string, { caseId, keys }: ComparedValues): void {
    const holder = { result, case_id: caseId };
    for (const [ruleId, ofRule] of keys) {
      const { caseIds, byKey } = this.#byRule.get(ruleId) ?? { caseIds: new Set(), byKey: new Map() };
      this.#byRule.set(ruleId, { caseIds: caseIds.add(caseId), byKey });
      for (const key of ofRule) {
        const known: Holders = byKey.get(key) ?? new Map();
        if (!known.has(caseId)) byKey.set(key, known.set(caseId, holder));
      }
    }
  }

  /** Whether a case that was added has the checks that it would have under `new SharedValues(assumesOthers)`. */
  bearsOut({ keys }: ComparedValues, assumesOthers: boolean): boolean {
    return [...keys].every(([ruleId, ofRule]) => {
      const { caseIds, byKey } = this.#byRule.get(ruleId) as Values;
      const hasOthers = caseIds.size > 1;
      return hasOthers === assumesOthers && ofRule.every((key) => byKey.get(key)?.size === 1);
    });
  }

  /** The case's checks, with the outcome of each rule across cases for which there is another case to compare with. */
  checksOf(one: CheckedCase): Check[] {
    const caseId = one.context.targetCase ?? "";
    const othersIn = (cases: Holders | Set<string>): number => cases.size - Number(cases.has(caseId));
    const outcomes = new Map<string, Outcome>();
    for (const { ruleId, rule, rows } of comparedIn(one)) {
      const all = this.#byRule.get(ruleId);
      if (!this.#assumesOthers && (!all || othersIn(all.caseIds) === 0)) continue;
      const findings = [...rows].flatMap(([key, [row]]) => {
        const holders = all?.byKey.get(key);
        return holders && othersIn(holders) > 0 ? noticeOn(row, rule, holders, caseId) : [];
      });
      outcomes.set(checkIdOf(rule), {
        findings,
        examined: rows.size,
        short: findings.length > 0 ? "INCONCLUSIVE" : undefined,
      });
    }
    return one.checks.map((check) => {
      const outcome = outcomes.get(check.id);
      return outcome
        ? checkOf(check.id, check.layer, { ...outcome, findings: [...outcome.findings, ...check.findings] })
        : check;
    });
  }
}

/** The rules across cases that have rows to compare in this case, each with those rows by their key. */
function comparedIn({
  context,
  isIntact,
}: CheckedCase): { ruleId: string; rule: UniqueRule; rows: Map<string, [Row, ...Row[]]> }[] {
  return (isIntact ? context.rulebooks : []).flatMap(({ digest, rules }) =>
    rules.flatMap((rule, index) => {
      if (rule.form !== "unique" || !rule.acrossCases || gapsIn(context, rule).some(preventsEvaluation))
        return [];
      const rows = usableRows(context, rule)(rule.tables[0] as Table);
      const byKey = groupBy(rows, (row) => keyIn(row, rule.columns));
      return rows.length > 0 ? { ruleId: `${digest} ${index}`, rule, rows: byKey } : [];
    }),
  );
}

function noticeOn(row: Row, rule: UniqueRule, holders: Holders, caseId: string): Finding {
  const others: OtherCase[] = [];
  for (const holder of holders.values())
    if (holder.case_id !== caseId && others.push(holder) === CASES_NAMED) break;
  const total = holders.size - Number(holders.has(caseId));
  const fields = fieldsOf(row, rule.columns);
  const facts: Facts = { kind: "shared", row: nameOfRow(row), readings: readingsOf(fields), others, total };
  return { code: rule.code, severity: "notice", facts, ...placeOf(row, fields) };
}
