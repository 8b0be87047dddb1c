// W1: unattested skill claims.
import { endpointOf, originOf, parseUrl } from "../../../../a2a/address.ts";
import type { AgentCard } from "../../../../a2a/card.ts";
import { type Call, isSend } from "../../../../a2a/model.ts";
import { groupBy, unique } from "../../../../base/collections.ts";
import { listOf, quote } from "../../../../base/text.ts";
import type { Agent } from "../../read/agents.ts";
import { addressIn, baseOfCard, covers, isSurelyAddress, itemsIn, type ListedAddress } from "../listed.ts";
import { agentName, type Observation, type Traffic } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

export function unattestedSkills(traffic: Traffic): Assessment {
  const { calls, agents, settings } = traffic;
  const given = [...groupBy(calls.filter(isSend), (call) => agents.of(call))];
  const findings = given.flatMap(([agent, sends]) => againstApprovedList(agent, sends, traffic));
  for (const call of calls) {
    const seen = call.outcome === "error" ? agents.cardFor(call) : undefined;
    const refused = seen?.inForce && refusedDespite(call, seen.card);
    if (!refused) continue;
    const message = `${agentName(agents.of(call))} refused ${refused}, which its card declares.`;
    findings.push(observed(message, [call, seen.call]));
  }
  if (given.length === 0) return notApplicable("no work was sent to any agent", findings);
  const judged = settings.approved_agents && given.every(([agent]) => agent.cards.length > 0);
  return judged
    ? clear("every agent and skill is on your approved list", findings)
    : notAssessable("an agent's card was not preserved", findings);
}

function againstApprovedList(agent: Agent, sends: readonly Call[], { settings }: Traffic): Observation[] {
  const name = agentName(agent);
  if (!settings.approved_agents) {
    return agent.cards.length > 0
      ? [exposed(`Content went to ${name}, and you gave no list of approved agents.`, sends.slice(0, 3))]
      : [];
  }
  const entries = settings.approved_agents.map((entry) =>
    typeof entry === "string" ? { agent: entry, skills: undefined } : entry,
  );
  // Judge by the address that was called, because a card can list anybody's address beside its own.
  const used = unique(sends.flatMap(({ endpoint }) => endpoint ?? []));
  const approvalsAt = (address: string | undefined): typeof entries =>
    entries.filter(({ agent: listed }) => approves(listed, agent, address));
  const byAddress = (used.length > 0 ? used : [undefined, ...agent.endpoints]).map(approvalsAt);
  const approvals = byAddress.flat();
  if (approvals.length === 0 || (used.length > 0 && byAddress.some(({ length }) => length === 0))) {
    const identifiable =
      agent.cards.length > 0 ||
      (used.length > 0 && entries.every(({ agent: listed }) => itemsIn(listed).every(isSurelyAddress)));
    return identifiable
      ? [observed(`Work went to ${name}, which is not on your list of approved agents.`, sends.slice(0, 3))]
      : [];
  }
  const beyond = unique(agent.cards.flatMap(({ card }) => card.skills)).filter(
    (skill) => !approvals.some(({ skills }) => skills?.includes(skill) ?? true),
  );
  if (beyond.length === 0) return [];
  const message = `${name} advertises ${listOf(beyond.map(quote))}, beyond the skills that you approved.`;
  return [observed(message, [agent.cards[0]?.call, sends[0]])];
}

/** An entry approves by a card's name, by an address, or by the URL of a card. */
function approves(entry: string, agent: Agent, address: string | undefined): boolean {
  return [entry.trim(), ...itemsIn(entry)].some((item) => {
    const listed = addressIn(item);
    return (
      item === agent.name ||
      (listed !== undefined && (covers(listed, address) || isCardOf(listed, agent, address)))
    );
  });
}

/** The card at a listed URL speaks for the addresses that it advertises, and for its agent on its own origin. */
function isCardOf(listed: ListedAddress, { cards }: Agent, address: string | undefined): boolean {
  const base = baseOfCard(listed);
  const fetched = cards.filter(({ call }) => call.operation === "card" && call.url !== undefined);
  if (fetched.length === 0) return base !== undefined && covers(base, address);
  return fetched.some(({ card, call: { url, endpoint } }) => {
    const isListed = base
      ? covers(base, endpoint) && parseUrl(endpoint)?.pathname === (base.path || "/")
      : covers(listed, url) && parseUrl(url)?.pathname === listed.path;
    const isAdvertised = card.endpoints.some((own) => `${address}/`.startsWith(`${endpointOf(own)}/`));
    return isListed && (isAdvertised || originOf(address) === originOf(endpoint));
  });
}

/** A call that names a task is left out: -32004 is also the right answer for a finished one. */
function refusedDespite({ operation, error, taskId, message }: Call, card: AgentCard): string | undefined {
  if (error?.rpcCode === -32004 && operation === "stream" && taskId === undefined && card.streaming)
    return "streaming";
  if (error?.rpcCode === -32003 && card.push) return "push notifications";
  const types = (message?.parts ?? []).map(
    ({ mediaType, kind }) => mediaType ?? { text: "text/plain", data: "application/json", file: "" }[kind],
  );
  const asksForOutput = message !== undefined && error?.message.toLowerCase().includes("output");
  const allListed = types.length > 0 && types.every((type) => card.inputModes.includes(type));
  return error?.rpcCode === -32005 && allListed && !asksForOutput
    ? listOf(unique(types).map(quote))
    : undefined;
}
