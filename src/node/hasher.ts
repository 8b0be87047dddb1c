import { hash } from "node:crypto";

/** Node's own SHA-256. Pass it as the `hasher` option to verify and seal large files sooner. */
export function nodeHasher(bytes: Uint8Array): string {
  return hash("sha256", bytes);
}
