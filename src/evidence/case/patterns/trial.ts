// Tries a pattern on every case, from the rulebook that it would become and with the code that decides cases.
// So the cases that are said to break it are those that will.
import { InputError } from "../../../base/input-error.ts";
import type { Job } from "../../../base/job.ts";
import { checkRules } from "../../../core/checks/consistency.ts";
import { checkDocuments } from "../../../core/checks/documents.ts";
import type { Context } from "../../../core/context.ts";
import { isFailure, isOpenQuestion } from "../../../core/findings.ts";
import type { Check, Finding } from "../../../core/verdict.ts";
import { EMPTY_DRAFT } from "../authoring/draft.ts";
import { rulebookOf } from "../authoring/write-draft.ts";
import { type Addition, withPatterns } from "./pattern.ts";

export interface Trial {
  /** The cases in which it was applied. */
  judged: Set<number>;
  /** By case: the check, with only the findings that change a decision. */
  broken: Map<number, { context: Context; check: Check }>;
}

/** Undefined for a rule that runs into a limit. */
export function* tryPattern(cases: readonly Context[], addition: Addition): Job<Trial | undefined> {
  const rulebook = rulebookOf(withPatterns(EMPTY_DRAFT, [addition]), "the patterns");
  const contexts = cases.map((context) => ({ ...context, rulebooks: [rulebook] }));
  const trial: Trial = { judged: new Set(), broken: new Map() };
  try {
    const checks = "form" in addition.asks ? yield* ruleChecks(contexts) : yield* documentChecks(contexts);
    for (const [at, check] of checks.entries()) {
      const findings = check?.findings.filter((one) => isFailure(one) || isOpenQuestion(one)) ?? [];
      if (findings.length > 0 || check?.status === "PASS") trial.judged.add(at);
      if (check && findings.length > 0)
        trial.broken.set(at, { context: contexts[at] as Context, check: { ...check, findings } });
    }
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  return trial;
}

function* ruleChecks(contexts: readonly Context[]): Job<(Check | undefined)[]> {
  const checks: (Check | undefined)[] = [];
  for (const context of contexts) checks.push((yield* checkRules(context, true))[0]);
  return checks;
}

/** In two rounds, as a verification does it: a file that has the name of one case's document may be another's. */
function* documentChecks(contexts: readonly Context[]): Job<(Check | undefined)[]> {
  const taken = new Set<string | undefined>();
  const checks: (Check | undefined)[] = [];
  for (const [done, context] of contexts.entries()) {
    yield { stage: "Looking for documents", done, total: contexts.length };
    for (const { file } of checkDocuments(context, true).documents) taken.add(file?.sha256);
  }
  for (const [done, context] of contexts.entries()) {
    yield { stage: "Looking for documents", done, total: contexts.length };
    const { trust } = context;
    const files = trust.files && {
      ...trust.files,
      isAccountedFor: ({ sha256 }: { sha256: string }) => taken.has(sha256),
    };
    const [check] = checkDocuments({ ...context, trust: { ...trust, files } }, true).checks;
    checks.push(check && { ...check, findings: check.findings.filter(isOfRulebook) });
  }
  return checks;
}

/** A document that an event commits to by itself is checked with or without the pattern, whose columns are private. */
function isOfRulebook({ facts }: Finding): boolean {
  return facts.kind !== "document" || facts.document.privateFields.length > 0;
}
