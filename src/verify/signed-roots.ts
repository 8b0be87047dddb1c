// What the report says of the signed manifests.
import { quote } from "../base/text.ts";
import type { SignedRoots } from "../core/anchors/signed-roots.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { TrustRecord } from "../report/report.ts";

export function noteShortfalls(signed: SignedRoots, diagnostics: Diagnostics): void {
  for (const {
    record: { source, caseId = "" },
    shortfall,
  } of [...signed.values()].flat())
    if (shortfall)
      diagnostics.note(
        source,
        "skipped",
        `This signed manifest for case ${quote(caseId)} anchors nothing: ${shortfall}.`,
      );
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
