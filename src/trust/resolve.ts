// Gathers what the reviewer trusts: their own files, what they pasted, and what they adopted.

import { groupBy, unique } from "../base/collections.ts";
import { listOf, quote } from "../base/text.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { Origin, TrustRecord } from "../report/report.ts";
import { admitTrustFiles } from "../verify/admit-trust.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import type { OfferedMaterial } from "../verify/offers.ts";
import type { OpenedFile } from "../verify/open/open.ts";
import { recordsOf } from "../verify/trust-records.ts";
import type { AuditSettings } from "./audit-settings.ts";
import { keyName, type TrustedKey } from "./keys.ts";
import { BUILT_IN_PROFILES } from "./profile/built-in.ts";
import type { Profile } from "./profile/profile.ts";
import { findProfile, type TrustedProfiles as ProfileShelf } from "./profile/profile.ts";
import type { GivenRoot } from "./root.ts";
import type { SignedManifest } from "./signed-manifest.ts";
import { combined, materialOf, materialOfTrustFile, type StatedTrust } from "./stated.ts";
import { TRUST_FORMAT, type TrustFile } from "./trust-file.ts";

export interface TrustArrival {
  file: VerificationInputs["trust"][number];
  opened: OpenedFile;
}

/** A file or row that could not be read, and the case that it names, if that much can be told. */
export interface UnreadTrust {
  input: string;
  caseId?: string;
}

export interface Trust {
  roots: GivenRoot[];
  profiles: ProfileShelf;
  /** The reviewer chose a profile that cannot be had, so no case may be judged by another. */
  profileUnavailable: boolean;
  /** With any of these, a root may be lacking from the list. */
  unread: UnreadTrust[];
  caseId: string | undefined;
  asOf: string | undefined;
  keys: TrustedKey[];
  witnessThreshold: number | undefined;
  audit: AuditSettings;
  /** They are used, and never shown, saved or exported. */
  hmacKeys: StatedTrust["hmacKeys"];
  bodies: StatedTrust["bodies"];
  /** It holds for capability cards and for Task Evidence, unless they have a name of their own below. */
  expectedIssuer: string | undefined;
  expectedCardIssuer: string | undefined;
  expectedAuthority: string | undefined;
  thread: string | undefined;
  auditLarge: boolean;
  /** Signed manifests among the reviewer's own files. They are judged by their signatures like any other. */
  signedManifests: SignedManifest[];
  /** The reviewer's trust files and entries as one file, for editing, and the desk files that it stands for. */
  asFile: { file: TrustFile; fileIds: string[] };
  records: TrustRecord[];
}

export function resolveTrust(
  desk: VerificationInputs,
  arrivals: readonly TrustArrival[],
  offers: readonly OfferedMaterial[],
  diagnostics: Diagnostics,
): Trust {
  const errorsBefore = diagnostics.errors.length;
  admitTrustFiles(arrivals, diagnostics);
  const hints = new Map(arrivals.flatMap(({ opened }) => opened.unreadable).map((file) => [file.name, file]));
  const unreadFiles = diagnostics.errors
    .slice(errorsBefore)
    .map(({ input }) => ({ input, caseId: hints.get(input)?.caseId }));
  const parts = [
    from("own-records", {
      ...(desk.entered && materialOfTrustFile(desk.entered, "entered by the reviewer")),
      chosenProfile: desk.profile,
      caseId: desk.caseId,
    }),
    {
      asOf: desk.asOf,
      expectedIssuer: desk.expectedIssuer,
      expectedCardIssuer: desk.expectedCardIssuer,
      expectedAuthority: desk.expectedAuthority,
    },
    ...arrivals.map(({ file, opened }) => from(file.origin, materialOf(opened.items))),
    { roots: [...desk.pastedRoots] },
  ];
  for (const { offer, material } of offers) {
    const origin = desk.adopted[offer.id];
    if (origin) parts.push(from(origin, material));
    else
      diagnostics.note(
        offer.inputs[0] ?? "",
        "offered",
        `It came with the evidence, so it was not used. It gives ${offer.description}.`,
      );
  }
  const {
    roots,
    profiles: loaded,
    problems,
    chosenProfile,
    caseId,
    asOf,
    keys,
    signedManifests,
    witnessThreshold,
    audit = {},
    hmacKeys,
    bodies,
    expectedIssuer,
    expectedCardIssuer,
    expectedAuthority,
  } = combined(parts);
  for (const { input, message } of problems) diagnostics.error(input, message);
  const available = [...groupBy([...BUILT_IN_PROFILES, ...loaded], ({ digest }) => digest).values()].map(
    ([profile]) => profile,
  );
  const chosen =
    chosenProfile === undefined ? undefined : chooseProfile(chosenProfile, available, arrivals, diagnostics);
  const trust = {
    roots: roots as GivenRoot[],
    profiles: { available, chosen },
    profileUnavailable: chosenProfile !== undefined && !chosen,
    unread: [...unreadFiles, ...problems],
    caseId,
    asOf,
    keys: withOneRole(keys, diagnostics),
    witnessThreshold,
    audit,
    hmacKeys,
    bodies,
    expectedIssuer,
    expectedCardIssuer,
    expectedAuthority,
    thread: desk.thread,
    auditLarge: desk.auditLarge ?? false,
    signedManifests,
    asFile: asOneFile(desk.entered, arrivals),
  };
  return { ...trust, records: recordsOf(trust, loaded, arrivals) };
}

