// Which entry of the list of roots goes with which bundle or disclosure.
import { isDefined } from "../../base/collections.ts";
import { type Entry, entryOf, type Lineages, type RootList } from "./root-list.ts";
import type { SignedRoots } from "./signed-roots.ts";

/** A bundle or a disclosure, by what it says of itself. */
export interface Claimant {
  id: string;
  /** Copies of one file count as one. */
  sha256: string;
  kind: "bundle" | "disclosure";
  inputs: string[];
  caseId: string | undefined;
  statedRoot: string | undefined;
}

export interface Pair {
  claimant: Claimant;
  /** Its entry as the list has it. */
  entry: Entry | undefined;
  /** The root to judge it by: `entry`, merged with the signed manifests for its case. */
  judgedBy: Pick<Entry, "given" | "problems" | "conflict">;
  /** A root with no case id that is meant for it too, beside the entry of its own case. */
  second: Entry | undefined;
  /** The case that the reviewer named, where that is meant for this claimant. */
  targetCase: string | undefined;
}

export interface PairingInputs {
  list: RootList;
  signed: SignedRoots;
  lineages: Lineages;
  targetCase: string | undefined;
  /** Some trust could not be read, so a root may be lacking from the list. */
  isListIncomplete: boolean;
  /** Files that may hold a bundle, and that could not be read or judged. */
  unjudged: readonly Pick<Claimant, "caseId">[];
}

interface Situation extends PairingInputs {
  claimant: Claimant;
  /** The case that it is judged as: the one that the reviewer named for it, or else its own. */
  caseId: string | undefined;
  /** Nothing else that is open could be what the reviewer means by this case id. */
  hasNoRival: (caseId: string | undefined) => boolean;
  isOnlyOfItsKind: boolean;
  /** The reviewer's only entry, if they have just one. */
  onlyEntry: Entry | undefined;
}

type Rule = (situation: Situation) => Entry | undefined;

/** The first rule that finds an entry holds. */
const RULES: readonly Rule[] = [loneRootForLoneBundle, byCaseId, unnamedRootForOnlyCase, unnamedRootAsStated];

/** One bundle and one root pair even if their case ids differ, so that the wrong bundle is rejected. */
function loneRootForLoneBundle(situation: Situation): Entry | undefined {
  const { onlyEntry, isOnlyOfItsKind, isListIncomplete, hasNoRival, signed, caseId } = situation;
  // A case that a trusted preserver vouches for is not the wrong bundle. The listed one is reported as lacking.
  if (signed.get(caseId)?.some(({ shortfall }) => !shortfall)) return undefined;
  // A signed manifest speaks only for the case that it names.
  const isPlain = onlyEntry?.given !== undefined && onlyEntry.given.origin !== "signed";
  return isPlain && isOnlyOfItsKind && !isListIncomplete && hasNoRival(onlyEntry.caseId)
    ? onlyEntry
    : undefined;
}

function byCaseId({ list, caseId }: Situation): Entry | undefined {
  const entry = list.get(caseId);
  return entry && isOwnEntry(entry) ? entry : undefined;
}

/** A root with no case id is for the only case that is open. */
function unnamedRootForOnlyCase({ list, hasNoRival }: Situation): Entry | undefined {
  return hasNoRival(undefined) ? list.get(undefined) : undefined;
}

/** Among several cases, a root with no case id is for whichever says that it has that root. */
function unnamedRootAsStated({ list, claimant }: Situation): Entry | undefined {
  const entry = list.get(undefined);
  return entry?.given && entry.given.root === claimant.statedRoot ? entry : undefined;
}

/** False for an entry that exists only because signed manifests came with the evidence, and has no conflict. */
function isOwnEntry({ listed, given, conflict }: Entry): boolean {
  return listed !== undefined || conflict !== undefined || given?.origin === "sender";
}

export function pairWithRoots(claimants: readonly Claimant[], inputs: PairingInputs): Pair[] {
  const { list, signed, targetCase } = inputs;
  const [onlyEntry, another] = [...list.values()].filter(isOwnEntry);
  const rivalry = rivalryAmong(claimants, inputs.unjudged);
  const distinct = (some: readonly Claimant[]): number => new Set(some.map(({ sha256 }) => sha256)).size;
  const [bundles, all] = [distinct(claimants.filter(({ kind }) => kind === "bundle")), distinct(claimants)];
  return claimants.map((claimant): Pair => {
    const hasNoRival = (wanted: string | undefined): boolean => !rivalry(claimant, wanted);
    const isTarget = claimant.caseId === targetCase || hasNoRival(targetCase);
    const caseId = (isTarget ? targetCase : undefined) ?? claimant.caseId;
    const situation: Situation = {
      ...inputs,
      claimant,
      caseId,
      hasNoRival,
      isOnlyOfItsKind: (claimant.kind === "bundle" ? bundles : all) === 1,
      onlyEntry: another ? undefined : onlyEntry,
    };
    const entry = RULES.map((rule) => rule(situation)).find(isDefined);
    const unnamed = unnamedRootForOnlyCase(situation);
    const second = entry?.listed && unnamed?.listed && entry !== unnamed ? unnamed : undefined;
    const plain = [entry, second].flatMap((one) => one?.given ?? []);
    // An entry of the case itself already includes its signed manifests.
    const isComplete = entry && !second && (entry.caseId !== undefined || entry.conflict);
    const judgedBy = isComplete ? entry : entryOf(caseId, plain, signed.get(caseId) ?? [], inputs.lineages);
    return { claimant, entry, second, judgedBy, targetCase: isTarget ? targetCase : undefined };
  });
}

/**
 * Whether something of another case is open that the reviewer could mean by `wanted`. Any other
 * bundle could be meant, read or not. A disclosure rivals a bundle only if it alone states the wanted case id.
 */
function rivalryAmong(
  claimants: readonly Claimant[],
  unjudged: readonly Pick<Claimant, "caseId">[],
): (claimant: Claimant, wanted: string | undefined) => boolean {
  const casesOf = (kind: Claimant["kind"]): Set<string | undefined> =>
    new Set(claimants.filter((claimant) => claimant.kind === kind).map(({ caseId }) => caseId));
  const [ofBundles, ofDisclosures] = [casesOf("bundle"), casesOf("disclosure")];
  for (const { caseId } of unjudged) ofBundles.add(caseId);
  return ({ kind, caseId }: Claimant, wanted: string | undefined): boolean => {
    const hasOther = (cases: ReadonlySet<string | undefined>): boolean =>
      cases.size > Number(cases.has(caseId));
    if (hasOther(ofBundles)) return true;
    return kind === "disclosure" ? hasOther(ofDisclosures) : wanted !== caseId && ofDisclosures.has(wanted);
  };
}
