// Makes the signed files that core/anchors/ verifies.
import { base64url, type CryptoKey, FlattenedSign } from "jose";
import type * as v from "valibot";
import {
  CONFIRMATION_FORMAT,
  CONFIRMATION_TYP,
  type Confirmation,
  type confirmationSchema,
  type NamedRecord,
} from "../core/anchors/confirmation.ts";
import type { KeyEntry } from "../core/anchors/keys.ts";
import type { Jws } from "../core/anchors/signatures.ts";

export interface PrivateKey {
  alg: "EdDSA" | "ES256";
  kid: string;
  secret: CryptoKey | Uint8Array;
}

export function unsigned(content: Uint8Array | string): Jws {
  return { payload: base64url.encode(content), signatures: [] };
}

export async function withSignature(
  { payload, signatures }: Jws,
  { alg, kid, secret }: PrivateKey,
  typ: string,
  role: KeyEntry["role"],
): Promise<Jws> {
  const { protected: header = "", signature } = await new FlattenedSign(base64url.decode(payload))
    .setProtectedHeader({ alg, typ, kid, role })
    .sign(secret);
  return { payload, signatures: [...signatures, { protected: header, signature }] };
}

type Written = v.InferOutput<typeof confirmationSchema>;

export function signConfirmation(confirmation: Confirmation, key: PrivateKey): Promise<Jws> {
  const { party, caseId, root, confirmed, disowned, omitted, later } = confirmation;
  const written = (list: readonly NamedRecord[]): Written["omitted"] =>
    list.map(({ eventId, eventType }) => ({ event_id: eventId, event_type: eventType }));
  const content: Written = {
    format: CONFIRMATION_FORMAT,
    party,
    case_id: caseId,
    case_merkle_root: root,
    confirmed,
    disowned,
    omitted: written(omitted),
    later: later.length > 0 ? written(later) : undefined,
  };
  return withSignature(unsigned(JSON.stringify(content)), key, CONFIRMATION_TYP, "party");
}
