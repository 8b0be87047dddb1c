// Checks how evidence was agreed on: the Agent Card offers it, the client asks for it, and the agent accepts.

import { flag, strings } from "../../../a2a/objects.ts";
import { isTerminal } from "../../../core/format/task-state.ts";
import type { LocatedJson } from "../read/located-json.ts";
import { URI } from "../read/names.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import { extOf, listsExtension } from "../read/transport/task-view.ts";
import { type Fault, fault, mismatch, type Outcomes } from "./outcome.ts";
import { acceptanceIn, INHERITED, type Terms, termOf } from "./terms.ts";

export const NO_REQUEST = "no Message with a requirement is here";

const ACCEPTED_TERMS: readonly string[] = [
  "recordProfile",
  "minimumEvidence",
  "maximumRegistrationDelaySeconds",
];

export function negotiationRules(evidence: TaskEvidence, terms: Terms): Outcomes {
  const { asked, requests } = terms;
  return {
    "not-advertised": asked ? advertisementFaults(evidence.captured?.cards ?? [], terms) : NO_REQUEST,
    "not-activated": requests[0] ? activationFaults(requests[0]) : NO_REQUEST,
    "direct-message": asked ? directReply(evidence.captured?.reply, asked) : NO_REQUEST,
    "requirement-changed": asked ? requests.slice(1).flatMap((later) => changes(later, asked)) : NO_REQUEST,
    "no-acceptance": asked ? missingAcceptance(evidence, terms) : NO_REQUEST,
    "acceptance-differs": acceptanceFaults(terms),
  };
}

function activationFaults(opening: LocatedJson): Fault[] {
  const message = "The Message states a requirement, but does not list the extension in its extensions.";
  return listsExtension(opening.node) ? [] : [fault(message, opening, "request")];
}

function directReply(reply: LocatedJson | undefined, asked: LocatedJson): Fault[] {
  const message = "The request required a Task, and the reply is a Message.";
  return reply && flag(asked.node, "requireTask") ? [fault(message, reply, "task", ["request", "task"])] : [];
}

function changes(later: LocatedJson, asked: LocatedJson): Fault[] {
  return INHERITED.flatMap((name) => {
    const [stated, first] = [extOf(later)?.get(name), termOf(asked, name)];
    if (!stated || termOf(extOf(later), name) === first) return [];
    return mismatch(`A later Message states another ${name} than the first.`, stated, first, "request");
  });
}

function advertisementFaults(cards: readonly LocatedJson[], { asked, isRequired }: Terms): Fault[] | string {
  if (cards.length === 0) return "the agent's full card of that time is not here";
  const profile = asked?.text("recordProfile");
  const offers = cards
    .flatMap((card) => card.get("capabilities")?.get("extensions")?.items() ?? [])
    .filter((offer) => offer.text("uri") === URI);
  const isOffered = offers.some(
    ({ node }) => profile === undefined || strings(node.get("params"), "recordProfiles").includes(profile),
  );
  const message = `The Agent Card does not offer ${offers.length > 0 ? "the requested profile" : "the extension"}.`;
  return isRequired && !isOffered ? [fault(message, cards.at(-1), "request")] : [];
}

function missingAcceptance({ first }: TaskEvidence, { isRequired, status }: Terms): Fault[] | string {
  if (!first) return "the first Task is not here";
  if (!isRequired || acceptanceIn(first.ext)) return [];
  if (isTerminal(first.state) && status)
    return "the first Task was already finished, which replaces the acceptance";
  return [
    fault("The first Task does not accept the requirement.", first.ext ?? first.located, ["request", "task"]),
  ];
}

function acceptanceFaults({ asked, acceptances }: Terms): Fault[] | string {
  if (acceptances.length === 0) return "no acceptance is here";
  if (!asked && acceptances.length === 1) return NO_REQUEST;
  return ACCEPTED_TERMS.flatMap((name) => {
    // The server may choose a term that the client left open, but must not change it afterwards.
    const wanted = termOf(asked, name);
    const expected = wanted ?? termOf(acceptances[0], name);
    const other = acceptances.find((acceptance) => termOf(acceptance, name) !== expected);
    const message = `The accepted ${name} ${wanted === undefined ? "changes between snapshots" : "is not what was asked"}.`;
    return other ? mismatch(message, other.get(name) ?? other, expected, ["request", "task"]) : [];
  });
}
