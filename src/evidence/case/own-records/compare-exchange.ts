// A sealed event's exchange, against the party's own copies of it.

import { quote } from "../../../base/text.ts";
import { answerOf } from "../../../core/format/answer.ts";
import type { Exchange } from "../../../core/format/bundle.ts";
import { type CaseEvent, soleExchange } from "../../../core/format/model.ts";
import { providerIn } from "../../../core/format/party.ts";
import { sameValue } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type Copy, contentOf } from "./copies.ts";
import type { Remark } from "./difference.ts";
import {
  describeDifferences,
  describeRepeat,
  exchangeDifferences,
  notRepeatedAt,
  partCount,
  quotedPath,
  showsReplacing,
} from "./exchange-differences.ts";

export function isSameAnswer(one: Exchange, other: Exchange): boolean {
  return contentOf(one.node).answerId === contentOf(other.node).answerId;
}

/**
 * There are several copies if the message was sent again, or the party was at both ends. One must bear out the sealed one.
 * `isOwnAnswer` says that the party was the one called, and so saw every attempt.
 */
export function compareExchange(
  event: CaseEvent,
  copies: readonly Copy[],
  isOwnAnswer: boolean = false,
): Remark[] {
  const name = `Your exchange for ${quote(event.id)}`;
  const sealed = soleExchange(event);
  if (!sealed) {
    const message = `${name} is ${event.exchanges.length > 0 ? "not the one" : "not"} in the bundle.`;
    return [{ kind: "disowned", message }];
  }
  const ofSealed = copies.filter((copy) => isSameAnswer(copy, sealed));
  if (isOwnAnswer && ofSealed.length === 0 && copies.every(({ node }) => contentOf(node).isFailure))
    return [{ kind: "disowned", message: `${name} is an error, and the bundle holds another answer.` }];
  const remarks = copies.flatMap((copy): Remark[] => {
    if (copy.hash === sealed.hash) return [];
    const mayHaveFailed = contentOf(sealed.node).isFailure && (ofSealed.length > 0 || !isOwnAnswer);
    if (mayHaveFailed && !contentOf(copy.node).isFailure && contentOf(copy.node).answerId !== undefined)
      return [{ kind: "later", message: `${name} has an answer, and the bundle holds an error for it.` }];
    // A caller's error contradicts no answer that its message got when it was sent again.
    const mayBeRepeat = ofSealed.length > 0 || contentOf(copy.node).isFailure;
    const isRepeat = mayBeRepeat && !ofSealed.includes(copy) && !notRepeatedAt(sealed.node, copy.node);
    if (isRepeat) return [{ kind: "harmless", message: describeRepeat(sealed, copy, "your part") }];
    return [compareCopy(sealed, copy, name)];
  });
  const isSeen = ofSealed.some((copy) => copy.hash === sealed.hash || showsOutcome(copy.node, sealed.node));
  if (isSeen || remarks.some(({ kind }) => kind !== "harmless")) return remarks;
  const message = `${name} does not show all of the sealed answer, so your records cannot vouch for it.`;
  return [...remarks, { kind: "unseen", message }];
}

function compareCopy(sealed: Exchange, copy: Copy, name: string): Remark {
  const differs = (how: string): Remark => ({
    kind: "disowned",
    message: `${name} is not the one in the bundle, which ${how}.`,
  });
  const [theirs, own] = [providerIn(sealed.node), providerIn(copy.node)];
  // Cards may differ between the ends, but the provider says whose record this is.
  if (theirs && own && theirs !== own)
    return differs(`differs in ${quote("agent_card.provider.organization")}`);
  const found = exchangeDifferences(sealed.node, copy.node);
  const fault = found.find(({ kind }) => kind === "conflict") ?? found.find(({ kind }) => kind === "missing");
  if (!fault)
    return {
      kind: "harmless",
      message: `${name} is sealed from another copy. Yours ${describeDifferences(found)}.`,
    };
  if (goesFurther(copy, sealed)) {
    const { state } = contentOf(copy.node);
    return {
      kind: "later",
      message: `${name} went on to ${state}, and the bundle holds its task unfinished.`,
    };
  }
  return differs(`${fault.kind === "missing" ? "lacks your" : "differs in"} ${quotedPath(fault.path)}`);
}

/** The sealed Task is an earlier stage of the party's own. */
function goesFurther(copy: Copy, sealed: Exchange): boolean {
  const [own, theirs] = [contentOf(copy.node), contentOf(sealed.node)];
  const isAhead = own.task && (!own.isUnfinished || partCount(own) > partCount(theirs));
  if (!theirs.isUnfinished || !isAhead) return false;
  return exchangeDifferences(copy.node, sealed.node).every(
    (one) => one.kind !== "conflict" && (one.kind !== "replaced" || showsReplacing(copy, one.artifactId)),
  );
}

/** The party's copy is in the sealed state, and holds every Part of the sealed answer. */
function showsOutcome(own: JsonNode, sealed: JsonNode): boolean {
  const [ours, theirs] = [contentOf(own), contentOf(sealed)];
  const seen = answerOf(own);
  return (
    ours.state === theirs.state &&
    partCount(ours) >= partCount(theirs) &&
    answerOf(sealed).every(({ node }, index) => {
      const isAt = (at: number): boolean => seen[at] !== undefined && sameValue(seen[at].node, node);
      // The Parts are in one order, and a response may repeat them.
      return isAt(index % seen.length) || seen.some((_, at) => isAt(at));
    })
  );
}
