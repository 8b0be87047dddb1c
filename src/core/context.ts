// What the checks of a case read: its model, and the trust to judge it by.

import { groupBy } from "../base/collections.ts";
import type { Job } from "../base/job.ts";
import { type TrustedRoot, trustedRoot } from "./anchors/root.ts";
import type { Bundle, Exchange, Hashed } from "./format/bundle.ts";
import { editionWithRoot } from "./format/editions.ts";
import { type CaseEvent, type CaseModel, modelOf, soleExchange } from "./format/model.ts";
import { appliesTo, type Rulebook } from "./rules/rulebook.ts";
import { type AppliedProfile, selectProfile } from "./rules/select-profile.ts";
import type { CaseTrust } from "./trust.ts";

export interface Context extends AppliedProfile {
  model: CaseModel;
  trust: CaseTrust;
  /** The given root, if its origin is trusted. Any other can only raise a notice. */
  trusted: TrustedRoot | undefined;
  /** Those of the reviewer's rulebooks that are for the applied profile. */
  rulebooks: readonly Rulebook[];
  /** The case that every event must belong to. */
  targetCase: string | undefined;
  /** The events of each type, in leaf order (see `CaseModel.events`). */
  byType: ReadonlyMap<string, readonly CaseEvent[]>;
  receiptsByHash: ReadonlyMap<string | undefined, readonly Hashed[]>;
  /** The last event of the profile's claim type. */
  finalClaim: CaseEvent | undefined;
}

/** Whoever explains a verdict reads the case again, and so shares the rows that the checks worked out. */
const lastRead = new WeakMap<CaseTrust, Context>();

export function* readCase(bundle: Bundle, trust: CaseTrust): Job<Context> {
  const known = lastRead.get(trust);
  if (known?.model.bundle === bundle) return known;
  const trusted = trustedRoot(trust.given);
  const { profile, basis } = selectProfile(bundle, trust.profiles, trusted);
  const model = yield* modelOf(bundle, profile.names);
  const byType = groupBy(model.events, (event) => event.type);
  const context = {
    profile,
    basis,
    model,
    trust,
    trusted,
    rulebooks: (trust.rulebooks ?? []).filter((rulebook) => appliesTo(rulebook, profile.id)),
    targetCase:
      trust.caseId ??
      trusted?.caseId ??
      bundle.document?.get("case_id")?.string ??
      model.events.at(-1)?.caseId,
    byType,
    receiptsByHash: groupBy(bundle.receipts, (receipt) => receipt.hash),
    finalClaim: byType.get(profile.claimType)?.at(-1),
  };
  lastRead.set(trust, context);
  return context;
}

const A2A_IDS: readonly string[] = ["a2a_message_id", "a2a_task_id", "a2a_artifact_id"];

/** Whether the event must have an A2A exchange: the profile, the manifest or its own fields say so. */
export function isA2aDerived({ profile, trusted }: Context, event: CaseEvent): boolean {
  return (
    (event.recordedEnvelope ?? event.committedEnvelope) !== undefined ||
    profile.types.get(event.type)?.envelope === true ||
    trusted?.envelopeHashes?.has(event.id) === true ||
    A2A_IDS.some((name) => event.node.get(name) !== undefined)
  );
}

/** The event's exchange, provided that the event is A2A-derived and has exactly one. */
export function ownExchange(context: Context, event: CaseEvent): Exchange | undefined {
  return isA2aDerived(context, event) ? soleExchange(event) : undefined;
}

/** How many of the bundle's editions the trusted root covers. That of a later edition covers them all. */
export function editionsCovered({
  model: { editions, tree },
  trusted,
}: Pick<Context, "model" | "trusted">): number {
  if (!trusted) return 0;
  return trusted.extends?.includes(tree.root) ? editions.length : editionWithRoot(editions, trusted.root);
}
