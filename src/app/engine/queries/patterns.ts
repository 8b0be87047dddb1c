import { memoize } from "../../../base/collections.ts";
import { Runner } from "../../../base/job.ts";
import type { Draft } from "../../../evidence/case/authoring/index.ts";
import { casesAmong } from "../../../evidence/case/index.ts";
import {
  areUncovered,
  findPatterns,
  LEAST_FOR_A_BREAK,
  ownRulebookOf,
  type Peers,
  peersAmong,
  rulebookFor,
  type Search,
} from "../../../evidence/case/patterns/index.ts";
import { SCREEN } from "../../../report/audience.ts";
import type { Evaluation } from "../../../verify/workspace.ts";
import type { OpenResults } from "../open-results.ts";

/** The rulebook that takes the patterns of one profile's cases. */
export interface PatternBook {
  profile: Search["profile"];
  draft: Draft;
  /** Its digest, if it is in use. */
  inUse: string | undefined;
}

const peersIn: (evaluation: Evaluation) => Peers[] = memoize(({ allDetails }) =>
  peersAmong(casesAmong(allDetails.values())),
);

/** Each group is searched once, however often the queue or the editor asks. */
const searchIn: (open: OpenResults) => (peers: Peers) => Promise<Search> = memoize(({ signal }) =>
  memoize((peers) => new Runner({ signal }).run(findPatterns(peers, SCREEN))),
);

/** One for each profile whose cases are worth searching unasked. */
export function patternBooks({ evaluation }: OpenResults): PatternBook[] {
  return (evaluation ? peersIn(evaluation) : [])
    .filter((peers) => peers.length >= LEAST_FOR_A_BREAK && areUncovered(peers))
    .map((peers) => {
      const { id, title } = peers[0].context.profile;
      return { profile: { id, title }, draft: rulebookFor(peers), inUse: ownRulebookOf(peers)?.digest };
    });
}

/** Null if no case of the profile is intact. */
export async function patternsUnder(open: OpenResults, profileId: string): Promise<Search | null> {
  const peers =
    open.evaluation && peersIn(open.evaluation).find(([{ context }]) => context.profile.id === profileId);
  return peers ? await searchIn(open)(peers) : null;
}

/** The case only says which profile is meant, and may itself be altered. */
export function patternsBeside(open: OpenResults, id: string): Promise<Search | null> {
  return patternsUnder(open, open.case(id).context.profile.id);
}