/** The sender's roots can be compared, and anchor nothing. Nothing else of theirs is of any use. */
function from(origin: Origin, material: Partial<StatedTrust>): Partial<StatedTrust> {
  const roots = material.roots?.map((root) => ({ ...root, origin: root.origin ?? origin }));
  return origin === "sender" ? { roots, problems: material.problems } : { ...material, roots };
}

/** The kind of the trust record that names the authority of Task Evidence. */
export function authoritySetting({ expectedAuthority }: Pick<Trust, "expectedAuthority">): string {
  return expectedAuthority === undefined ? "expected_issuer" : "expected_authority";
}

/** A key is trusted for one role only. One that is given two has neither. */
function withOneRole(keys: readonly TrustedKey[], diagnostics: Diagnostics): TrustedKey[] {
  return [...groupBy(keys, ({ fingerprint }) => fingerprint).values()].flatMap((same) => {
    const roles = unique(same.map(({ role }) => role));
    // The reference producer of Task Evidence signs its records and its log with one key.
    if (roles.length === 1 || roles.every((role) => role === "task-producer" || role === "task-log"))
      return same;
    diagnostics.error(
      same[0].source,
      `The key ${quote(keyName(same[0]))} is given the roles ${listOf(roles)}. A key is trusted for one role only, so it is not used.`,
    );
    return [];
  });
}

function asOneFile(entered: TrustFile | undefined, arrivals: readonly TrustArrival[]): Trust["asFile"] {
  const own = arrivals.flatMap(
    ({
      file,
      opened: {
        items: [item, another],
      },
    }) =>
      item?.content.kind === "trust-file" && !another && file.origin !== "sender"
        ? [{ id: file.id, file: item.content.file }]
        : [],
  );
  const files = [...(entered ? [entered] : []), ...own.map(({ file }) => file)];
  const { asOf, witnessThreshold, audit } = combined(files.map((file) => materialOfTrustFile(file, "")));
  const [roots, keys] = [files.flatMap((file) => file.roots ?? []), files.flatMap((file) => file.keys ?? [])];
  return {
    file: { format: TRUST_FORMAT, as_of: asOf, roots, keys, witness_threshold: witnessThreshold, audit },
    fileIds: own.map(({ id }) => id),
  };
}

function chooseProfile(
  choice: string,
  available: readonly Profile[],
  arrivals: readonly TrustArrival[],
  diagnostics: Diagnostics,
): Profile | undefined {
  const file = arrivals.find((arrival) => arrival.file.id === choice);
  if (file) {
    const [profile] = materialOf(file.opened.items).profiles;
    if (!profile && file.opened.diagnostics.errors.length === 0)
      diagnostics.error(file.file.name, "This is not a profile.");
    return profile;
  }
  try {
    return findProfile(available, choice);
  } catch (error) {
    return diagnostics.record("profile", error);
  }
}
