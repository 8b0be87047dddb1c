// W8: scope grows along an auth chain. W9: identity is lost across hops.
import { type Call, isSend } from "../../../../a2a/model.ts";
import { secretsIn } from "../../../../a2a/secrets.ts";
import { groupBy, unique } from "../../../../base/collections.ts";
import { listOf, quote } from "../../../../base/text.ts";
import { canonicalText } from "../../../../json/canonical.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { Delegation } from "../../read/delegation.ts";
import type { Sighting, TrackedTask } from "../../read/tasks.ts";
import { agentName, type Observation, type Traffic, taskName } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

function authRequests({ sightings }: TrackedTask): Sighting[] {
  return sightings.filter(({ status }) => status.state === "AUTH_REQUIRED");
}

function authLinks({ delegations }: Traffic): Delegation[] {
  return delegations.all.filter(
    ({ from, to }) => authRequests(from).length > 0 && authRequests(to).length > 0,
  );
}

/** A2A has no field for scopes, so they are looked for in data parts and metadata. */
function scopesOf(task: TrackedTask): string[] {
  const holders = authRequests(task).flatMap(({ status: { message }, update }) => [
    ...(message?.parts ?? []).map((part) => (part.kind === "data" ? part.data : undefined)),
    message?.node.get("metadata"),
    update.node.get("metadata"),
  ]);
  const listed = (node: JsonNode | undefined): string[] =>
    node ? [node, ...node.items()].flatMap((item) => item.string?.split(" ") ?? []) : [];
  return unique(
    holders.flatMap((holder) => [...listed(holder?.get("scope")), ...listed(holder?.get("scopes"))]),
  ).filter(Boolean);
}

export function scopeGrowth(traffic: Traffic): Assessment {
  const chains = groupBy(authLinks(traffic), ({ from }) => from);
  const findings = [...chains].flatMap(([upstream, links]) => {
    const tasks = [upstream, ...links.map(({ to }) => to)];
    const calls = tasks.map((task) => authRequests(task)[0]?.call);
    const [asked = [], ...behind] = tasks.map(scopesOf);
    if (asked.length === 0 || behind.some((scopes) => scopes.length === 0)) {
      const message = `The request for authorization in ${taskName(upstream)} passes one on, and the scopes of the two cannot be compared.`;
      return [exposed(message, calls, tasks)];
    }
    const needed = unique(behind.flat());
    const extra = asked.filter((scope) => !needed.includes(scope));
    const message = `${agentName(upstream.agent)} asks for ${listOf(extra.map(quote), 8)}, while the agents behind it ask only for ${listOf(needed.map(quote), 8)}.`;
    return extra.length === 0
      ? []
      : [(links.every(({ guessed }) => guessed) ? exposed : observed)(message, calls, tasks)];
  });
  if (chains.size > 0) return clear("no intermediary asks for more than the agents behind it", findings);
  const lone = traffic.tasks.all.some((task) => authRequests(task).length > 0);
  return lone
    ? notAssessable("a task asks for authorization, but no hop behind it was preserved", findings)
    : notApplicable("no task asked for authorization", findings);
}

export function lostIdentity(traffic: Traffic): Assessment {
  const { calls, agents, tasks, delegations, callerOf } = traffic;
  const received = new Map<string, Call>();
  const findings: Observation[] = [];
  for (const call of calls.filter(isSend)) {
    const [maker, agent] = [delegations.madeBy.get(call), agents.of(call)];
    const inParts = call.message ? secretsIn(call.message.node) : [];
    const carried = [...call.credentials, ...inParts];
    const given =
      maker && carried.map((credential) => received.get(`${maker.number} ${credential}`)).find(Boolean);
    const about = [call, given].map((cited) => cited && tasks.byCall.get(cited));
    if (maker && given) {
      const message = `${agentName(maker)} passed on to ${agentName(agent)} a credential that it had been given.`;
      findings.push(observed(message, [call, given], about));
    } else if (inParts.length > 0)
      findings.push(
        exposed(`A message to ${agentName(agent)} carries a credential in its content.`, [call], about),
      );
    for (const credential of carried) received.set(`${agent.number} ${credential}`, call);
  }
  for (const { from, to, call } of authLinks(traffic)) {
    const original = from.origin && callerOf(from.origin)?.subject;
    const named =
      original !== undefined &&
      (callerOf(call)?.subject === original ||
        (call.message && canonicalText(call.message.node).includes(JSON.stringify(original))));
    if (!named) {
      const message = `The request behind ${taskName(to)} does not name the caller that it is made for.`;
      findings.push(exposed(message, [call, from.origin], [to, from]));
    }
  }
  if (!calls.some(callerOf)) return notAssessable("no credentials were preserved", findings);
  const hops = [...delegations.madeBy.keys()];
  if (hops.length === 0) return notApplicable("no agent is seen calling another", findings);
  return hops.every(callerOf)
    ? clear("no intermediary passed on a credential", findings)
    : notAssessable("an intermediary's credentials are absent or redacted", findings);
}
