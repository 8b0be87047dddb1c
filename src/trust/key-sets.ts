// Keys as JSON: one JWK, a JWK Set, or the entries of a trust file.
import * as v from "valibot";
import { jwkSchema } from "../core/anchors/keys.ts";
import type { PublicJwk } from "../crypto/jwk.ts";
import type { JsonNode } from "../json/node.ts";
import { validate } from "../json/schema.ts";

function jwksIn(document: JsonNode): JsonNode[] {
  return (document.get("keys")?.items() ?? [document])
    .map((key) => key.get("jwk") ?? key)
    .filter((jwk) => jwk.get("kty"));
}

export function isKeySet(document: JsonNode): boolean {
  return jwksIn(document).length > 0;
}

export function holdsPrivateKey(document: JsonNode): boolean {
  return jwksIn(document).some((jwk) => jwk.get("d") ?? jwk.get("k"));
}

export function readKeySet(document: JsonNode): PublicJwk[] {
  return jwksIn(document).map((jwk) => validate(jwkSchema, jwk, "key"));
}

/** Keys that were captured along with the evidence. A malformed one is ignored. */
export function capturedKeys(keySets: readonly JsonNode[]): PublicJwk[] {
  return keySets
    .flatMap(jwksIn)
    .map((jwk) => v.safeParse(jwkSchema, jwk.toPlain()))
    .flatMap((parsed) => (parsed.success ? [parsed.output] : []));
}
