// Reconciles the bundles with the list of roots, both ways.

import { groupBy, isDefined, unique } from "../base/collections.ts";
import { count, listOf, quote } from "../base/text.ts";
import type { Pair } from "../core/anchors/pairing.ts";
import { anchors, type GivenRoot } from "../core/anchors/root.ts";
import type { RootList } from "../core/anchors/root-list.ts";
import type { UnreadableFile } from "../intake/unreadable.ts";
import type { Discrepancy, Result } from "../report/report.ts";
import type { AdmittedTrust } from "./admit-trust.ts";

export interface Reconciling {
  pairs: readonly Pair[];
  list: RootList;
  targetCase: string | undefined;
  unreadTrust: AdmittedTrust["unread"];
  /** Files that may hold a bundle, and that could not be read or judged. */
  unjudged: readonly UnreadableFile[];
  results: readonly Result[];
}

export function reconcile(state: Reconciling): Discrepancy[] {
  const { pairs, list, results } = state;
  const rebuiltRoots = new Map(results.map(({ id, computed_root }) => [id, computed_root]));
  const listed = [...list.values()].map((entry) => entry.listed).filter(isDefined);
  const byRoot = new Map<string | undefined, GivenRoot>(listed.map((given) => [given.root, given]));
  // A disclosure does not stand in for a listed case's bundle, unless disclosures are all there is.
  const answering = pairs.some(isBundle) ? pairs.filter(isBundle) : pairs;
  const answered = new Set(answering.flatMap(({ entry, second }) => [entry?.listed, second?.listed]));
  const unlisted = unlistedIn(state, listed);
  const ofClaimants = pairs.flatMap((pair) => {
    const matching = byRoot.get(rebuiltRoots.get(pair.claimant.id));
    if (matching?.caseId === undefined || matching.caseId === caseOf(pair)) return unlisted(pair) ?? [];
    // Where the bundle's own case is listed too, two rows were swapped, and the other case still needs a bundle.
    if (pair.entry?.caseId !== caseOf(pair)) answered.add(matching);
    else if (pair.entry.listed?.root === matching.root) return [];
    return underOtherId(pair, matching);
  });
  return [
    ...conflictsIn(state),
    ...ofClaimants,
    ...unanswered(
      state,
      listed.filter((given) => !answered.has(given)),
    ),
    ...severalSubmissions(state),
  ];
}

/** Two submissions are each judged in full, so that alone is no error. The rest leave a case unjudged. */
export function isError({ kind }: Discrepancy): boolean {
  return kind !== "several-submissions";
}

function isBundle({ claimant }: Pair): boolean {
  return claimant.kind === "bundle";
}

function caseOf({ claimant }: Pair): string {
  return claimant.caseId ?? "";
}

function about(pair: Pair, kind: Discrepancy["kind"], message: string): Discrepancy {
  const { id, inputs } = pair.claimant;
  return { kind, case_id: caseOf(pair), inputs, results: [id], message };
}

function conflictsIn({ list, pairs }: Reconciling): Discrepancy[] {
  const affected = groupBy(pairs, ({ judgedBy }) => judgedBy.conflict?.message);
  const conflicts = [...list.values(), ...pairs.map(({ judgedBy }) => judgedBy)]
    .map(({ conflict }) => conflict)
    .filter(isDefined);
  return [...groupBy(conflicts, ({ message }) => message)].map(([message, [conflict]]) => ({
    ...conflict,
    results: affected.get(message)?.map(({ claimant }) => claimant.id) ?? [],
  }));
}

function underOtherId(pair: Pair, { caseId = "", source }: GivenRoot): Discrepancy {
  const lostDigits = /^\d+$/.test(caseId) && Math.abs(Number(caseId) / Number(caseOf(pair)) - 1) < 1e-13;
  const hint = lostDigits
    ? " Excel drops leading zeros, and digits past the fifteenth, from an id that it takes for a number."
    : "";
  const message = `The root of this ${pair.claimant.kind}, which is for case ${quote(caseOf(pair))}, is listed under the case id ${quote(caseId)} (${source}).${hint}`;
  return about(pair, "root-under-other-id", message);
}

