// Signed manifests, whether they came as trust or among the evidence.

import { groupBy } from "../../base/collections.ts";
import { quote } from "../../base/text.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { TrustRecord } from "../../report/report.ts";
import type { Trust } from "../../trust/resolve.ts";
import type { GivenRoot } from "./root.ts";
import { type JudgedManifest, judgeManifest, type SignedManifest } from "./signed-manifest.ts";

export interface ArrivedManifest extends JudgedManifest {
  /** The reviewer gave it as trust, so its case is on their list whether or not it anchors. */
  listed: boolean;
}

/** By case id. */
export type SignedRoots = ReadonlyMap<string | undefined, readonly ArrivedManifest[]>;

export async function judgeSignedManifests(
  arrived: readonly SignedManifest[],
  trust: Trust,
  diagnostics: Diagnostics,
): Promise<SignedRoots> {
  const judged: ArrivedManifest[] = [];
  const own = new Set(trust.signedManifests);
  for (const signed of [...trust.signedManifests, ...arrived]) {
    const manifest = await judgeManifest(signed, trust);
    const { source, caseId = "" } = signed.record;
    if (manifest.shortfall)
      diagnostics.note(
        source,
        "skipped",
        `This signed manifest for case ${quote(caseId)} anchors nothing: ${manifest.shortfall}.`,
      );
    judged.push({ ...manifest, listed: own.has(signed) });
  }
  return groupBy(judged, ({ record }) => record.caseId);
}

export function signedRoot({ record }: JudgedManifest): GivenRoot {
  return { ...record, origin: "signed" };
}

export function signedRecords(signed: SignedRoots): TrustRecord[] {
  const anchoring = [...signed.values()].flat().filter(({ shortfall }) => !shortfall);
  return anchoring.map(({ record }) => ({
    kind: "root",
    value: record.root,
    source: record.source,
    origin: "signed",
    case_id: record.caseId,
  }));
}
