// W1: unattested skill claims.
import { endpointOf } from "../../../../a2a/address.ts";
import type { AgentCard } from "../../../../a2a/card.ts";
import { type Call, isSend } from "../../../../a2a/model.ts";
import { groupBy, unique } from "../../../../base/collections.ts";
import { listOf, quote } from "../../../../base/text.ts";
import type { Finding } from "../../../../report/report.ts";
import type { Agent } from "../../read/agents.ts";
import { agentName, type Traffic } from "../traffic.ts";
import { type Assessment, clear, findingsFor, notApplicable, notAssessable } from "./assessment.ts";

const { observed, exposed } = findingsFor("W1");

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

function againstApprovedList(agent: Agent, sends: readonly Call[], { settings }: Traffic): Finding[] {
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
  const covers = (listed: string, address: string): boolean =>
    `${address}/`.startsWith(`${endpointOf(listed)}/`);
  const approvals = entries.filter(
    ({ agent: listed }) =>
      listed === agent.name ||
      (used.length > 0 ? used : agent.endpoints).some((address) => covers(listed, address)),
  );
  const stray = used.some(
    (address) => !approvals.some(({ agent: listed }) => listed === agent.name || covers(listed, address)),
  );
  if (approvals.length === 0 || stray) {
    const identifiable =
      agent.cards.length > 0 ||
      (used.length > 0 && entries.every(({ agent: listed }) => listed.includes("://")));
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
