// Words each open question of a case, with what to ask for and from whom.
import { groupBy, isDefined, unique } from "../../../base/collections.ts";
import { capitalize, listOf } from "../../../base/text.ts";
import type { CaseCode } from "../../../core/codes.ts";
import type { Context } from "../../../core/context.ts";
import { isOpenQuestion } from "../../../core/findings.ts";
import type { Finding } from "../../../core/verdict.ts";
import type { OpenQuestion } from "../../../report/report.ts";
import { CODES } from "../catalogue.ts";
import { partyName } from "../wording/custody.ts";
import { type Subject, subjectOf } from "./causes.ts";
import { organizationStatedBy } from "./owners.ts";
import { hidesOrganization, privacyOf } from "./privacy.ts";

const PARTIES_NAMED = 8;

/** In the order in which they are listed. None quotes a value of the case. */
const CLAUSES: Partial<Record<CaseCode, (subject: Subject, parties: string[]) => string>> = {
  EDITION_SUPERSEDED: () => "a later edition of this case exists, and this is not it",
  EDITION_NOT_ANCHORED: ({ name }) => `your root is of an earlier edition, and does not cover ${name}`,
  PARTY_NOT_CONFIRMED: ({ name }, parties) =>
    parties.length > 0 ? `the case is not confirmed by ${listOf(parties)}` : `nobody has confirmed ${name}`,
  RECORD_AFTER_SEALING: (_, parties) =>
    `the records of ${listOf(parties)} go on after the last one that was sealed`,
  SEAL_NOT_DATED: () => "no time-stamp shows that the case existed by the time required",
  PROFILE_IN_DOUBT: () => "the case may have been judged under the wrong profile",
  TASK_NOT_COMPLETED: ({ name }) => `nothing shows that the task behind ${name} completed`,
  VALUE_AMBIGUOUS: ({ name, verb }) => `${name} ${verb("states", "state")} two values where a rule needs one`,
  PAYLOAD_DIFFERS_FROM_ARTIFACT: ({ name }) => `the payload of ${name} is not what the agent answered`,
  RULE_NOT_APPLIED: ({ name, verb }) => `${name} ${verb("holds", "hold")} nothing for a rule to judge`,
  DOCUMENT_NOT_SUPPLIED: ({ name }) => `a document of ${name} could not be checked`,
};

export function questionsOf(context: Context, findings: readonly Finding[]): OpenQuestion[] {
  const byCode = groupBy(findings.filter(isOpenQuestion), ({ code }) => code);
  // If the root differs, any event may have been rewritten together with its hash.
  const namesHold = !findings.some(({ code }) => code === "CASE_ROOT_MISMATCH");
  return Object.entries(CLAUSES).flatMap(([code, clauseFor]) => {
    const open = byCode.get(code);
    if (!open) return [];
    const subject = subjectOf(open, context);
    const privacy = privacyOf(context);
    const nameable = namesHold ? subject.events.filter((event) => !hidesOrganization(privacy, event)) : [];
    const keepers = unique(nameable.map((event) => organizationStatedBy(event, context)).filter(isDefined));
    const parties = unique(
      open.flatMap(({ facts }) => ("party" in facts && facts.party ? partyName(context, facts.party) : [])),
    );
    // Only the party itself can confirm, and only the sealer can seal its later records.
    const asked = code === "PARTY_NOT_CONFIRMED" ? parties : parties.length > 0 ? [] : keepers;
    // A root from a party to the case would anchor nothing.
    const keeperOfRoots = code === "EDITION_NOT_ANCHORED" && "your records office or custodian";
    const from = keeperOfRoots ? [] : asked.filter((name) => !privacy.occursIn(name));
    return {
      code,
      question: `${capitalize(clauseFor(subject, parties))}.`,
      ask: `Ask ${listOf(from) || keeperOfRoots || "whoever sent the evidence"} for ${CODES[code as CaseCode].needed}.`,
      from: from.slice(0, PARTIES_NAMED),
    };
  });
}
