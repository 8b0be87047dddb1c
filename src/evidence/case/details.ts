import { memoize } from "../../base/collections.ts";
import { checkIdOf } from "../../core/checks/consistency.ts";
import type { Rulebook } from "../../core/rules/rulebook.ts";
import type { Audience } from "../../report/audience.ts";
import type { Catalogue } from "../../report/catalogue.ts";
import { detailsOf, type ResultDetails } from "../../views/details.ts";
import { CASE_WORDS, CHECKS, DECISION_LIMITS, describeCode, QUALIFYING_NOTICES } from "./catalogue.ts";
import { reworded, type VerifiedCase } from "./result.ts";
import { graphOf } from "./views/graph.ts";
import { preimagesOf } from "./views/hashes.ts";
import { inspect } from "./views/inspect.ts";

export interface CaseDetails extends ResultDetails {
  readonly verified: VerifiedCase;
}

const ruleChecksOf: (rulebook: Rulebook) => Catalogue["checks"] = memoize(({ rules }) =>
  Object.fromEntries(rules.map((rule) => [checkIdOf(rule), rule])),
);

export function caseDetails(verified: VerifiedCase): CaseDetails {
  const { context } = verified;
  const catalogue: Catalogue = {
    words: CASE_WORDS,
    checks: Object.assign({}, CHECKS, ...context.rulebooks.map(ruleChecksOf)),
    codes: (code) => describeCode(code, context),
    limits: DECISION_LIMITS,
    qualifiers: [...(verified.result.shared_codes ?? []), ...QUALIFYING_NOTICES],
  };
  const details = detailsOf(catalogue, verified, () => ({
    graph: () => graphOf(verified),
    inspect: (key) => inspect(verified, key),
    preimage: (key, hashId) => preimagesOf(context, key).find(({ id }) => id === hashId)?.preimage,
  }));
  return {
    ...details,
    verified,
    privacy: verified.privacy,
    wordedFor: memoize((audience: Audience) =>
      caseDetails(audience === verified.audience ? verified : reworded(verified, audience)),
    ),
  };
}

export function isCase(details: ResultDetails): details is CaseDetails {
  return details.result.kind === "case";
}
