// Who made a call: the reviewer's mapping, else a token's issuer and subject, else a digest.

import type { Call } from "../../../a2a/model.ts";
import { text } from "../../../a2a/objects.ts";
import { fromBase64Url } from "../../../crypto/jwk.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import { tryJson } from "../../../json/read.ts";
import type { AuditSettings } from "../../../trust/audit-settings.ts";

export interface Caller {
  id: string;
  label: string;
  /** Two digests may be one caller with a renewed token, so only named callers are surely distinct. */
  named: boolean;
  /** Every way that the reviewer may refer to it. */
  aliases: string[];
  /** Those aliases that name this one credential, and not whoever holds it. */
  credentialAliases: string[];
  subject?: string;
  /** The party that acts for the subject, in an exchanged token. */
  actor?: string;
  /** Milliseconds since 1970. */
  issued?: number;
  expires?: number;
}

export function callerFinder({ caller_groups = [] }: AuditSettings): (call: Call) => Caller | undefined {
  const known = new Map<string, Caller>();
  return ({ credentials: [credential] }: Call): Caller | undefined => {
    if (credential === undefined) return undefined;
    if (!known.has(credential)) known.set(credential, grouped(callerBehind(credential), caller_groups));
    return known.get(credential);
  };
}

function grouped(caller: Caller, groups: NonNullable<AuditSettings["caller_groups"]>): Caller {
  const name = groups.find(({ members }) => members.some((member) => caller.aliases.includes(member)))?.name;
  if (name === undefined) return caller;
  return { ...caller, id: `group ${name}`, label: name, named: true, aliases: [...caller.aliases, name] };
}

/** A JWT is decoded, and not verified. */
function callerBehind(credential: string): Caller {
  const digest = sha256Hex(credential);
  const label = `credential ${digest.slice(0, 12)}`;
  const aliases = [digest, digest.slice(0, 12), label];
  const pieces = credential.split(".");
  const claims = pieces.length === 3 ? tryJson(fromBase64Url(pieces[1]) ?? "") : undefined;
  const [issued, expires] = ["iat", "exp"].map((claim) => {
    const seconds = claims?.get(claim)?.toPlain();
    return typeof seconds === "number" ? seconds * 1000 : undefined;
  });
  const token = { credentialAliases: aliases, issued, expires };
  const subject = text(claims, "sub");
  if (subject === undefined) return { id: digest, label, named: false, aliases, ...token };
  const issuer = text(claims, "iss") ?? "";
  const actor = text(claims?.get("act"), "sub");
  return {
    id: JSON.stringify([issuer, subject]),
    label: subject,
    named: true,
    aliases: [...aliases, subject, `${issuer} ${subject}`],
    subject,
    actor,
    ...token,
  };
}
