// Finds the patterns that the cases of a queue keep, and the cases that break them. It decides nothing.

import { groupBy, unique } from "../../../base/collections.ts";
import type { Job } from "../../../base/job.ts";
import { compareCodePoints } from "../../../base/text.ts";
import type { Context } from "../../../core/context.ts";
import type { Rulebook } from "../../../core/rules/rulebook.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import type { Audience } from "../../../report/audience.ts";
import type { Draft } from "../authoring/draft.ts";
import { draftOf } from "../authoring/open-draft.ts";
import type { VerifiedCase } from "../result.ts";
import { wordCheck } from "../wording/findings.ts";
import { dates } from "./dates.ts";
import { documentsIn } from "./documents.ts";
import { framesOf } from "./frames.ts";
import { codesThatMatch, joinsAmong } from "./joins.ts";
import { limits } from "./limits.ts";
import { oneValue } from "./one-value.ts";
import {
  type BreakingCase,
  emptyRulebookFor,
  type Pattern,
  rulebookIdFor,
  type Search,
  sentenceFor,
} from "./pattern.ts";
import { products } from "./products.ts";
import { type Kept, Selection } from "./selection.ts";
import { sums } from "./sums.ts";
import { surveyQueue } from "./survey-queue.ts";
import { readTables } from "./tables.ts";
import { unusualNumbersIn } from "./variations.ts";

const FINDINGS_WORDED = 3;

type Searched = Pick<VerifiedCase, "result" | "context">;

export type Peers = readonly [VerifiedCase, ...VerifiedCase[]];

/** The intact cases of each profile, the largest group first. Altered values show nothing. */
export function peersAmong(cases: readonly VerifiedCase[]): Peers[] {
  const intact = cases.filter(({ isIntact }) => isIntact);
  return [...groupBy(intact, ({ context }) => context.profile.id).values()].sort(
    (a, b) => b.length - a.length,
  );
}

/** No rulebook is for these cases, unless it is the one that their patterns went into. */
export function areUncovered(peers: Peers): boolean {
  return peers[0].context.rulebooks.every((rulebook) => rulebook === ownRulebookOf(peers));
}

export function ownRulebookOf([{ context }]: Peers): Rulebook | undefined {
  return context.rulebooks.find(({ id }) => id === rulebookIdFor(context.profile.id));
}

/** The rulebook that their patterns go into, as it is now. */
export function rulebookFor(peers: Peers): Draft {
  const own = ownRulebookOf(peers);
  return own ? draftOf(own) : emptyRulebookFor(peers[0].context.profile);
}

/** The breaking cases' values are worded for `audience`. */
export function* findPatterns(peers: Peers, audience: Audience): Job<Search> {
  // Each context is asked for once, because a lean case is read again whenever it is.
  const cases = peers.map(({ result, context }) => ({
    result,
    context,
    place: sha256Hex(result.subject) + context.model.tree.root,
  }));
  // Shuffled by their ids, so that neither the order of the files, their salts nor a run of disputes among them matters.
  cases.sort((a, b) => compareCodePoints(a.place, b.place));
  const contexts = cases.map(({ context }) => context);
  const { id, title, edges } = (contexts[0] as Context).profile;
  const { draft, extras } = yield* surveyQueue(contexts);
  const tables = yield* readTables(contexts, draft);
  const variations = [...extras, ...unusualNumbersIn(tables)];
  const joins = yield* joinsAmong(tables);
  const frames = framesOf(tables, joins);

  const selection = new Selection(contexts, tables, variations);
  for (const document of documentsIn(tables)) yield* selection.considerDocument(document);
  yield* selection.consider([
    ...(yield* oneValue(tables, variations)),
    ...(yield* products(frames)),
    ...(yield* sums(frames)),
    ...(yield* limits(frames)),
    ...codesThatMatch(joins),
    ...(yield* dates(tables, joins, edges)),
  ]);

  const patterns: Pattern[] = [];
  for (const kept of selection.kept) patterns.push(yield* worded(cases, kept, audience));
  const isUnbroken = ({ breaking }: Pattern): number => Number(breaking.length === 0);
  patterns.sort((a, b) => isUnbroken(a) - isUnbroken(b));
  return { profile: { id, title }, searched: cases.length, patterns };
}

function* worded(cases: readonly Searched[], { addition, trial }: Kept, audience: Audience): Job<Pattern> {
  const breaking: BreakingCase[] = [];
  for (const [at, { context, check }] of trial.broken) {
    yield { stage: "Wording the patterns", done: breaking.length, total: trial.broken.size };
    const { id, subject } = (cases[at] as Searched).result;
    const first = { ...check, findings: check.findings.slice(0, FINDINGS_WORDED) };
    breaking.push({
      id,
      subject,
      messages: unique(wordCheck(first, context, audience).findings.map(({ message }) => message)),
    });
  }
  return {
    ...addition,
    sentence: sentenceFor(addition),
    kept: trial.judged.size - trial.broken.size,
    breaking: breaking.sort((a, b) => compareCodePoints(a.subject, b.subject)),
  };
}
