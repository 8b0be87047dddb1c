// Whose record a finding is about. A name is taken only from a record whose hashes match: whoever
// changed a record could have written anyone's name into it.

import { memoize } from "../../../base/collections.ts";
import { truncate } from "../../../base/text.ts";
import { edgeHashesHold } from "../../../core/checks/hashes.ts";
import type { Context } from "../../../core/context.ts";
import type { Located } from "../../../core/format/bundle.ts";
import { anchoredExchange } from "../../../core/format/contents.ts";
import { type CaseEvent, hashHolds, soleExchange } from "../../../core/format/model.ts";
import type { JsonNode } from "../../../json/node.ts";
import { eventAt } from "../elements.ts";
import type { Explained } from "../wording/findings.ts";

/** The name is repeated in every finding on its record. */
const LONGEST_NAME = 200;

/** The committed fields by which an event says that its actor took part in an exchange. */
const TIES_TO_AN_EXCHANGE: readonly string[] = [
  "envelope_commitment",
  "a2a_message_id",
  "a2a_task_id",
  "a2a_artifact_id",
];

interface Owners {
  ofEvent: string | undefined;
  ofExchange: string | undefined;
  organization: string | undefined;
}

/** Sets `owner` on the findings whose records are all unchanged and all belong to one party. */
export function noteOwners(context: Context, findings: readonly Explained[]): void {
  // If the root differs, any event may have been rewritten together with its hash.
  if (findings.some(({ code }) => code === "CASE_ROOT_MISMATCH")) return;
  const ownersOf = memoize((event: CaseEvent) => ownersStatedBy(event, context));
  for (const finding of findings) {
    // A finding that names an absent event gets no owner, so that the event after it is not blamed.
    const [owner, ...others] = finding.nodes.map((key) => {
      const event = eventAt(context.model, key);
      if (!event) return undefined;
      const exchange = soleExchange(event);
      return ownersOf(event)?.[exchange && pointsInto(finding, exchange) ? "ofExchange" : "ofEvent"];
    });
    if (owner !== undefined && others.every((other) => other === owner)) finding.owner = owner;
  }
}

/** Undefined if the event was changed. It means nothing in a bundle that does not give its root. */
export function organizationStatedBy(event: CaseEvent, context: Context): string | undefined {
  return ownersStatedBy(event, context)?.organization;
}

function ownersStatedBy(event: CaseEvent, context: Context): Owners | undefined {
  if (!hashHolds(event) || !edgeHashesHold(event)) return undefined;
  const { node } = event;
  const actor = nameIn(node.get("actor"));
  const exchange = anchoredExchange(context, event)?.node;
  const agent = nameIn(exchange?.get("agent"));
  const provider = nameIn(exchange?.get("agent_card")?.get("provider")?.get("organization"));
  return {
    organization: nameIn(node.get("organization")) ?? provider ?? actor ?? agent,
    ofEvent: actor,
    ofExchange: agent ?? (TIES_TO_AN_EXCHANGE.some((name) => node.get(name)) ? actor : undefined),
  };
}

function nameIn(party: JsonNode | undefined): string | undefined {
  const name = party?.string;
  return name ? truncate(name, LONGEST_NAME) : undefined;
}

function pointsInto({ input, path }: Explained, record: Located): boolean {
  return input === record.input && `${path}/`.startsWith(`${record.path}/`);
}
