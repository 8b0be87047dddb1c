// Task Evidence in a HAR, a log or a case's exchanges.
import { endpointOf } from "../../../../a2a/address.ts";
import { readCard } from "../../../../a2a/card.ts";
import { type Call, type Capture, isSend, type Update } from "../../../../a2a/model.ts";
import { addTo, groupBy, isDefined, unique } from "../../../../base/collections.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import type { LocatedJson } from "../located-json.ts";
import { type TaskEvidence, withMissing } from "./evidence.ts";
import { locatedIn, Replay } from "./replay.ts";
import { bundlesOf, idOf, messagesOf, showsExtension, type TaskView } from "./task-view.ts";

type CardsFor = (call: Call) => LocatedJson[];

const CARDS_PER_AGENT = 64;

/** The evidence of each Task that uses the extension. A Message that was returned instead of a Task counts too. */
export function taskEvidenceInCapture(capture: Capture, input: string): TaskEvidence[] {
  const taskIds = new Set<string>();
  const direct: Call[] = [];
  for (const call of capture.calls) {
    const asks = call.message !== undefined && showsExtension(call.message.node);
    for (const update of call.updates) {
      if ("taskId" in update && (asks || showsExtension(update.node))) taskIds.add(update.taskId);
    }
    if (asks && isAnsweredDirectly(call)) direct.push(call);
  }
  if (taskIds.size === 0 && direct.length === 0) return [];
  const cardsFor = cardFinder(capture.calls);
  return [
    ...replays(capture, taskIds).map((replay) => ofTask(replay, input, cardsFor)),
    ...direct.map((call) => ofDirectReply(call, input, cardsFor)),
  ];
}

function isAnsweredDirectly(call: Call): boolean {
  const { updates, message } = call;
  return (
    isSend(call) && !message?.taskId && updates.length > 0 && updates.every(({ kind }) => kind === "message")
  );
}

/** A webhook's address is its receiver's, and says nothing of the agent. */
function agentOf({ operation, endpoint, agentName }: Call): string | undefined {
  return operation === "webhook" ? undefined : (endpoint ?? agentName);
}

function replays({ calls, source }: Capture, taskIds: ReadonlySet<string>): Replay[] {
  const reports = new Map<string, { call: Call; updates: Update[] }[]>();
  for (const call of calls) {
    const named = groupBy(call.updates, (update) => ("taskId" in update ? update.taskId : undefined));
    const ids = [...named.keys()].filter(isDefined);
    if (ids.length === 0 && call.taskId !== undefined && named.size > 0) ids.push(call.taskId);
    for (const id of ids.filter((id) => taskIds.has(id)))
      addTo(reports, id, { call, updates: ids.length === 1 ? call.updates : (named.get(id) ?? []) });
  }
  return [...reports].flatMap(([id, all]) => {
    // Two agents may use one id for different Tasks.
    const agents = unique(all.map(({ call }) => agentOf(call)).filter(isDefined));
    return [...groupBy(all, ({ call }) => (agents.length > 1 ? agentOf(call) : undefined)).values()]
      .filter((own) => own.some(({ call, updates }) => [call.message, ...updates].some(hasTrace)))
      .map((own) => {
        const replay = new Replay(id);
        for (const { call, updates } of own) replay.take(call, updates, source !== "bundle");
        return replay;
      });
  });
}

function hasTrace(item: Update | Call["message"]): boolean {
  return item !== undefined && "node" in item && showsExtension(item.node);
}

function ofTask(replay: Replay, input: string, cardsFor: CardsFor): TaskEvidence {
  const snapshots = [...replay.snapshots, replay.assembled].filter(isDefined);
  const finished = snapshots.filter(({ state }) => isTerminal(state));
  const candidates = finished.length > 0 ? finished : snapshots.slice(-1);
  const carried = new Map(candidates.map((view) => [view, bundlesOf(view)]));
  const worth = (view: TaskView): number => (carried.get(view)?.length ? 2 : 0) + Number(view.whole);
  const ranked = [...candidates].sort((a, b) => worth(b) - worth(a));
  const [task] = ranked;
  // The client's own copy of a Message is preferred to the server's copy in the history.
  const sent = new Map(replay.sent.map((message) => [idOf(message), message]));
  const opening = replay.calls[0] as Call;
  return {
    input,
    path: task?.located.path ?? opening.path,
    taskId: replay.id,
    bundles: ranked.flatMap((view) => carried.get(view) ?? []),
    task,
    first: replay.first,
    snapshots,
    messages: withMissing(task ? messagesOf(task) : [], replay.messages).map(
      (message) => sent.get(idOf(message) ?? "") ?? message,
    ),
    captured: { messages: replay.messages, cards: cardsFor(opening) },
  };
}

function ofDirectReply(call: Call, input: string, cardsFor: CardsFor): TaskEvidence {
  const [sent, reply] = [call.message, call.updates[0]].map((item) =>
    locatedIn(call, item as Pick<LocatedJson, "node">),
  );
  const messages = [sent, reply].filter(isDefined);
  const captured = { messages, cards: cardsFor(call), reply };
  return { input, path: call.path, bundles: [], snapshots: [], messages, captured };
}

/** A call is tied to a card by the card's own endpoints, or by the agent's name in a log. */
function cardFinder(calls: readonly Call[]): CardsFor {
  const shownBy = new Map<string | undefined, Call[]>();
  for (const call of calls) {
    if (!call.card) continue;
    for (const address of unique([...readCard(call.card).endpoints.map(endpointOf), call.agentName]))
      addTo(shownBy, address, call);
  }
  return (call: Call): LocatedJson[] => {
    const agent = agentOf(call);
    const all = call.card ? [call] : (agent !== undefined && shownBy.get(agent)) || [];
    const known = all.slice(0, CARDS_PER_AGENT).filter(({ entry }) => entry <= call.entry);
    const unseen = (all[CARDS_PER_AGENT]?.entry ?? Infinity) < call.entry;
    const cards = known.flatMap((shower) => (shower.card ? locatedIn(shower, { node: shower.card }) : []));
    // An extended card may offer more than the public one.
    const withheld =
      cards.some(({ node }) => readCard(node).extendedCard) &&
      !known.some(({ operation }) => operation === "extended-card");
    return unseen || withheld ? [] : cards;
  };
}
