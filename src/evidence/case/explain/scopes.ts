// Which of the paper's four verifier scopes would have caught a bundle, from the checks that failed.
import { groupBy, memoize, sortedUnique } from "../../../base/collections.ts";
import { isFailure } from "../../../core/findings.ts";
import type { Finding } from "../../../report/report.ts";
import { eventAt } from "../elements.ts";
import type { VerifiedCase } from "../result.ts";
import { type Family, familyOf } from "./causes.ts";

export const SCOPES: readonly string[] = ["Message only", "Event root", "Event + edge", "Full"];

/** "depends" on which fields are committed or checked. */
export type Detection = "detects" | "depends" | "misses";

export interface ScopeTable {
  rows: { failure: string; codes: string[]; detections: readonly Detection[] }[];
  /** For the bundle as a whole, in the order of `SCOPES`. */
  overall: Detection[];
}

const PAPER_TABLE = {
  "missing required evidence": ["misses", "misses", "misses", "detects"],
  "event of another case": ["misses", "depends", "depends", "detects"],
  "wrong order": ["misses", "misses", "misses", "detects"],
  "broken predecessor": ["misses", "misses", "depends", "detects"],
  "edited event": ["misses", "detects", "detects", "detects"],
  "edited link": ["misses", "depends", "detects", "detects"],
  "envelope binding mismatch": ["depends", "misses", "misses", "detects"],
  // The paper's table has no rows for these two. Only its full verifier finds the first, and none finds the second.
  "orphaned or repeated event": ["misses", "misses", "misses", "detects"],
  "beyond the paper's checks": ["misses", "misses", "misses", "misses"],
} as const satisfies Record<string, readonly Detection[]>;

type Failure = keyof typeof PAPER_TABLE;

const FAILURES: Partial<Record<Family, Failure>> = {
  "missing type": "missing required evidence",
  INVALID_RECEIPT: "missing required evidence",
  MISSING_RECEIPT: "missing required evidence",
  CASE_MISMATCH: "event of another case",
  WRONG_ORDER: "wrong order",
  BROKEN_PREDECESSOR: "broken predecessor",
  EVENT_COMMITMENT_MISMATCH: "edited event",
  EDGE_COMMITMENT_MISMATCH: "edited link",
  ORPHANED_EVIDENCE: "orphaned or repeated event",
  DUPLICATE_EVENT_ID: "orphaned or repeated event",
};

export const scopesOf: (verified: VerifiedCase) => ScopeTable = memoize((verified) => {
  const failures = [...verified.findings.values()].flat().filter(isFailure);
  const rows = [...groupBy(failures, (finding) => failureOf(finding, verified))].map(
    ([failure, findings]) => ({
      failure,
      codes: sortedUnique(findings.map(({ code }) => code)),
      detections: PAPER_TABLE[failure],
    }),
  );
  const best = (scope: number): Detection =>
    (["detects", "depends"] as const).find((level) =>
      rows.some(({ detections }) => detections[scope] === level),
    ) ?? "misses";
  return { rows, overall: SCOPES.map((_, scope) => best(scope)) };
});

function failureOf(finding: Finding, { context, causes }: VerifiedCase): Failure {
  if (finding.code === "CASE_ROOT_MISMATCH") {
    // Only when nothing but link hashes changed could a root over the events alone stay the same.
    const cause = causes.find(({ knockOn }) => knockOn.includes(finding));
    const onlyLinks =
      cause?.direct[0].code === "EDGE_COMMITMENT_MISMATCH" && context.model.links.every(({ from }) => from);
    return onlyLinks ? "edited link" : "edited event";
  }
  if (finding.code === "A2A_ENVELOPE_MISMATCH") {
    // The paper compares an exchange with `a2a_envelope_hash` only, which a forger can rewrite.
    const event = eventAt(context.model, finding.nodes[0] ?? "");
    const own = event?.node.get("a2a_envelope_hash");
    const paperAccepts = own
      ? own.is(finding.recomputed ?? "")
      : !context.profile.types.get(event?.type ?? "")?.envelope;
    return paperAccepts ? "beyond the paper's checks" : "envelope binding mismatch";
  }
  return FAILURES[familyOf(finding)] ?? "beyond the paper's checks";
}
