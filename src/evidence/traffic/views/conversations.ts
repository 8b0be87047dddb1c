// Each exchange as it reads to a person, and as one arrow of the sequence diagram.

import { parseUrl } from "../../../a2a/address.ts";
import { type Artifact, type Call, lastStateIn, type Part, type Update } from "../../../a2a/model.ts";
import { addTo, memoize, unique } from "../../../base/collections.ts";
import { count, listOf, truncate } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import { findingsIn } from "../../../report/check.ts";
import { LONGEST_SHOWN, shownText } from "../../../views/fields.ts";
import { describeTrafficCode } from "../catalogue.ts";
import type { Audit } from "../verify/audit.ts";
import { spellPath } from "../verify/cards/payload-forms.ts";
import type { Traffic } from "../verify/traffic.ts";
import { UNIDENTIFIED } from "./graph.ts";
import { maskerFor } from "./masking.ts";

const TURNS_SHOWN = 30;
const PARTS_SHOWN = 12;

interface Turn {
  side: "caller" | "agent";
  heading: string;
  parts: { kind: Part["kind"]; text: string }[];
}

export interface Arrow {
  entry: number;
  from: string;
  to: string;
  method: string;
  /** The answer in a few words, with no content. */
  reply: string;
  failed: boolean;
  /** The weaknesses and violations that cite it. */
  observed: string[];
}

export interface Conversation extends Arrow {
  card: string | undefined;
  turns: Turn[];
  moreTurns: number;
}

const observedByEntry: (audit: Audit) => ReadonlyMap<number, string[]> = memoize(({ checks }) => {
  const byEntry = new Map<number, string[]>();
  for (const { code, entries = [] } of findingsIn(checks).filter(isFailure)) {
    for (const entry of entries) addTo(byEntry, entry, describeTrafficCode(code).tag);
  }
  return byEntry;
});

/** The parties of a sequence diagram, those that only call first. */
export function lanesOf(arrows: readonly Arrow[]): string[] {
  const called = new Set(arrows.map(({ to }) => to));
  return unique([
    ...arrows.map(({ from }) => from).filter((from) => !called.has(from)),
    ...arrows.flatMap(({ from, to }) => [from, to]),
  ]);
}

export function arrowOf(call: Call, audit: Audit): Arrow {
  const { traffic } = audit;
  const { agents, delegations, callerOf } = traffic;
  const mask = maskerFor(traffic);
  const agent = agents.of(call).name;
  const caller = delegations.madeBy.get(call)?.name ?? callerOf(call)?.label ?? UNIDENTIFIED;
  const [from, to] =
    call.operation === "webhook" ? [agent, `webhook ${parseUrl(call.url)?.host}`] : [caller, agent];
  return {
    entry: call.entry,
    from,
    to,
    method: call.operation === "card" ? "Agent Card" : mask(call.method),
    reply: replyOf(call),
    failed: call.error !== undefined,
    observed: unique(observedByEntry(audit).get(call.entry) ?? []),
  };
}

function replyOf(call: Call): string {
  const { error, outcome, updates, streamed, operation, card } = call;
  const state = lastStateIn(call);
  if (error) return `error ${error.code}`;
  if (outcome === "not preserved") return outcome;
  if (operation === "list") return count(updates.length, "task");
  if (streamed) return `${count(updates.length, "event")}${state ? `, ${state}` : ""}`;
  return state ?? updates[0]?.kind ?? (card ? "card" : "done");
}

export function conversationOf(call: Call, audit: Audit): Conversation {
  const { traffic } = audit;
  const mask = maskerFor(traffic);
  const turn = (side: Turn["side"], heading: string, parts: readonly Part[] = []): Turn => ({
    side,
    heading: mask(heading),
    parts: parts.slice(0, PARTS_SHOWN).map((part) => ({ kind: part.kind, text: mask(describePart(part)) })),
  });
  const artifactTurn = (artifact: Artifact, aside: string = ""): Turn =>
    turn("agent", `Artifact ${artifact.name ?? artifact.id}${aside}`, artifact.parts);
  const turnsOf = (update: Update): Turn[] => {
    if (update.kind === "gap") return [turn("agent", "An event that could not be read")];
    if (update.kind === "message") return [turn("agent", "Message", update.message.parts)];
    if (update.kind === "artifact") {
      const aside = `${update.append ? ", appended" : ""}${update.lastChunk ? ", last chunk" : ""}`;
      return [artifactTurn(update.artifact, aside)];
    }
    const { state, spelling, message } = update.status;
    const heading = `Task ${update.taskId}: ${state === "UNKNOWN" ? spelling : state}`;
    const artifacts = update.kind === "task" ? update.artifacts : [];
    return [turn("agent", heading, message?.parts), ...artifacts.map((artifact) => artifactTurn(artifact))];
  };
  const asked = [
    call.taskId && `task ${call.taskId}`,
    call.pushConfig && `a webhook on ${parseUrl(call.pushConfig.url)?.host}`,
  ]
    .filter(Boolean)
    .join(", ");
  const { message, error } = call;
  const turns = [
    (message || asked) && turn("caller", `Request${asked && ` for ${asked}`}`, message?.parts),
    ...call.updates.slice(0, TURNS_SHOWN).flatMap(turnsOf),
    error && turn("agent", `Error ${error.code}${error.message && `: ${truncate(error.message, 300)}`}`),
    call.outcome === "not preserved" && turn("agent", "The response was not preserved"),
  ].filter((one) => typeof one === "object");
  const card = describeCard(call, traffic);
  return {
    ...arrowOf(call, audit),
    card: card && mask(card),
    turns,
    moreTurns: Math.max(0, call.updates.length - TURNS_SHOWN),
  };
}

function describePart(part: Part): string {
  if (part.kind === "text") return truncate(part.text, LONGEST_SHOWN);
  if (part.kind === "data") return shownText(part.data);
  return [part.name ?? "A file", part.mediaType, part.url].filter(Boolean).join(" · ");
}

function describeCard(call: Call, { agents, cards }: Traffic): string | undefined {
  const card = call.card && agents.cardFor(call)?.card;
  if (!card) return undefined;
  const outcome = cards.get(card);
  const uncovered = outcome?.best?.uncovered.map(spellPath) ?? [];
  const facts = [
    card.name + (card.provider[0] ? ` of ${card.provider[0]}` : ""),
    card.description?.replace(/\.$/, ""),
    card.skills.length > 0 && `Skills: ${listOf(card.skills, 6)}`,
    `Signature: ${outcome?.verdict}${uncovered.length > 0 ? `, not covering ${listOf(uncovered, 6)}` : ""}`,
  ];
  return truncate(`${facts.filter(Boolean).join(". ")}.`, 1000);
}
