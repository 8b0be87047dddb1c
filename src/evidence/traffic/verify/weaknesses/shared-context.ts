// W3: cross-client context injection.
import { type Call, isSend, partsOf } from "../../../../a2a/model.ts";
import { quote } from "../../../../base/text.ts";
import type { Caller } from "../../read/callers.ts";
import { agentName, alsoNaming, type Observation, type Traffic } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

/** Shorter texts turn up in a reply by chance. */
const TELLING_LENGTH = 12;

interface Context {
  first: Call;
  owner: Caller | undefined;
  members: Set<string | undefined>;
}

export function sharedContext({ calls, agents, tasks, callerOf }: Traffic): Assessment {
  const accepted = calls.filter((call) => isSend(call) && call.outcome === "success");
  if (!accepted.some(callerOf))
    return notAssessable("no request was preserved with its credentials and its response");
  const contexts = new Map<string, Context>();
  const findings: Observation[] = [];
  let [entered, unidentified] = [0, 0];
  for (const call of calls.filter(({ outcome }) => outcome === "success")) {
    const id = contextOf(call);
    if (id === undefined) continue;
    const [agent, caller] = [agents.of(call), callerOf(call)];
    const key = `${agent.number} ${id}`;
    const context = contexts.get(key);
    const enters = isSend(call) && call.taskId === undefined && call.message?.contextId === id;
    const about = [tasks.byCall.get(call)];
    const place = `context ${quote(id)} on ${agentName(agent)}`;
    if (!context)
      contexts.set(key, {
        first: call,
        owner: isSend(call) ? caller : undefined,
        members: new Set([caller?.id]),
      });
    if (!enters) continue;
    entered++;
    if (!context) {
      const message = `A message was accepted into ${place}, which the evidence never shows being issued.`;
      findings.push(exposed(message, [call], about));
    } else if (!caller || !context.owner) unidentified++;
    else if (!context.members.has(caller.id)) {
      context.members.add(caller.id);
      const leak = echoes(context.first, call) ? " The reply repeats text that the first caller sent." : "";
      const message = `${quote(caller.label)} was accepted into ${place}, which ${quote(context.owner.label)} began.${leak}`;
      findings.push(
        caller.named && context.owner.named
          ? alsoNaming(observed(message, [call], about), [context.first])
          : exposed(`${message} They may be one caller with a new token.`, [call, context.first], about),
      );
    }
  }
  if (entered === 0) return notApplicable("no message started a task in an existing context", findings);
  return unidentified > 0
    ? notAssessable("a caller in a reused context cannot be identified", findings)
    : clear("each context was reused only by its own caller", findings);
}

function contextOf({ updates: [first] }: Call): string | undefined {
  if (first?.kind === "gap") return undefined;
  return first?.kind === "message" ? first.message.contextId : first?.contextId;
}

function echoes(first: Call, second: Call): boolean {
  const reply = second.updates
    .flatMap(partsOf)
    .map((part) => (part.kind === "text" ? part.text : ""))
    .join("");
  return (first.message?.parts ?? []).some(
    (part) => part.kind === "text" && part.text.length >= TELLING_LENGTH && reply.includes(part.text),
  );
}
