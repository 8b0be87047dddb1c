import { groupBy } from "../../../base/collections.ts";
import { inSentence, quote } from "../../../base/text.ts";
import { textOf } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import { type JsonPath, pointerTo } from "../../../json/pointer.ts";
import type { AttachedVerdict } from "../../../report/attached.ts";
import type { Outcome as AnyOutcome } from "../../../report/check.ts";
import type { Finding } from "../../../report/report.ts";
import { labelOf, type Profile } from "../../../trust/profile/profile.ts";
import type { CaseCode } from "../../../trust/reserved.ts";
import type { GivenRoot, TrustedRoot } from "../../../trust/root.ts";
import { CODES } from "../catalogue.ts";
import type { Exchange, Hashed, Located } from "../read/bundle.ts";
import { type CaseEvent, type CaseModel, soleExchange } from "../read/model.ts";
import type { AppliedProfile } from "./select-profile.ts";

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
  /** The case that every event must belong to. */
  targetCase: string | undefined;
  /** Each type's events in leaf order. */
  byType: ReadonlyMap<string, readonly CaseEvent[]>;
  receiptsByHash: ReadonlyMap<string | undefined, readonly Hashed[]>;
  /** What the verifiers of other kinds say of those receipts, by hash. */
  attached: ReadonlyMap<string, AttachedVerdict>;
  finalClaim: CaseEvent | undefined;
}

/** A link that the profile requires and the bundle lacks. Either end may be a missing type. */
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
  { trusted, given, caseId, attached }: RootTrust & Pick<Context, "attached">,
): Context {
  const byType = groupBy(model.events, (event) => event.type);
  return {
    ...applied,
    model,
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

export function isA2aDerived({ profile, trusted }: Context, event: CaseEvent): boolean {
  return (
    profile.types.get(event.type)?.envelope === true ||
    trusted?.envelopeHashes?.has(event.id) === true ||
    SIGNS_OF_A2A.some((name) => event.node.get(name) !== undefined)
  );
}

/** The one exchange that an A2A-derived event owns. Any other exchange counts for nothing. */
export function ownExchange(context: Context, event: CaseEvent): Exchange | undefined {
  return isA2aDerived(context, event) ? soleExchange(event) : undefined;
}

/** `lab result “evt-7”`, for the middle of a sentence. */
export function nameOf(profile: Profile, event: CaseEvent): string {
  return `${inSentence(labelOf(profile, event.type))} ${quote(event.id)}`;
}

export function stated(node: JsonNode | undefined): string {
  return node ? textOf(node) : "(absent)";
}

export type Details = Partial<Omit<Finding, "code" | "severity" | "message">>;

export function finding(code: CaseCode, message: string, details: Details = {}): Finding {
  return { code, severity: CODES[code].severity, message, nodes: [], edges: [], ...details };
}

export function at(record: Located, ...path: JsonPath): Details {
  return { input: record.input, path: record.path + pointerTo(path) };
}

export function onEvent(event: CaseEvent, ...path: JsonPath): Details {
  return { nodes: [event.key], ...at(event, ...path) };
}

export function onExchange(event: CaseEvent, exchange: Exchange, ...path: JsonPath): Details {
  return { nodes: [event.key], ...at(exchange, ...path) };
}
