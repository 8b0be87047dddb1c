// A confirmation is what one party signs after comparing one sealed case with its own records. It anchors nothing.
import * as v from "valibot";
import { comparableText, quote } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import { requireFormat, validate } from "../../json/schema.ts";
import type { TrustedKey } from "./keys.ts";
import { type Jws, type KeyTrust, type Purpose, readJws, signedContent, signerOf } from "./signatures.ts";

export const CONFIRMATION_FORMAT = "caseverify-confirmation/1";
export const CONFIRMATION_TYP = "caseverify-confirmation+jws";
const PURPOSE: Purpose = { typ: CONFIRMATION_TYP, roles: ["party"] };

export interface NamedRecord {
  eventId: string;
  eventType: string;
}

/** What a party's records say of a sealed case. */
export interface Statement {
  /** The hashes of the sealed events that its records bear out, with their exchanges. */
  confirmed: string[];
  /** The hashes of those that are in its name and not in its records, or that differ from its records. */
  disowned: string[];
  /** In its records of the case, and not sealed. */
  omitted: NamedRecord[];
  /** Likewise, but dated after every sealed event. Also a sealed task that has since ended. */
  later: NamedRecord[];
}

export interface Confirmation extends Statement {
  party: string;
  caseId: string;
  root: string;
}

export interface SignedConfirmation {
  jws: Jws;
  /** Anybody's word, until `signerOfConfirmation` finds a key. */
  confirmation: Confirmation;
}

const digest = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "should be 64 lower-case hex digits"));
const records = v.array(v.strictObject({ event_id: v.string(), event_type: v.string() }));

/** Strict, because a member that was passed over might be a dissent. */
export const confirmationSchema = v.strictObject({
  format: v.literal(CONFIRMATION_FORMAT),
  party: v.pipe(v.string(), v.nonEmpty("should not be empty")),
  case_id: v.string(),
  case_merkle_root: digest,
  confirmed: v.array(digest),
  disowned: v.array(digest),
  omitted: records,
  later: v.optional(records),
});

export function isConfirmation(document: JsonNode): boolean {
  return signedContent(document)?.get("format")?.string?.startsWith("caseverify-confirmation/") ?? false;
}

export function readConfirmation(document: JsonNode): SignedConfirmation {
  const { jws, content } = readJws(document, "confirmation");
  requireFormat(content, CONFIRMATION_FORMAT);
  const stated = validate(confirmationSchema, content, "confirmation");
  const read = (list: v.InferOutput<typeof records> = []): NamedRecord[] =>
    list.map(({ event_id, event_type }) => ({ eventId: event_id, eventType: event_type }));
  const { party, case_id: caseId, case_merkle_root: root, confirmed, disowned, omitted, later } = stated;
  return {
    jws,
    confirmation: { party, caseId, root, confirmed, disowned, omitted: read(omitted), later: read(later) },
  };
}

/** The trusted key of its own party that signed it, or why there is none. Its case and root are not looked at. */
export async function signerOfConfirmation(
  { jws, confirmation: { party } }: SignedConfirmation,
  { keys, ...times }: KeyTrust,
): Promise<TrustedKey | string> {
  const isOwn = (key: TrustedKey): boolean => comparableText(key.for ?? "") === comparableText(party);
  // One key may be listed for several names, and the first entry that verifies is the one returned.
  const trust = { keys: keys.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))), ...times };
  let cause = "nobody signed it";
  for (const signature of jws.signatures) {
    const signer = await signerOf(signature, jws, PURPOSE, trust);
    if (typeof signer === "object" && isOwn(signer)) return signer;
    cause =
      typeof signer === "string"
        ? signer
        : `it speaks for ${quote(party)}, and was signed with the key of ${quote(signer.for ?? "")}`;
  }
  return cause;
}

export interface JudgedConfirmation extends Confirmation {
  source: string;
  /** Why no trusted key of its party verifies it. Undefined when one does. */
  shortfall: string | undefined;
  /** One would, but for the dates of that key. */
  isKeyOutOfDate: boolean;
}

export async function judgeConfirmation(
  signed: SignedConfirmation,
  source: string,
  trust: KeyTrust,
): Promise<JudgedConfirmation> {
  const signer = await signerOfConfirmation(signed, trust);
  const shortfall = typeof signer === "string" ? signer : undefined;
  const undated = (): TrustedKey[] =>
    trust.keys.map((key) => ({ ...key, not_before: undefined, not_after: undefined }));
  const isKeyOutOfDate =
    shortfall !== undefined &&
    typeof (await signerOfConfirmation(signed, { ...trust, keys: undated() })) === "object";
  const { confirmation } = signed;
  return { ...confirmation, party: comparableText(confirmation.party), source, shortfall, isKeyOutOfDate };
}

export function hasDissent({ disowned, omitted, later }: Statement): boolean {
  return disowned.length + omitted.length + later.length > 0;
}
