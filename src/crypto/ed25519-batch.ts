// Verifies many Ed25519 signatures quickly. WebCrypto is some twenty times as fast as noble, but browsers
// disagree on edge cases. So WebCrypto sees only ordinary signatures, and only its "valid" is accepted.
// Everything else goes to the strict verifier, which makes the result the same in every browser.
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Runner } from "../base/job.ts";
import { verifiesEd25519 } from "./ed25519.ts";

export interface SignedBytes {
  key: Uint8Array<ArrayBuffer>;
  signature: Uint8Array<ArrayBuffer>;
  data: Uint8Array<ArrayBuffer>;
}

const BATCH_SIZE = 64;

type PlatformKey = Awaited<ReturnType<typeof crypto.subtle.importKey>>;

export type Verifier = (signature: SignedBytes["signature"], data: SignedBytes["data"]) => Promise<boolean>;

export function ed25519Verifier(key: SignedBytes["key"]): Verifier {
  const importing = platformKey(key);
  return async (signature, data) => {
    const imported = isOrdinary(signature) && (await importing);
    const accepted =
      imported && (await crypto.subtle.verify("Ed25519", imported, signature, data).catch(() => false));
    return accepted || verifiesEd25519(signature, data, key);
  };
}

/** An item without signed bytes counts as not verified. */
export async function verifyAllEd25519<T>(
  items: readonly T[],
  signedBytesOf: (item: T) => SignedBytes | undefined,
  runner: Runner,
): Promise<boolean[]> {
  const verifiers = new Map<string, Verifier>();
  const verify = async (signed: SignedBytes | undefined): Promise<boolean> => {
    if (!signed) return false;
    const name = bytesToHex(signed.key);
    const verifier = verifiers.get(name) ?? ed25519Verifier(signed.key);
    verifiers.set(name, verifier);
    return await verifier(signed.signature, signed.data);
  };
  const holds: boolean[] = [];
  for (let done = 0; done < items.length; done += BATCH_SIZE) {
    await runner.pause({ stage: "Checking signatures", done, total: items.length });
    holds.push(
      ...(await Promise.all(
        items
          .slice(done, done + BATCH_SIZE)
          .map(signedBytesOf)
          .map(verify),
      )),
    );
  }
  return holds;
}

/** Undefined for a key that the strict verifier refuses, and where the platform has no Ed25519. */
async function platformKey(key: Uint8Array<ArrayBuffer>): Promise<PlatformKey | undefined> {
  try {
    if (ed25519.Point.fromBytes(key, false).isSmallOrder()) return undefined;
    return await crypto.subtle.importKey("raw", key, "Ed25519", false, ["verify"]);
  } catch {
    return undefined;
  }
}

/**
 * True if no verifier could disagree: R and S are in range, and R is not one of the two points with x = 0.
 */
function isOrdinary(signature: Uint8Array): boolean {
  const { Fp, Fn } = ed25519.Point;
  const y = BigInt.asUintN(255, bytesToNumberLE(signature.subarray(0, 32)));
  return (
    signature.length === 64 &&
    y > 1n &&
    y < Fp.ORDER - 1n &&
    bytesToNumberLE(signature.subarray(32)) < Fn.ORDER
  );
}
