// The Agent Action Capsule, and the Producer Envelope that signs its id.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Cbor } from "../../../../crypto/cbor.ts";
import { EDDSA, HEADER, readSign1, verifiesSign1 } from "../../../../crypto/cose.ts";
import { ed25519Jwk } from "../../../../crypto/pem.ts";
import type { JsonNode } from "../../../../json/node.ts";
import { bytesIn, digestIn, type Hashed, jcsHash } from "./hashing.ts";

const ENVELOPE_TYPE = "application/agent-action-capsule-id";
const ENVELOPE_BYTES = 4096;
const OUTSIDE_THE_ID: readonly string[] = ["capsule_id", "signature", "key_id"];

function isOlder(capsule: JsonNode): boolean {
  return capsule.get("canonicalization_id")?.is("jcs-n") ?? true;
}

/** The members that are hashed to give a capsule's id. Undefined if the capsule uses a rule that we do not know. */
export function identifiedPart(capsule: JsonNode): unknown {
  const older = isOlder(capsule);
  if (capsule.type !== "object" || !(older || capsule.get("canonicalization_id")?.is("jcs")))
    return undefined;
  const members = capsule
    .entries()
    .filter(([name]) => !OUTSIDE_THE_ID.includes(name) && !(older && name === "chain"));
  const value = Object.fromEntries(members.map(([name, member]) => [name, member.toPlain()]));
  return older ? withoutEmptyMembers(value) : value;
}

export function capsuleId(capsule: JsonNode): Hashed | undefined {
  return jcsHash(identifiedPart(capsule));
}

function withoutEmptyMembers(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmptyMembers);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([name, member]) => [name, withoutEmptyMembers(member)] as const)
      .filter(
        ([, member]) => member !== null && (typeof member !== "object" || Object.keys(member).length > 0),
      ),
  );
}

/** Undefined if the envelope is a valid signature on `id`. Otherwise, what is wrong. */
export function envelopeFault(capsule: JsonNode, id: string): string | undefined {
  const key = digestIn(capsule.get("key_id"));
  if (!key) return "The capsule's key is not 64 lower-case hex digits.";
  const bytes = bytesIn(capsule.get("signature"), ENVELOPE_BYTES);
  const envelope = bytes && readSign1(bytes);
  if (!envelope) return "The capsule's signature is not a well-formed COSE envelope.";
  const { protectedHeader: header, unprotectedHeader, payload } = envelope;
  const holds = (value: Cbor | undefined, hex: string): boolean =>
    value instanceof Uint8Array && bytesToHex(value) === hex;
  const isPrescribed =
    header.size === 3 &&
    header.get(HEADER.algorithm) === EDDSA &&
    header.get(HEADER.contentType) === ENVELOPE_TYPE;
  if (!isPrescribed || unprotectedHeader.size > 0)
    return "The envelope's headers are not those of a Producer Envelope.";
  if (!holds(header.get(HEADER.keyId), key)) return "The envelope names another key than the capsule does.";
  if (!holds(payload, id)) return "The envelope signs another capsule.";
  return verifiesSign1(envelope, hexToBytes(id), ed25519Jwk(hexToBytes(key)))
    ? undefined
    : "The signature does not verify under the key that the capsule names.";
}
