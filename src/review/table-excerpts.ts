// What a review of one case keeps of the reference tables. Their other rows are about other cases.
import type { Context } from "../core/context.ts";
import { gapsIn, matchesFor, preventsEvaluation, usableRows } from "../core/rules/evaluate.ts";
import type { Rule } from "../core/rules/rulebook.ts";
import type { VerifiedCase } from "../evidence/case/index.ts";
import type { Trust } from "../trust/resolve.ts";
import type { Excerpt } from "../trust/tables/given.ts";

/** The rows that are partners of the cases' own. A private value that no rule reads is left out. */
export function excerptsFor({ rulebooks, references }: Trust, cases: readonly VerifiedCase[]): Excerpt[] {
  return rulebooks.flatMap((rulebook) => {
    const named = new Set(rulebook.rules.flatMap((rule) => rule.named));
    const judged = cases.filter(({ isIntact, context }) => isIntact && context.rulebooks.includes(rulebook));
    const partners = new Set(
      judged.flatMap(({ context }) => rulebook.rules.flatMap((rule) => partnersIn(context, rule))),
    );
    return rulebook.references.flatMap((table) => {
      const reference = references.get(table);
      if (!reference) return [];
      return {
        name: table.reference ?? "",
        source: reference.source,
        sha256: reference.sha256,
        rulebook: rulebook.digest,
        table: table.name,
        case_roots: judged.map(({ context }) => context.model.tree.root),
        rows: reference.rows
          .filter((row) => partners.has(row))
          .map(({ inFile: { sheet, number }, values }) => ({
            sheet,
            number,
            values: table.columns.map((column) =>
              column.private && !named.has(column) ? null : (values[column.index]?.text ?? null),
            ),
          })),
      };
    });
  });
}

function partnersIn(context: Context, rule: Rule): object[] {
  if (rule.form !== "each" || !rule.partners?.reference || gapsIn(context, rule).some(preventsEvaluation))
    return [];
  return matchesFor(context, rule, usableRows(context, rule)).flatMap(({ partners }) => partners);
}
