// Signed manifests, from either door.

import { groupBy } from "../base/collections.ts";
import { quote } from "../base/text.ts";
import type { Log } from "../intake/log.ts";
import type { Item } from "../intake/open.ts";
import type { TrustRecord } from "../result/report.ts";
import type { GivenRoot } from "../trust/root.ts";
import { type JudgedManifest, judgeManifest } from "../trust/signed-manifest.ts";
import type { Trust } from "./trust-door.ts";

/** By case id. */
export type SignedRoots = ReadonlyMap<string | undefined, readonly JudgedManifest[]>;

export async function judgeSignedManifests(
  items: readonly Item[],
  trust: Trust,
  log: Log,
): Promise<SignedRoots> {
  const judged: JudgedManifest[] = [];
  const arrived = items.flatMap(({ content }) =>
    content.kind === "signed-manifest" ? [content.manifest] : [],
  );
  for (const signed of [...trust.signedManifests, ...arrived]) {
    const manifest = await judgeManifest(signed, trust);
    const { source, caseId = "" } = signed.record;
    if (manifest.shortfall)
      log.note(
        source,
        "skipped",
        `This signed manifest for case ${quote(caseId)} anchors nothing: ${manifest.shortfall}.`,
      );
    judged.push(manifest);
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
