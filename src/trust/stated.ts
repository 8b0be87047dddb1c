import type { InputProblem, Origin } from "../report/report.ts";
import type { KeyFolder } from "../verify/open/content.ts";
import type { Item } from "../verify/open/open.ts";
import type { AuditSettings } from "./audit-settings.ts";
import type { Body } from "./body.ts";
import { type TrustedKey, trustedKey } from "./keys.ts";
import type { Profile } from "./profile/profile.ts";
import type { RootRecord } from "./root.ts";
import type { SignedManifest } from "./signed-manifest.ts";
import type { RowError } from "./spreadsheet.ts";
import { rootsOf, type TrustFile } from "./trust-file.ts";

export interface HmacKey {
  key: Uint8Array;
  source: string;
  /** Without it, the key is tried on every folder. */
  folder?: KeyFolder;
}

/** Trust as files state it, before anyone has said whether to believe it. */
export interface StatedTrust {
  /** A root has an origin of its own only when that is already known to be the sender. */
  roots: (RootRecord & { origin?: Origin })[];
  profiles: Profile[];
  keys: TrustedKey[];
  signedManifests: SignedManifest[];
  hmacKeys: HmacKey[];
  bodies: Body[];
  expectedIssuer?: string;
  expectedCardIssuer?: string;
  expectedAuthority?: string;
  witnessThreshold?: number;
  audit?: AuditSettings;
  chosenProfile?: string;
  caseId?: string;
  asOf?: string;
  /** Rows that could not be read. They are errors only once the material is used. */
  problems: (InputProblem & RowError)[];
}

export function materialOf(items: readonly Item[]): StatedTrust {
  return combined(
    items.map(({ record, content }): Partial<StatedTrust> => {
      if (content.kind === "profile") return { profiles: [content.profile] };
      if (content.kind === "signed-manifest") return { signedManifests: [content.manifest] };
      if (content.kind === "hmac-key")
        return { hmacKeys: [{ key: content.key, source: record.name, folder: content.folder }] };
      if (content.kind === "body") return { bodies: [content.body] };
      if (content.kind === "trust-file") return materialOfTrustFile(content.file, record.name);
      return content.kind === "roots"
        ? {
            roots: content.roots,
            problems: content.rowErrors.map((error) => ({ input: record.name, ...error })),
          }
        : {};
    }),
  );
}

export function materialOfTrustFile(file: TrustFile, name: string): Partial<StatedTrust> {
  const { keys = [], as_of, witness_threshold, audit } = file;
  return {
    roots: rootsOf(file, name),
    keys: keys.map((key) => trustedKey(key, name)),
    asOf: as_of,
    witnessThreshold: witness_threshold,
    audit,
  };
}

/** Lists add up, and the highest witness threshold holds. For any other setting the first word counts. */
export function combined(parts: readonly Partial<StatedTrust>[]): StatedTrust {
  const first = (
    setting: "chosenProfile" | "caseId" | "asOf" | `expected${"Issuer" | "CardIssuer" | "Authority"}`,
  ): string | undefined => parts.map((part) => part[setting]).find(Boolean);
  const thresholds = parts.flatMap(({ witnessThreshold }) => witnessThreshold ?? []);
  const audits = parts.flatMap(({ audit }) => audit ?? []);
  return {
    roots: parts.flatMap(({ roots = [] }) => roots),
    profiles: parts.flatMap(({ profiles = [] }) => profiles),
    keys: parts.flatMap(({ keys = [] }) => keys),
    signedManifests: parts.flatMap(({ signedManifests = [] }) => signedManifests),
    hmacKeys: parts.flatMap(({ hmacKeys = [] }) => hmacKeys),
    bodies: parts.flatMap(({ bodies = [] }) => bodies),
    expectedIssuer: first("expectedIssuer"),
    expectedCardIssuer: first("expectedCardIssuer"),
    expectedAuthority: first("expectedAuthority"),
    problems: parts.flatMap(({ problems = [] }) => problems),
    witnessThreshold: thresholds.length > 0 ? Math.max(...thresholds) : undefined,
    audit: audits.length > 0 ? Object.assign({}, ...audits.reverse()) : undefined,
    chosenProfile: first("chosenProfile"),
    caseId: first("caseId"),
    asOf: first("asOf"),
  };
}
