import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { createSHA256 } from "hash-wasm";

type Hasher = (bytes: Uint8Array) => string;

export function referenceSha256(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

let hasher: Hasher = referenceSha256;
let acceleration: Promise<void> | undefined;

/** SHA-256 as 64 lower-case hex digits. Every commitment goes through here. */
export function sha256Hex(bytes: Uint8Array): string {
  return hasher(bytes);
}

/** Switches to WebAssembly. Where a browser policy blocks that, the reference stays in place. */
export function accelerateHashing(): Promise<void> {
  acceleration ??= createSHA256().then(
    (wasm) => {
      hasher = (bytes: Uint8Array): string => wasm.init().update(bytes).digest();
    },
    () => undefined,
  );
  return acceleration;
}

/** For whole files, where WebCrypto is fastest and leaves this thread free. */
export async function sha256OfFile(bytes: Uint8Array): Promise<string> {
  const subtle = globalThis.crypto?.subtle;
  if (!subtle || !(bytes.buffer instanceof ArrayBuffer)) return sha256Hex(bytes);
  return bytesToHex(new Uint8Array(await subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)));
}