/** What to say of a bundle or disclosure that the reviewer's list has no root for. */
function unlistedIn(
  { list, unreadTrust }: Reconciling,
  listed: readonly GivenRoot[],
): (pair: Pair) => Discrepancy | undefined {
  const unreadByCase = groupBy(unreadTrust, ({ caseId }) => caseId);
  const hint = list.has(undefined) ? " With several cases open, a root needs its case id." : "";
  return (pair: Pair): Discrepancy | undefined => {
    if (pair.entry?.listed || pair.judgedBy.conflict || list.get(undefined)?.conflict) return undefined;
    const subject = `case ${quote(caseOf(pair))}`;
    const [ownRow] = unreadByCase.get(caseOf(pair)) ?? [];
    if (ownRow)
      return about(pair, "unread-root", `The root of ${subject} in ${ownRow.input} could not be read.`);
    // A trusted signed manifest anchors its case whether or not the list has it.
    if (listed.length === 0 || anchors(pair.judgedBy.given)) return undefined;
    const [unnamed] = unreadByCase.get(undefined) ?? [];
    if (unnamed) {
      const message = `No root that could be read is for ${subject}. It may be in what could not be read of ${unnamed.input}.`;
      return about(pair, "unread-root", message);
    }
    const message = `Roots were given, but none for ${subject}: this ${pair.claimant.kind} is not listed.${hint}`;
    return about(pair, "not-listed", message);
  };
}

/** The cases that the reviewer listed or named, and for which no bundle was judged. */
function unanswered(state: Reconciling, listed: readonly GivenRoot[]): Discrepancy[] {
  const { pairs, unjudged, results, targetCase } = state;
  // With nothing open, nothing is lacking yet.
  if (pairs.length + unjudged.length + results.length === 0) return [];
  // A trust file is given for its keys too, so beside other kinds of evidence its roots expect nothing.
  const expected: Pick<GivenRoot, "caseId" | "source">[] = listed.filter(
    ({ standing, caseId }) => pairs.length > 0 || !standing || caseId === targetCase,
  );
  const isTargetAccountedFor =
    targetCase === undefined ||
    pairs.some((pair) => pair.targetCase !== undefined) ||
    expected.some(({ caseId }) => caseId === targetCase);
  if (!isTargetAccountedFor) expected.push({ caseId: targetCase, source: "case" });
  const unreadByCase = groupBy(unjudged, ({ caseId }) => caseId);
  return expected.map(({ caseId, source }): Discrepancy => {
    const lacking = { case_id: caseId ?? "", inputs: [source], results: [] };
    const subject =
      caseId === undefined
        ? "A root was given without a case id"
        : `Case ${quote(caseId)} is ${source === "case" ? "named" : "listed"}`;
    const suspects =
      caseId === undefined ? unjudged : (unreadByCase.get(caseId) ?? unreadByCase.get(undefined));
    if (!suspects?.[0])
      return { kind: "no-bundle", ...lacking, message: `${subject}, but there is no bundle for it.` };
    const names = listOf(unique(suspects.slice(0, 4).map(({ name }) => name)));
    const where = caseId !== undefined && suspects[0].caseId === caseId ? "is" : "may be";
    const message = `${subject}, and its bundle ${where} in ${names}, which could not be used.`;
    return { kind: "unread-bundle", ...lacking, message };
  });
}

function severalSubmissions({ pairs, results }: Reconciling): Discrepancy[] {
  const earlier = new Set(results.flatMap(({ id, later_edition }) => (later_edition ? id : [])));
  return [
    ...groupBy(
      pairs.filter((pair) => isBundle(pair) && !earlier.has(pair.claimant.id)),
      caseOf,
    ),
  ]
    .filter(([, submissions]) => submissions.length > 1)
    .map(([caseId, submissions]) => {
      const results = submissions.map(({ claimant }) => claimant.id);
      const identical = unique(submissions.map(({ claimant }) => claimant.sha256)).length === 1;
      return {
        kind: "several-submissions",
        case_id: caseId,
        inputs: submissions.map(({ claimant }) => claimant.inputs[0] ?? ""),
        results,
        message: `There are ${count(results.length, "submission")} of case ${quote(caseId)}, ${identical ? "of one bundle with different files beside it" : "in files that differ"}.`,
      };
    });
}
