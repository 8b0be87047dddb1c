// Agent Card signatures, checked offline. A key counts only if the reviewer supplied it.

import { base64url } from "jose";
import type { AgentCard } from "../../../../a2a/card.ts";
import { text } from "../../../../a2a/objects.ts";
import { quote } from "../../../../base/text.ts";
import { keyName, type TrustedKey } from "../../../../core/anchors/keys.ts";
import type { KeyTrust } from "../../../../core/anchors/signatures.ts";
import { fromBase64Url, type PublicJwk } from "../../../../crypto/jwk.ts";
import { isKnownAlgorithm, keyFits, verifies } from "../../../../crypto/jws.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { JsonPath } from "../../../../json/pointer.ts";
import { tryJson } from "../../../../json/read.ts";
import { capturedKeys } from "../../../../trust/key-sets.ts";
import { listedKeys } from "../../../../trust/listed-keys.ts";
import { type Form, type Payload, payloadsOf } from "./payload-forms.ts";

const MOST_SIGNATURES = 16;

export type CardVerdict = "valid" | "valid-partial" | "invalid" | "no-key" | "unsupported" | "unsigned";

interface SignatureOutcome {
  verdict: Exclude<CardVerdict, "unsigned">;
  /** Completes "The signature …". */
  detail: string;
  kid?: string;
  alg?: string;
  /** Shown as text, and never fetched. */
  jku?: string;
  forms: Form[];
  uncovered: JsonPath[];
  key?: TrustedKey;
  /** It names a key that the reviewer has not supplied at all. */
  unknownKey?: boolean;
}

export interface CardOutcome {
  verdict: CardVerdict;
  signatures: SignatureOutcome[];
  /** The signature that the verdict rests on. */
  best: SignatureOutcome | undefined;
  /** The reviewer has keys for this very provider. */
  pinned: boolean;
}

/**
 * The verdicts from best to worst. One good signature is enough, so a card gets the best verdict among its
 * signatures.
 */
const VERDICT_ORDER: readonly CardVerdict[] = ["valid", "valid-partial", "invalid", "no-key", "unsupported"];

export async function judgeCard(
  card: AgentCard,
  trust: KeyTrust,
  captured: readonly PublicJwk[] = [],
): Promise<CardOutcome> {
  const forCards = trust.keys.filter(({ role }) => role === "agent-card");
  const speaksForIt = (key: TrustedKey): boolean =>
    [card.name, ...card.provider].some((name) => name.toLowerCase() === key.for?.toLowerCase());
  const pinned = forCards.some(speaksForIt);
  // If the reviewer has keys for this card's provider, only those count. A key for another provider never counts.
  const keys = forCards.filter((key) => (pinned ? speaksForIt(key) : key.for === undefined));
  const entries = (card.node.get("signatures")?.items() ?? []).slice(0, MOST_SIGNATURES);
  const payloads = entries.length > 0 ? payloadsOf(card.node) : [];
  const signatures = await Promise.all(
    entries.map((entry) => judgeSignature(entry, payloads, { keys, asOf: trust.asOf }, captured)),
  );
  const [best] = VERDICT_ORDER.flatMap((verdict) =>
    signatures.filter((signature) => signature.verdict === verdict),
  );
  return { verdict: best?.verdict ?? "unsigned", signatures, best, pinned };
}

async function judgeSignature(
  entry: JsonNode,
  payloads: readonly Payload[],
  trust: KeyTrust,
  captured: readonly PublicJwk[],
): Promise<SignatureOutcome> {
  const encoded = text(entry, "protected");
  const header = tryJson(fromBase64Url(encoded) ?? "");
  const [alg, kid, jku] = ["alg", "kid", "jku"].map((name) => text(header, name));
  const outcome = (verdict: SignatureOutcome["verdict"], detail: string): SignatureOutcome => ({
    verdict,
    detail,
    alg,
    kid,
    jku,
    forms: [],
    uncovered: [],
  });
  if (!header || alg === undefined) return outcome("unsupported", "has no readable header with an algorithm");
  if (!isKnownAlgorithm(alg))
    return outcome(
      "unsupported",
      `uses the algorithm ${quote(alg)}, which ${/^(none|HS)/.test(alg) ? "proves no origin" : "is not supported"}`,
    );
  if (kid === undefined) return outcome("unsupported", "names no key");
  if (header.member("crit") || header.member("b64")?.toPlain() === false)
    return outcome("unsupported", "needs a JWS extension (crit or b64)");
  const signature = fromBase64Url(text(entry, "signature")) ?? new Uint8Array();
  const matching = async (jwk: PublicJwk): Promise<Payload[]> => {
    const signingInputs = payloads.map((payload) => `${encoded}.${base64url.encode(payload.text)}`);
    const results = await Promise.all(signingInputs.map((input) => verifies(jwk, alg, input, signature)));
    return payloads.filter((_, index) => results[index]);
  };
  const named = listedKeys(trust, ({ jwk }) => jwk.kid === kid);
  const usable = named.filter(({ unusable }) => !unusable);
  for (const { key } of usable) {
    const matches = await matching(key.jwk);
    const uncovered = matches[0]?.uncovered();
    if (!uncovered) continue;
    const detail = `verifies with the key ${quote(keyName(key))} in the ${matches[0]?.form} form${header.get("typ")?.is("JOSE") ? "" : ", though its header lacks typ JOSE"}`;
    return {
      ...outcome(uncovered.length > 0 ? "valid-partial" : "valid", detail),
      forms: matches.map(({ form }) => form),
      uncovered,
      key,
    };
  }
  if (usable.length > 0) {
    const misfit = usable.some(({ key }) => keyFits(key.jwk, alg))
      ? " in any known payload form"
      : `, which is not a key for ${alg}`;
    return outcome("invalid", `does not verify with the key ${quote(kid)}${misfit}`);
  }
  const naming = `names the key ${quote(kid)}, which`;
  if (named[0]) return outcome("no-key", `${naming} cannot be used: ${named[0].unusable}`);
  const own = [...captured.filter((jwk) => jwk.kid === kid).slice(0, 4), ...capturedKeys([header])];
  const selfConsistent = (await Promise.all(own.map(matching))).flat().length > 0;
  const aside = selfConsistent
    ? ". It verifies with a key from the evidence itself, which does not show who signed"
    : "";
  const detail = `${naming} you have not supplied for this provider${aside}`;
  return { ...outcome("no-key", detail), unknownKey: true };
}

/** An attacker who can change one of these redirects calls or credentials. */
export function isSensitive(path: JsonPath): boolean {
  return path.some((step) =>
    /^(url|preferred_?transport|(supported|additional)_?interfaces|security.*)$/i.test(String(step)),
  );
}
