// What if: changes made to a copy of a bundle. The evidence itself is never touched.
import { InputError } from "../../../base/input-error.ts";
import type { Job } from "../../../base/job.ts";
import { quote } from "../../../base/text.ts";
import { readCase } from "../../../core/context.ts";
import { type Bundle, hashEvent, hashExchange, type Located } from "../../../core/format/bundle.ts";
import { type CaseModel, modelOf } from "../../../core/format/model.ts";
import type { Profile } from "../../../core/rules/profile/profile.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { parseJson } from "../../../json/read.ts";
import { type JsonValue, membersOf, writeJson } from "../../../json/write.ts";
import { eventAt, exchangeSectionId, linkAt } from "../elements.ts";
import { type VerifiedCase, verifyCase } from "../result.ts";
import { nameOf } from "../wording/names.ts";
import { resealed } from "./reseal.ts";

/** Each edit names elements as they are after the edits before it. */
export type Edit =
  /** `section` is the id of the inspector's section that holds the field: the event, or one of its exchanges. */
  | { kind: "set"; key: string; section: string; path: JsonPath; json: string }
  | { kind: "remove"; key: string }
  | { kind: "cut"; key: string };

export const SIMULATION_ID = "simulation";

interface Changed {
  bundle: Bundle;
  description: string;
}

/** The copy is verified with the same root, profile, rulebooks and case id as the original. */
export function* simulate(
  { context, shared }: VerifiedCase,
  edits: readonly Edit[],
  reseal: boolean,
): Job<VerifiedCase> {
  const { profile, targetCase } = context;
  let { bundle } = context.model;
  const changes: string[] = [];
  for (const edit of edits) {
    const changed = apply(edit, yield* modelOf(bundle, profile.names), profile);
    bundle = changed.bundle;
    changes.push(changed.description);
  }
  const profiles = { available: [profile], chosen: context.basis === "assumed" ? undefined : profile };
  const trust = { ...context.trust, caseId: targetCase, profiles };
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

function apply(edit: Edit, model: CaseModel, profile: Profile): Changed {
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
    return {
      bundle: { ...bundle, events: bundle.events.filter(({ node }) => node !== event.node) },
      description: `Removed ${name}`,
    };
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

function changedAt(record: Located, path: JsonPath, value: JsonValue): Located {
  return { ...record, node: parseJson(writeJson(replaced(record.node, path, value))) };
}

function replaced(node: JsonNode | undefined, [step, ...rest]: JsonPath, value: JsonValue): JsonValue {
  if (step === undefined || !node) return value;
  if (typeof step === "string") return membersOf(node).set(step, replaced(node.member(step), rest, value));
  return node.items().map((item, index) => (index === step ? replaced(item, rest, value) : item));
}
