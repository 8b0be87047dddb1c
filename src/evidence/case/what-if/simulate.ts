// What if: changes made to a copy of a bundle. The evidence itself is never touched.

import { InputError } from "../../../base/input-error.ts";
import type { Job } from "../../../base/job.ts";
import { quote } from "../../../base/text.ts";
import { readCase } from "../../../core/context.ts";
import { type Bundle, hashEvent, hashExchange } from "../../../core/format/bundle.ts";
import { type CaseModel, modelOf } from "../../../core/format/model.ts";
import type { Profile } from "../../../core/rules/profile/profile.ts";
import type { CaseTrust } from "../../../core/trust.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { parseJson } from "../../../json/read.ts";
import type { JsonValue } from "../../../json/write.ts";
import { eventAt, exchangeSectionId, linkAt } from "../elements.ts";
import { type VerifiedCase, verifyCase } from "../result.ts";
import { nameOf } from "../wording/names.ts";
import { changedAt } from "./change.ts";
import { resealed } from "./reseal.ts";
import { type Supposition, supposing } from "./suppose.ts";

/** Each edit names elements as they are after the edits before it. */
export type Edit =
  /** `section` is the id of the inspector's section that holds the field: the event, or one of its exchanges. */
  | { kind: "set"; key: string; section: string; path: JsonPath; json: string }
  /** Another value, as if its party had said so before sealing. */
  | ({ kind: "suppose" } & Supposition)
  | { kind: "remove"; key: string }
  | { kind: "cut"; key: string };

export const SIMULATION_ID = "simulation";

interface Changed {
  bundle: Bundle;
  description: string;
}

/** The copy is verified with the same profile, rulebooks and case id as the original, and unless a value is supposed, its root. */
export function* simulate(
  { context, shared, isIntact }: VerifiedCase,
  edits: readonly Edit[],
  reseal: boolean,
): Job<VerifiedCase> {
  const { profile, targetCase } = context;
  let { bundle } = context.model;
  const changes: string[] = [];
  const profiles = { available: [profile], chosen: context.basis === "assumed" ? undefined : profile };
  let trust: CaseTrust = { ...context.trust, caseId: targetCase, profiles };
  for (const [index, edit] of edits.entries()) {
    if (edit.kind === "suppose") {
      // Sealing the copy as trusted would pass off every alteration before it.
      if (!isIntact || edits.slice(0, index).some(({ kind }) => kind !== "suppose"))
        throw new InputError(
          isIntact
            ? "Undo the alterations first: no rule runs on an altered copy."
            : "This case is not as it was sealed, so no rule runs on it.",
        );
      const supposed = yield* supposing(edit, yield* readCase(bundle, trust));
      ({ bundle, trust } = supposed);
      changes.push(supposed.description);
    } else {
      const changed = apply(edit, yield* modelOf(bundle, profile.names), profile);
      bundle = changed.bundle;
      changes.push(changed.description);
    }
  }
  if (trust.custody !== context.trust.custody && asksAnything(context.trust.custody))
    changes.push("Confirmations and time-stamps are left out, since they are of the case as it is");
  if (reseal) {
    bundle = yield* resealed(yield* readCase(bundle, trust));
    changes.push("Sealed the copy again, as a forger would");
  }
  const verified = yield* verifyCase(SIMULATION_ID, bundle, trust, shared);
  const { result } = verified;
  return {
    ...verified,
    result: { ...result, summary: `Simulation: ${result.summary}`, simulation: changes },
  };
}

function apply(edit: Exclude<Edit, { kind: "suppose" }>, model: CaseModel, profile: Profile): Changed {
  const { bundle } = model;
  const link = linkAt(model, edit.key);
  const event = link?.to ?? eventAt(model, edit.key);
  if (!event) throw new InputError("That element is no longer in the copy.");
  const name = `the ${nameOf(profile, event)}`;
  const withEvent = (path: JsonPath, value: JsonValue): Bundle => ({
    ...bundle,
    events: bundle.events.map((record) =>
      record.node === event.node ? hashEvent(changedAt(record, path, value)) : record,
    ),
  });
  if (edit.kind === "remove") {
    const events = bundle.events.filter(({ node }) => node !== event.node);
    return { bundle: { ...bundle, events }, description: `Removed ${name}` };
  }
  if (edit.kind === "cut") {
    const kept = event.predecessorIds.filter((_, position) => position !== link?.position);
    return {
      bundle: withEvent([model.names.predecessor_event_ids], kept),
      description: `Cut the link from ${quote(link?.predecessorId ?? "")} to ${name}`,
    };
  }
  const value = parseJson(edit.json);
  // The new value stays out of the description, which goes into reports.
  const field = quote(edit.path.join("."));
  const exchange = event.exchanges.find((_, index) => exchangeSectionId(index) === edit.section);
  if (!exchange) return { bundle: withEvent(edit.path, value), description: `Changed ${field} of ${name}` };
  const exchanges = bundle.exchanges.map((record) =>
    record === exchange ? hashExchange(changedAt(record, edit.path, value)) : record,
  );
  return { bundle: { ...bundle, exchanges }, description: `Changed ${field} in the exchange behind ${name}` };
}

function asksAnything(custody: CaseTrust["custody"]): boolean {
  if (!custody) return false;
  const { keyHolders, logs, datings, sealedBefore } = custody;
  return keyHolders.size + logs.length + datings.size > 0 || sealedBefore !== undefined;
}
