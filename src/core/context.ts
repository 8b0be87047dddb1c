// What the checks of a case read, and the helpers with which they write findings.

import { groupBy } from "../base/collections.ts";
import { inSentence, quote } from "../base/text.ts";
import { CODES } from "../evidence/case/catalogue.ts";
import { textOf } from "../json/compare.ts";
import type { JsonNode } from "../json/node.ts";
import { type JsonPath, pointerTo } from "../json/pointer.ts";
import type { AttachedVerdict } from "../report/attached.ts";
import type { Outcome as AnyOutcome } from "../report/check.ts";
import type { Finding } from "../report/report.ts";
import type { GivenRoot, TrustedRoot } from "./anchors/root.ts";
import type { CaseCode } from "./codes.ts";
import type { Exchange, Hashed, Located } from "./format/bundle.ts";
import { type CaseEvent, type CaseModel, soleExchange } from "./format/model.ts";
import { labelOf, type Profile } from "./rules/profile/profile.ts";
import { appliesTo, type Rulebook } from "./rules/rulebook/rulebook.ts";
import type { AppliedProfile } from "./rules/select-profile.ts";

/** What the reviewer's records say about one case. */
export interface RootTrust {
  trusted: TrustedRoot | undefined;
  /** The root given for the case, even if the sender gave it. Unless it is `trusted`, it can only raise a notice. */
  given: GivenRoot | undefined;
  /** The case id that the reviewer expects, if they stated one. */
  caseId: string | undefined;
}

/** What every check reads: the evidence, and the trust to judge it by. */
export interface Context extends AppliedProfile, Omit<RootTrust, "caseId"> {
  model: CaseModel;
  /** Those of the reviewer's rulebooks that are for the applied profile. */
  rulebooks: readonly Rulebook[];
  /** The case that every event must belong to. */
  targetCase: string | undefined;
  /** The events of each type, in leaf order (see `CaseModel.events`). */
  byType: ReadonlyMap<string, readonly CaseEvent[]>;
  receiptsByHash: ReadonlyMap<string | undefined, readonly Hashed[]>;
  /** By receipt hash: the verdict of the verifier that knows that kind of receipt. */
  attached: ReadonlyMap<string, AttachedVerdict>;
  /** The last event of the profile's claim type. */
  finalClaim: CaseEvent | undefined;
}

/** A link that the profile requires and the bundle lacks. Either end may stand for an event that is missing too. */
export interface MissingLink {
  key: string;
  fromKey: string;
  toKey: string;
}

export interface Outcome extends AnyOutcome {
  missingLinks?: MissingLink[];
}

export function contextOf(
  model: CaseModel,
  applied: AppliedProfile,
  {
    trusted,
    given,
    caseId,
    attached,
    rulebooks = [],
  }: RootTrust & Pick<Context, "attached"> & Partial<Pick<Context, "rulebooks">>,
): Context {
  const byType = groupBy(model.events, (event) => event.type);
  return {
    ...applied,
    model,
    rulebooks: rulebooks.filter((rulebook) => appliesTo(rulebook, applied.profile.id)),
    given,
    attached,
    trusted,
    targetCase:
      caseId ??
      trusted?.caseId ??
      model.bundle.document?.get("case_id")?.string ??
      model.events.at(-1)?.caseId,
    byType,
    receiptsByHash: groupBy(model.bundle.receipts, (receipt) => receipt.hash),
    finalClaim: byType.get(applied.profile.claimType)?.at(-1),
  };
}

const SIGNS_OF_A2A: readonly string[] = [
  "a2a_envelope_hash",
  "envelope_commitment",
  "a2a_message_id",
  "a2a_task_id",
  "a2a_artifact_id",
];

/** Whether the event must have an A2A exchange: the profile, the manifest or its own fields say so. */
export function isA2aDerived({ profile, trusted }: Context, event: CaseEvent): boolean {
  return (
    profile.types.get(event.type)?.envelope === true ||
    trusted?.envelopeHashes?.has(event.id) === true ||
    SIGNS_OF_A2A.some((name) => event.node.get(name) !== undefined)
  );
}

/** The event's exchange, provided that the event is A2A-derived and has exactly one. */
export function ownExchange(context: Context, event: CaseEvent): Exchange | undefined {
  return isA2aDerived(context, event) ? soleExchange(event) : undefined;
}

/** How a message names an event, such as `lab result “evt-7”`. */
export function nameOf(profile: Profile, event: CaseEvent): string {
  return `${inSentence(labelOf(profile, event.type))} ${quote(event.id)}`;
}

/** A value of the evidence, as a finding shows it. */
export function stated(node: JsonNode | undefined): string {
  return node ? textOf(node) : "(absent)";
}

export type Details = Partial<Omit<Finding, "code" | "severity" | "message">>;

/** `isOpen` is for a code that is an open question only in some cases. */
export function finding(
  code: CaseCode,
  message: string,
  details: Details = {},
  isOpen: boolean = true,
): Finding {
  const { severity, needed } = CODES[code];
  const isQuestion = isOpen && needed !== undefined;
  return {
    code,
    severity,
    ...(isQuestion && { open_question: true }),
    message,
    nodes: [],
    edges: [],
    ...details,
  };
}

/** Points a finding at a record, or at the field that `path` leads to inside it. */
export function at(record: Located, ...path: JsonPath): Details {
  return { input: record.input, path: record.path + pointerTo(path) };
}

export function onEvent(event: CaseEvent, ...path: JsonPath): Details {
  return { nodes: [event.key], ...at(event, ...path) };
}

export function onExchange(event: CaseEvent, exchange: Exchange, ...path: JsonPath): Details {
  return { nodes: [event.key], ...at(exchange, ...path) };
}
