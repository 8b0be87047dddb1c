import { InputError } from "../../base/input-error.ts";
import { count, quote } from "../../base/text.ts";

/** Who a root came from. The sender of the evidence cannot anchor it. */
export type Origin = "own-records" | "custodian" | "signed" | "sender";

/** What a manifest, a spreadsheet row or the reviewer says about one case. */
export interface RootRecord {
  root: string;
  caseId?: string;
  profileId?: string;
  profileSha256?: string;
  /** Envelope hashes by event id. */
  envelopeHashes?: ReadonlyMap<string, string>;
  /** The roots of the case's earlier editions. */
  extends?: readonly string[];
  /** True for a root from a trust file. Such a file serves many reviews, so it may list unrelated cases. */
  standing?: boolean;
  /** The other cells of its row in a list of roots, each after its heading. No decision reads them. */
  columns?: readonly (readonly [heading: string, value: string])[];
  /** The file, row or field that the root was read from. */
  source: string;
}

/** A root together with who it came from. */
export interface GivenRoot extends RootRecord {
  origin: Origin;
}

/** A root from any other origin, such as the sender of the evidence, is compared and proves nothing. */
const TRUSTED_ORIGINS: readonly Origin[] = ["own-records", "custodian", "signed"];

/** Exists only for the compiler: no object literal, and no spread copy, has a private member. */
declare class OriginChecked {
  private readonly originChecked: true;
}

/** A root that can make a case SUPPORTED. Only `trustedRoot` makes one. */
export type TrustedRoot = Readonly<GivenRoot> & OriginChecked;

export function trustedRoot(given: GivenRoot | undefined): TrustedRoot | undefined {
  return anchors(given) ? (given as TrustedRoot) : undefined;
}

/** Whether a root of this origin is trusted. A case with such a root is called "anchored". */
export function anchors(given: { origin: Origin } | undefined): boolean {
  return given !== undefined && TRUSTED_ORIGINS.includes(given.origin);
}

/** Reads a root as people copy it: capitals, spaces, line breaks, quotes and a `sha256:` prefix. */
export function parseRoot(text: string): string {
  const digits = text
    .replace(/[\s\p{Cf}]/gu, "")
    .replace(/^["'“‘]|["'”’]$/g, "")
    .replace(/^sha-?256[:=]/i, "");
  const stray = /[^0-9a-f]/iu.exec(digits);
  if (stray) {
    throw new InputError(
      `A root is 64 hex digits (0–9, a–f), but character ${stray.index + 1} is ${quote(stray[0])}.`,
    );
  }
  if (digits.length !== 64) {
    throw new InputError(`A root is 64 hex digits, but this one has ${count(digits.length, "digit")}.`);
  }
  return digits.toLowerCase();
}
