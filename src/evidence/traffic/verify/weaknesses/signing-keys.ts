// W2: no trust model for signing keys.

import { originOf } from "../../../../a2a/address.ts";
import type { AgentCard } from "../../../../a2a/card.ts";
import { type Call, goesToAgent } from "../../../../a2a/model.ts";
import { groupBy } from "../../../../base/collections.ts";
import { listOf, quote } from "../../../../base/text.ts";
import { spellPath } from "../cards/payload-forms.ts";
import { type CardOutcome, isSensitive } from "../cards/signatures.ts";
import type { Observation, Traffic } from "../traffic.ts";
import { type Assessment, clear, exposed, notAssessable, observed } from "./assessment.ts";

export function signingKeys({ calls, agents, cards }: Traffic): Assessment {
  const toAgents = calls.filter(goesToAgent);
  const byCard = groupBy(toAgents, (call) => agents.cardFor(call)?.card);
  // An edited card must not escape because another card claims its calls too.
  const contested = groupBy(
    toAgents.flatMap((call) =>
      agents.rivalsFor(call).map((rival) => ({ call, card: rival.cards.at(-1)?.card })),
    ),
    ({ card }) => card,
  );
  const findings = [...cards].flatMap(([card, outcome]) => {
    const made = byCard.get(card);
    const fetch = made
      ? agents.cardFor(made[0])?.call
      : agents.all.flatMap((agent) => agent.cards).find((seen) => seen.card === card)?.call;
    const used = made ?? contested.get(card)?.map(({ call }) => call) ?? [];
    return judge(card, outcome, fetch, used.slice(0, 3));
  });
  const complete = cards.size > 0 && !byCard.has(undefined);
  return complete
    ? clear("every card verifies with a key that you supplied", findings)
    : notAssessable("an agent's card was not preserved", findings);
}

function judge(
  card: AgentCard,
  { verdict, best, pinned }: CardOutcome,
  fetch: Call | undefined,
  made: readonly Call[],
): Observation[] {
  const cited = [fetch, ...made];
  const subject = `The card of ${quote(card.name)}`;
  if (!best) return [exposed(`${subject} is unsigned.`, cited)];
  if (verdict === "valid") return [];
  if (verdict === "valid-partial") {
    const open = best.uncovered.filter(isSensitive).map(spellPath).map(quote);
    if (open.length === 0) return [];
    return [exposed(`${subject} is signed, but the signature does not cover ${listOf(open, 5)}.`, cited)];
  }
  const origins = [fetch?.url, ...card.endpoints].map(originOf);
  const elsewhere =
    best.jku !== undefined && !origins.includes(originOf(best.jku) ?? "")
      ? ` Its key is said to be at another origin, ${quote(best.jku)}.`
      : "";
  const message = `${subject} has a signature that ${best.detail}.${elsewhere}`;
  const fails = verdict === "invalid" || (pinned && best.unknownKey);
  if (fails && made.length > 0) return [observed(`${message} Calls went to it all the same.`, cited)];
  return [exposed(message, cited)];
}
