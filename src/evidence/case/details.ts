import { memoize } from "../../base/collections.ts";
import { checkIdOf } from "../../core/checks/consistency.ts";
import type { Rulebook } from "../../core/rules/rulebook.ts";
import type { Audience } from "../../report/audience.ts";
import type { Catalogue } from "../../report/catalogue.ts";
import { detailsOf, type EvidenceViews, type ResultDetails } from "../../views/details.ts";
import { CASE_WORDS, CHECKS, DECISION_LIMITS, describeCode, QUALIFYING_NOTICES } from "./catalogue.ts";
import { withoutModel } from "./lean.ts";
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
  const { rules } = verified;
  const catalogue: Catalogue = {
    words: CASE_WORDS,
    checks: Object.assign({}, CHECKS, ...rules.rulebooks.map(ruleChecksOf)),
    codes: (code) => describeCode(code, rules),
    limits: DECISION_LIMITS,
    qualifiers: [...(verified.result.shared_codes ?? []), ...QUALIFYING_NOTICES],
  };
  const details = detailsOf(catalogue, verified, () => viewsOf(verified));
  const own: CaseDetails = {
    ...details,
    verified,
    privacy: verified.privacy,
    ...(verified.readBundle && { freshViews: () => viewsOf({ ...verified }) }),
    wordedFor: memoize((audience: Audience) => {
      if (audience === verified.audience) return own;
      const other = reworded(verified, audience);
      return caseDetails(verified.readBundle ? withoutModel(other, verified.readBundle) : other);
    }),
  };
  return own;
}

function viewsOf(verified: VerifiedCase): EvidenceViews & Pick<CaseDetails, "verified"> {
  return {
    verified,
    graph: () => graphOf(verified),
    inspect: (key) => inspect(verified, key),
    preimage: (key, hashId) => preimagesOf(verified.context, key).find(({ id }) => id === hashId)?.preimage,
  };
}

export function isCase(details: ResultDetails): details is CaseDetails {
  return details.result.kind === "case";
}

export function casesAmong(all: Iterable<ResultDetails> = []): VerifiedCase[] {
  return [...all].filter(isCase).map(({ verified }) => verified);
}
