// Reconciles the bundles with the list of roots, both ways.
import { groupBy, unique } from "../base/collections.ts";
import { count, quote } from "../base/text.ts";
import type { Discrepancy } from "../result/report.ts";
import { anchors, type GivenRoot } from "../trust/root.ts";
import type { Pair, Pairing } from "./pairing.ts";

/**
 * `rebuiltRoots` are by result id, and a result that is not a case has none. `standingRoots` are those
 * of trust files, which are given for their keys too.
 */
export function reconcile(
  pairing: Pairing,
  rebuiltRoots: ReadonlyMap<string, string | undefined>,
  standingRoots: ReadonlySet<string>,
): Discrepancy[] {
  const { pairs, conflicts } = pairing;
  const listed = pairing.listed.filter(anchors);
  const byRoot = new Map<string | undefined, GivenRoot>(listed.map((given) => [given.root, given]));
  const inConflict = new Set(conflicts.map((conflict) => conflict.case_id));
  const accountedFor = new Set(pairs.map(({ listedAs }) => listedAs));
  const ofBundles = pairs.flatMap((pair) => {
    const matching = byRoot.get(rebuiltRoots.get(pair.id));
    if (
      matching?.caseId !== undefined &&
      matching.caseId !== caseOf(pair) &&
      pair.listedAs?.caseId !== caseOf(pair)
    ) {
      accountedFor.add(matching);
      return [underOtherId(pair, matching)];
    }
    // A root that matches under another id while its own case is listed too: two rows were swapped.
    if (
      matching &&
      matching !== pair.listedAs &&
      matching.root !== pair.listedAs?.root &&
      matching.caseId !== undefined
    )
      return [underOtherId(pair, matching)];
    return !anchors(pair.listedAs) &&
      listed.length > 0 &&
      !inConflict.has(caseOf(pair)) &&
      !inConflict.has("")
      ? [notListed(pair, listed)]
      : [];
  });
  // Other evidence in a bundle's place must not pass for it. With nothing open, nothing is lacking yet.
  const isExpected = ({ root }: GivenRoot): boolean =>
    pairs.length > 0 || (rebuiltRoots.size > 0 && !standingRoots.has(root));
  const unanswered = listed.filter((given) => !accountedFor.has(given) && isExpected(given));
  return [...conflicts, ...ofBundles, ...unanswered.map(noBundle), ...severalSubmissions(pairs)];
}

/** Two submissions are each judged in full, so that alone is no error. The rest leave a case unjudged. */
export function isError({ kind }: Discrepancy): boolean {
  return kind !== "several-submissions";
}

function caseOf({ bundle }: Pair): string {
  return bundle.majorityCaseId ?? "";
}

function underOtherId(pair: Pair, { caseId = "", source }: GivenRoot): Discrepancy {
  const lostDigits = /^\d+$/.test(caseId) && Math.abs(Number(caseId) / Number(caseOf(pair)) - 1) < 1e-13;
  const hint = lostDigits
    ? " Excel drops leading zeros, and digits past the fifteenth, from an id that it takes for a number."
    : "";
  const message = `The root of this bundle, which is for case ${quote(caseOf(pair))}, is listed under the case id ${quote(caseId)} (${source}).${hint}`;
  return { kind: "root-under-other-id", case_id: caseOf(pair), inputs: pair.bundle.inputs, message };
}

function notListed(pair: Pair, listed: readonly GivenRoot[]): Discrepancy {
  const hint = listed.some(({ caseId }) => caseId === undefined)
    ? " With several cases open, a root needs its case id."
    : "";
  const message = `Roots were given, but none for case ${quote(caseOf(pair))}: this bundle is not listed.${hint}`;
  return { kind: "not-listed", case_id: caseOf(pair), inputs: pair.bundle.inputs, message };
}

function noBundle({ caseId, source }: GivenRoot): Discrepancy {
  const message =
    caseId === undefined
      ? "This root has no case id, and was paired with no bundle."
      : `Case ${quote(caseId)} is listed, but there is no bundle for it.`;
  return { kind: "no-bundle", case_id: caseId ?? "", inputs: [source], message };
}

function severalSubmissions(pairs: readonly Pair[]): Discrepancy[] {
  return [...groupBy(pairs, caseOf)]
    .filter(([, submissions]) => submissions.length > 1)
    .map(([caseId, submissions]) => {
      const identical = unique(submissions.map(({ id }) => id.split("-")[0])).length === 1;
      return {
        kind: "several-submissions",
        case_id: caseId,
        inputs: submissions.map(({ bundle }) => bundle.inputs[0]),
        message: `There are ${count(submissions.length, "submission")} of case ${quote(caseId)}, ${identical ? "in identical files" : "in files that differ"}.`,
      };
    });
}
