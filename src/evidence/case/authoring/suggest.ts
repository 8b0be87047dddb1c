// Proposes rules that the open cases keep. Names and values only nominate a rule: the rule engine says whether it holds.
import { InputError } from "../../../base/input-error.ts";
import type { Job } from "../../../base/job.ts";
import type { Context } from "../../../core/context.ts";
import { evaluate } from "../../../core/rules/evaluate.ts";
import type { Rule } from "../../../core/rules/rulebook.ts";
import { parseJson } from "../../../json/read.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import type { VerifiedCase } from "../result.ts";
import { type DraftRule, EMPTY_DRAFT, tableNamed, tablesFor } from "./draft.ts";
import { amountsThatAddUp, type Candidates, codesThatMatch, oneValue, timesThatRise } from "./patterns.ts";
import { pick, type Suggestion } from "./pick.ts";
import { surveyOf } from "./survey.ts";
import { writeAlone } from "./write-draft.ts";

/** A queue has disputes in it, and the rules that they break are the ones worth having. */
const SHARE_THAT_MUST_HOLD = 0.75;
const CASES_CONSULTED = 24;
const MOST_IN_A_GROUP = 4;

export interface SuggestionGroup {
  heading: string;
  suggestions: Suggestion[];
}

/** The rules are about the values of `here`, and are tried on the intact cases of its profile. */
export function* suggestRules(cases: readonly VerifiedCase[], here: VerifiedCase): Job<SuggestionGroup[]> {
  const peers = cases.filter(
    ({ isIntact, context }) => isIntact && context.profile.id === here.context.profile.id,
  );
  const stride = Math.ceil(peers.length / CASES_CONSULTED);
  const contexts = peers.filter((_, index) => index % stride === 0).map(({ context }) => context);
  if (contexts.length === 0) return [];

  let draft = EMPTY_DRAFT;
  const tables = surveyOf(here.context).flatMap((table) => {
    const columns = table.fields
      .filter(
        ({ isTechnical, path }) =>
          !isTechnical && (!path.startsWith("/event") || path === "/event/timestamp"),
      )
      .map((field) => {
        const picked = pick(draft, table, field);
        draft = picked.draft;
        return { ...field, name: picked.name };
      });
    const name = tableNamed(draft.tables, columns[0]?.name ?? "")?.name;
    return name === undefined ? [] : { ...table, name, columns };
  });
  const candidates: Candidates = {
    tables,
    edges: here.context.profile.edges,
    holds: (rule) => holdsIn(contexts, writeAlone(draft, rule)),
  };
  const patterns: [string, (from: Candidates) => Iterable<DraftRule>][] = [
    ["One value throughout", oneValue],
    ["Codes that match", codesThatMatch],
    ["Amounts that add up", amountsThatAddUp],
    ["Times that rise", timesThatRise],
  ];
  const groups: SuggestionGroup[] = [];
  for (const [done, [heading, pattern]] of patterns.entries()) {
    const suggestions: Suggestion[] = [];
    yield { stage: "Looking for rules", done, total: patterns.length };
    for (const rule of pattern(candidates))
      if (suggestions.push({ tables: tablesFor(draft.tables, rule), rule }) === MOST_IN_A_GROUP) break;
    if (suggestions.length > 0) groups.push({ heading, suggestions });
  }
  return groups;
}

function holdsIn(contexts: readonly Context[], text: string): boolean {
  const rule = readRulebook(parseJson(text), "the editor").rules[0] as Rule;
  let [held, broken] = [0, 0];
  try {
    for (const context of contexts) {
      const { breaches, judged } = evaluate(context, rule);
      if (judged === undefined || breaches.some(({ kind }) => kind !== "skipped")) broken++;
      else if (judged > 0) held++;
      if (broken > contexts.length * (1 - SHARE_THAT_MUST_HOLD)) return false;
    }
  } catch (error) {
    // A rule that runs into a limit is not one to suggest.
    if (error instanceof InputError) return false;
    throw error;
  }
  return held > 0 && held >= (held + broken) * SHARE_THAT_MUST_HOLD;
}
