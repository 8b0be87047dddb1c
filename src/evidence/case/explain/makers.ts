// Who should have made a record that is lacking. Nothing states it, so it is told from the records of that type that exist.
import { isDefined, unique } from "../../../base/collections.ts";
import { inSentence, listOf, quote } from "../../../base/text.ts";
import { missingTypes } from "../../../core/checks/required-evidence.ts";
import { ruleWithCode } from "../catalogue.ts";
import type { VerifiedCase } from "../result.ts";
import { organizationStatedBy } from "./owners.ts";

const MOST_PARTIES = 3;

/** A sentence for each type of record that `code` says is lacking. It draws on `others`, so it is for the screen alone. */
export function makersOfLacking(
  verified: VerifiedCase,
  code: string,
  others: readonly VerifiedCase[],
): string[] {
  const alike = others.filter(({ context }) => context.profile.id === verified.context.profile.id);
  return lackingTypes(verified, code).flatMap(({ type, label }) => {
    const own = makersOf(type, [verified]);
    const makers = own.length > 0 ? own : makersOf(type, alike);
    if (makers.length === 0 || makers.length > MOST_PARTIES) return [];
    const where =
      own.length > 0
        ? `every other ${inSentence(label)} of this case`
        : `the ${inSentence(label)} in other open cases`;
    return `${listOf(makers.map(quote))}, which made ${where}.`;
  });
}

function lackingTypes({ context, checks }: VerifiedCase, code: string): { type: string; label: string }[] {
  if (!ruleWithCode(code, context.rulebooks))
    return missingTypes(context).filter(({ missingCode }) => missingCode === code);
  const findings = checks.find(({ id }) => id === `rule:${code}`)?.findings ?? [];
  const partners = findings.flatMap(({ facts }) =>
    facts.kind === "no partner" && !facts.file ? facts.partners : [],
  );
  return unique(partners).map(({ eventType, label }) => ({ type: eventType, label }));
}

/** In an altered case, a record may name anyone. */
function makersOf(type: string, cases: readonly VerifiedCase[]): string[] {
  return unique(
    cases
      .filter(({ isIntact }) => isIntact)
      .flatMap(({ context }) =>
        (context.byType.get(type) ?? []).map((event) => organizationStatedBy(event, context)),
      )
      .filter(isDefined),
  );
}
