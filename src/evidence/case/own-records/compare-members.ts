// A sealed event's members, against what the party's own records state of it.

import { unique } from "../../../base/collections.ts";
import { listOf, quote } from "../../../base/text.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../../core/format/commitments.ts";
import { type CaseEvent, hashHolds } from "../../../core/format/model.ts";
import { RUNTIME_IDS } from "../../../core/format/remarks.ts";
import type { FieldNames } from "../../../core/rules/profile/profile.ts";
import { sameValue } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { DifferenceKind, Remark } from "./difference.ts";
import { ACTOR_MEMBERS, addableMembers, sameLinks } from "./members.ts";

const DOCUMENTS = "document_commitments";

/** Sealing copies these from an event's exchange or payload. */
const DERIVED: readonly string[] = [
  "envelope_commitment",
  "payload_sha256",
  ...RUNTIME_IDS.map(({ field }) => field),
];

type Verdict = Exclude<DifferenceKind, "omitted" | "later" | "unseen">;

const WORDING: Record<Verdict, (members: string) => string> = {
  disowned: (members) => `differs in ${members}`,
  unvouched: (members) => `is sealed with ${members}, which your records do not bear out`,
  added: (members) => `differs in ${members}, which only the bundle states`,
  harmless: (members) => `leaves out ${members}, which the bundle states`,
};

/** `isCall` says that the party's records know the event as a call, whose other end may state more. */
export function compareMembers(
  sealed: CaseEvent,
  own: readonly JsonNode[],
  isCall: boolean,
  names: FieldNames,
): Remark[] {
  const addable = addableMembers(names);
  const verdictOn = (member: string): Verdict | undefined => {
    if (UNCOMMITTED_EVENT_FIELDS.has(member) || member === "salt" || member === "extends_root")
      return undefined;
    if (member === names.predecessor_event_ids)
      return own.every((line) => sameLinks(line, sealed.node, names)) ? undefined : "disowned";
    const theirs = statedIn(sealed.node, member);
    const stated = own.flatMap((line) => statedIn(line, member) ?? []);
    if (stated.length > 0 ? stated.every((one) => theirs && sameValue(one, theirs)) : !theirs)
      return undefined;
    // Sealing may commit an event to files. That contradicts nothing, but the party has never seen them.
    if (member === DOCUMENTS && stated.every((list) => isKeptIn(theirs, list))) return "unvouched";
    if (stated.length > 0) return "disowned";
    if (DERIVED.includes(member)) return isDerived(sealed, member, isCall) ? undefined : "disowned";
    if (addable.includes(member)) return undefined;
    if (!isCall) return "disowned";
    // Rules read a payload as the event's own word, so only a copy of the agent's answer is confirmed unseen.
    if (member === "payload" && !repeatsAnswer(sealed)) return "unvouched";
    return ACTOR_MEMBERS.includes(member) ? "harmless" : "added";
  };
  const verdicts = unique([...own, sealed.node].flatMap((node) => node.names())).map(
    (member): [string, Verdict | undefined] => [member, verdictOn(member)],
  );
  if (!hashHolds(sealed)) verdicts.push(["event_hash", "disowned"]);
  return (Object.keys(WORDING) as Verdict[]).flatMap((kind) => {
    const members = verdicts.flatMap(([member, verdict]) => (verdict === kind ? quote(member) : []));
    if (members.length === 0) return [];
    return { kind, message: `Your event ${quote(sealed.id)} ${WORDING[kind](listOf(members, 6))}.` };
  });
}

/** The members that both state, and differently. */
export function changedMembers(sealed: JsonNode, own: JsonNode, names: FieldNames): string[] {
  const links = names.predecessor_event_ids;
  const differs = (member: string): boolean => {
    const [theirs, stated] = [statedIn(sealed, member), statedIn(own, member)];
    if (!theirs || !stated || member === links || UNCOMMITTED_EVENT_FIELDS.has(member)) return false;
    return member === DOCUMENTS ? !isKeptIn(theirs, stated) : !sameValue(theirs, stated);
  };
  return [...(sameLinks(sealed, own, names) ? [] : [links]), ...own.names().filter(differs)];
}

/** Null counts as absent, except as a payload. */
function statedIn(event: JsonNode, member: string): JsonNode | undefined {
  return member === "payload" ? event.member(member) : event.get(member);
}

function isDerived(sealed: CaseEvent, member: string, isCall: boolean): boolean {
  if (member === "payload_sha256")
    return sealed.payloadMatches.some((place) => isCall || place === "payload");
  return isCall && !sealed.remarks.otherIds.some(({ field }) => field === member);
}

function repeatsAnswer({ payloadMatches }: CaseEvent): boolean {
  return payloadMatches.includes("payload") && payloadMatches.length > 1;
}

/** Each of the party's own commitments is still in its place, with all that it states. */
function isKeptIn(sealed: JsonNode | undefined, own: JsonNode): boolean {
  const kept = sealed?.items() ?? [];
  return (own.type === "array" ? own.items() : [own]).every(
    (entry, index) =>
      entry.type === "object" &&
      entry.names().every((name) => {
        const [stated, value] = [entry.get(name), kept[index]?.get(name)];
        return !stated || (value !== undefined && sameValue(stated, value));
      }),
  );
}
