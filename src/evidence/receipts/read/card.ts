// A Bernstein capability card, which is not an A2A Agent Card, and its signature.

import { base64url } from "jose";
import * as v from "valibot";
import { compareCodePoints, toUtf8 } from "../../../base/text.ts";
import { ed25519Bytes, verifiesEd25519 } from "../../../crypto/ed25519.ts";
import { fromBase64Url } from "../../../crypto/jwk.ts";
import { jwkOfPem } from "../../../crypto/pem.ts";
import { pythonFloat } from "../../../json/canonical.ts";
import { jcs } from "../../../json/jcs.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { tryJson } from "../../../json/read.ts";
import { validate } from "../../../json/schema.ts";
import { fingerprintOfKey } from "./naming.ts";
import { exactSignature, textAt } from "./receipt.ts";

const filled = v.pipe(v.string(), v.nonEmpty("is empty"));
const finite = v.pipe(v.number(), v.finite("should be a finite number"));

const policiesSchema = v.object({
  cost_cap_usd: v.pipe(finite, v.minValue(0, "should not be negative")),
  redaction_tier: filled,
  sandbox_profile: filled,
});

/** Parsing with this schema drops every member that is not signed. */
const bodySchema = v.object({
  schema_version: filled,
  issuer: filled,
  name: filled,
  description: v.optional(v.string(), ""),
  advertised_tools: v.array(v.string()),
  public_key_pem: filled,
  kid: filled,
  created_at: finite,
  expires_at: finite,
  policies: policiesSchema,
});

const cardSchema = v.object({ card: bodySchema, signature: filled, alg: v.optional(v.string(), "EdDSA") });

export interface CapabilityCard extends v.InferOutput<typeof cardSchema> {
  node: JsonNode;
  key: Uint8Array | undefined;
  fingerprint: string | undefined;
}

export function isCapabilityCard(document: JsonNode): boolean {
  const body = document.get("card");
  return ["public_key_pem", "advertised_tools", "policies"].some((name) => body?.member(name));
}

export function readCapabilityCard(node: JsonNode): CapabilityCard {
  const parsed = validate(cardSchema, node, "capability card");
  const key = ed25519Bytes(jwkOfPem(parsed.card.public_key_pem));
  return { ...parsed, node, key, fingerprint: key && fingerprintOfKey(key) };
}

export function isSignedPath([top, member, policy]: JsonPath): boolean {
  if (top !== "card") return false;
  if (member === "policies" && policy !== undefined) return Object.hasOwn(policiesSchema.entries, policy);
  return member === undefined || Object.hasOwn(bodySchema.entries, member);
}

export function unsignedPaths({ node }: CapabilityCard): JsonPath[] {
  const below = (holder: JsonNode | undefined, ...path: string[]): JsonPath[] =>
    (holder?.names() ?? []).map((name) => [...path, name]);
  return [
    ...below(node).filter(([name]) => !Object.hasOwn(cardSchema.entries, name as string)),
    ...below(node.get("card"), "card"),
    ...below(node.get("card")?.get("policies"), "card", "policies"),
  ].filter((path) => !isSignedPath(path));
}

/** Early builds sign `10.0` where later ones sign `10`, and nothing in a card tells which made it. */
const NUMBER_SPELLINGS = { later: String, early: pythonFloat } as const;

export type Generation = keyof typeof NUMBER_SPELLINGS;

export function signedBody({ card }: CapabilityCard, generation: Generation): string {
  return jcs(card, compareCodePoints, NUMBER_SPELLINGS[generation]);
}

/**
 * Says whether the signature verifies with the early or the later spelling of numbers, or why it does with
 * neither.
 */
export function checkCardSignature(card: CapabilityCard): { generation: Generation } | { fault: string } {
  const [header = "", middle, spelled = "", extra] = card.signature.split(".");
  const signature = exactSignature(spelled);
  const headerBytes = fromBase64Url(header);
  const stated = headerBytes && tryJson(headerBytes);
  const { key } = card;
  if (middle !== "" || extra !== undefined || !signature || !stated)
    return { fault: "is not a detached JWS" };
  if (card.alg !== "EdDSA" || textAt(stated, "alg") !== "EdDSA") return { fault: "does not use EdDSA" };
  if (textAt(stated, "typ") !== "a2a-capability+jws")
    return { fault: "was made for another type of document" };
  if (!key) return { fault: "cannot be checked, because the card's key is not an Ed25519 key" };
  const generation = (["later", "early"] as const).find((candidate) =>
    verifiesEd25519(signature, toUtf8(`${header}.${base64url.encode(signedBody(card, candidate))}`), key),
  );
  return generation ? { generation } : { fault: "does not verify" };
}
