// Signed manifests, whether they came as trust or among the evidence.

import { groupBy } from "../../base/collections.ts";
import type { GivenRoot } from "./root.ts";
import {
  type JudgedManifest,
  judgeManifest,
  type SignedManifest,
  type SignerTrust,
} from "./signed-manifest.ts";

export interface ArrivedManifest extends JudgedManifest {
  /** The reviewer gave it as trust, so its case is on their list whether or not it anchors. */
  listed: boolean;
}

/** By case id. */
export type SignedRoots = ReadonlyMap<string | undefined, readonly ArrivedManifest[]>;

export async function judgeSignedManifests(
  own: readonly SignedManifest[],
  arrived: readonly SignedManifest[],
  trust: SignerTrust,
): Promise<SignedRoots> {
  const judged: ArrivedManifest[] = [];
  for (const [index, signed] of [...own, ...arrived].entries())
    judged.push({ ...(await judgeManifest(signed, trust)), listed: index < own.length });
  return groupBy(judged, ({ record }) => record.caseId);
}

export function signedRoot({ record }: JudgedManifest): GivenRoot {
  return { ...record, origin: "signed" };
}
