// Decides on a capability card. The checks are those that Bernstein runs on a peer's card, in its order,
// except that a key is trusted only for the issuer that the reviewer names for it.

import { listOf, quote } from "../../../base/text.ts";
import { millisecondsOf } from "../../../base/time.ts";
import { keyName } from "../../../core/anchors/keys.ts";
import { isFailure } from "../../../core/findings.ts";
import { type JsonPath, pointerTo } from "../../../json/pointer.ts";
import { checkOf, type FullCheck, notChecked, type Outcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import { type CardPolicy, REDACTION_TIERS, SANDBOX_PROFILES } from "../../../trust/audit-settings.ts";
import {
  CAPABILITY_CHECKS,
  CAPABILITY_CODES,
  type CapabilityCheck,
  type CapabilityCode,
} from "../card-catalogue.ts";
import { type CapabilityCard, checkCardSignature, unsignedPaths } from "../read/card.ts";
import type { Pin } from "./signer.ts";

export interface CardContext extends CapabilityCard {
  input: string;
  expectedIssuer: string | undefined;
  asOf: string | undefined;
  issuers: readonly Pin[];
  policy: CardPolicy;
}

const CHECKERS: Record<CapabilityCheck, (context: CardContext) => Outcome> = {
  issuer: checkIssuer,
  signature: checkSignature,
  expiry: checkExpiry,
  trust: checkTrust,
  policy: checkPolicy,
};

export interface VerifiedCard {
  checks: FullCheck[];
  /** The card was checked against the issuers' keys that the reviewer trusts. */
  anchored: boolean;
  decision: "ACCEPTED" | "REJECTED" | "UNANCHORED";
}

export function verifyCapabilityCard(context: CardContext): VerifiedCard {
  const checks = runChecks(context);
  if (checks.some(({ status }) => status === "FAIL"))
    return { checks, anchored: context.issuers.length > 0, decision: "REJECTED" };
  const anchored = checks.some(({ id, status }) => id === "trust" && status === "PASS");
  return { checks, anchored, decision: anchored ? "ACCEPTED" : "UNANCHORED" };
}

/** Stops at the first check that fails, as Bernstein does. */
function runChecks(context: CardContext): FullCheck[] {
  let stopped = false;
  return (Object.keys(CHECKERS) as CapabilityCheck[]).map((id) => {
    const outcome = stopped ? notChecked("An earlier check failed") : CHECKERS[id](context);
    const findings = outcome.findings.map((finding) => ({ ...finding, nodes: [id], input: context.input }));
    stopped ||= findings.some(isFailure);
    return checkOf(id, CAPABILITY_CHECKS[id].layer, { ...outcome, findings });
  });
}

function finding(code: CapabilityCode, message: string, ...path: JsonPath): Finding {
  const { severity } = CAPABILITY_CODES[code];
  return { code, severity, message, nodes: [], edges: [], path: pointerTo(path) };
}

function checkIssuer({ card: { issuer }, expectedIssuer }: CardContext): Outcome {
  if (expectedIssuer === undefined)
    return notChecked("Name the issuer that you expect, to rule out another's card");
  const message = `The card is from ${quote(issuer)}, and you expect ${quote(expectedIssuer)}.`;
  return {
    findings: issuer === expectedIssuer ? [] : [finding("issuer_mismatch", message, "card", "issuer")],
    summary: `The card names ${quote(issuer)}`,
  };
}

function checkSignature(context: CardContext): Outcome {
  const outcome = checkCardSignature(context);
  if ("fault" in outcome)
    return {
      findings: [finding("signature", `The signature ${outcome.fault}.`, "signature")],
      summary: `It ${outcome.fault}`,
    };
  const findings = unsignedPaths(context).map((path) =>
    finding("unsigned_members", `Nothing signs ${quote(path.join("."))}.`, ...path),
  );
  if (outcome.generation === "early") {
    const message = "The signature verifies only with numbers spelled as early builds did.";
    findings.push(finding("early_numbers", message, "signature"));
  }
  return { findings, summary: "It verifies under the key in the card" };
}

function dateOf(seconds: number): string {
  const date = new Date(seconds * 1000);
  return Number.isNaN(date.getTime()) ? `${seconds} s after 1970` : date.toISOString().replace(".000", "");
}

function checkExpiry({ card: { created_at, expires_at }, asOf }: CardContext): Outcome {
  const findings =
    expires_at > 0 ? [] : [finding("no_expiry", "The card sets no expiry.", "card", "expires_at")];
  const period = `from ${dateOf(created_at)}${expires_at > 0 ? ` to ${dateOf(expires_at)}` : " on"}`;
  if (asOf === undefined)
    return {
      ...notChecked(`It runs ${period}. A reference time would show whether it was in force`),
      findings,
    };
  const now = Number(millisecondsOf(asOf)) / 1000;
  if (created_at > now) {
    const message = `The card was issued at ${dateOf(created_at)}, after ${asOf}.`;
    findings.push(finding("not_yet_issued", message, "card", "created_at"));
  }
  const expiry = `The card expired at ${dateOf(expires_at)}, before ${asOf}.`;
  if (expires_at > 0 && now > expires_at)
    findings.push(
      finding("signature", `${expiry} Bernstein reports that under this code.`, "card", "expires_at"),
      finding("expired", expiry, "card", "expires_at"),
    );
  return { findings, summary: `It runs ${period}`, short: created_at > now ? "INCONCLUSIVE" : undefined };
}

function checkTrust({ card: { issuer }, fingerprint, issuers, expectedIssuer }: CardContext): Outcome {
  const sameKey = issuers.filter((pin) => pin.fingerprint === fingerprint);
  // The keys of other issuers say nothing of this card, unless the reviewer expects its issuer.
  const bearsOnCard = ({ key }: Pin): boolean => key.for === issuer || expectedIssuer !== undefined;
  if (sameKey.length === 0 && !issuers.some(bearsOnCard))
    return notChecked("The issuer's key, from your own records, would show who made the card");
  const pin =
    sameKey.find(({ key }) => key.for === issuer) ?? sameKey.find(({ key }) => key.for === undefined);
  if (!pin) {
    const names = listOf(sameKey.map(({ key }) => quote(key.for ?? "")));
    const message = `The key ${fingerprint} is ${names ? `trusted for ${names}, and not` : "not trusted"} for ${quote(issuer)}.`;
    return {
      findings: [finding("untrusted_issuer", message, "card", "public_key_pem")],
      summary: "The key is not trusted for this issuer",
    };
  }
  const unusable =
    pin.key.for === undefined ? "your trust file does not say which issuer it is for" : pin.unusable;
  const name = quote(keyName(pin.key));
  return unusable
    ? notChecked(`The key ${name} cannot be used: ${unusable}`)
    : { findings: [], summary: `The key ${name} is trusted for ${quote(issuer)}` };
}

export interface Term {
  member: string;
  label: string;
  stated: string;
  required: string | undefined;
  met: boolean;
}

export function termsOf({ card: { policies }, policy }: CardContext): Term[] {
  const level = (member: "redaction_tier" | "sandbox_profile", ranks: readonly string[]): Term => {
    const [stated, least] = [policies[member], policy[`min_${member}`]];
    return {
      member,
      label: member.replace("_", " "),
      stated: quote(stated),
      required: least && `at least ${quote(least)}`,
      met: least === undefined || ranks.indexOf(stated) >= ranks.indexOf(least),
    };
  };
  const ceiling = policy.max_cost_cap_usd;
  return [
    {
      member: "cost_cap_usd",
      label: "cost cap",
      stated: `${policies.cost_cap_usd} USD`,
      required: ceiling === undefined ? undefined : `at most ${ceiling} USD`,
      met: ceiling === undefined || policies.cost_cap_usd <= ceiling,
    },
    level("redaction_tier", REDACTION_TIERS),
    level("sandbox_profile", SANDBOX_PROFILES),
  ];
}

function shortfall({ member, label, stated, required }: Term): Finding {
  const message = `The card's ${label} is ${stated}, and you require ${required}.`;
  return finding("policy", message, "card", "policies", member);
}

function checkPolicy(context: CardContext): Outcome {
  const terms = termsOf(context).filter(({ required }) => required);
  if (terms.length === 0)
    return notChecked("Your cost ceiling and least levels would show whether the card meets them");
  return {
    findings: terms.filter(({ met }) => !met).map(shortfall),
    summary: `Compared: ${listOf(terms.map(({ label }) => label))}`,
  };
}
