// Files in a folder or archive that are passed over by their names, before a byte of them is read.
import { isSigningIdentity, type Place } from "../evidence/receipts/read/layout.ts";
import { isSystemLitter } from "./sniff.ts";

export interface Unread {
  reason: string;
  /** It may be a secret, so the archive that holds it must not go into a saved review. */
  secret: boolean;
}

export function whyUnread(name: string, place: Place | undefined): Unread | undefined {
  if (isSystemLitter(name)) return { reason: "It is a system file.", secret: false };
  if (isSigningIdentity(name))
    return { reason: "It belongs to the signer's own key pair, and was not read.", secret: true };
  if (place && !place.part)
    return { reason: "It is no part of the message receipts, and was not read.", secret: true };
  return undefined;
}
