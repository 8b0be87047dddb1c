// Compares the recomputed hash of each event and each link with the recorded one. The format calls a link an edge.

import { counter, groupBy } from "../../base/collections.ts";
import type { Context } from "../context.ts";
import type { Facts } from "../facts.ts";
import { differing, finding, type Outcome, onEvent, outcomeOf } from "../findings.ts";
import { type CaseEvent, hashHolds, type Link } from "../format/model.ts";
import type { Finding } from "../verdict.ts";

export function checkEvents({ model }: Context): Outcome {
  const findings = model.events
    .filter((event) => !hashHolds(event))
    .map((event) =>
      finding(
        "EVENT_COMMITMENT_MISMATCH",
        { kind: "event hash differs" },
        differing(onEvent(event, "event_hash"), event.recordedHash, event.hash),
      ),
    );
  return outcomeOf(findings, model.events.length);
}

export function checkEdges({ model: { events, links } }: Context): Outcome {
  return outcomeOf(events.filter((event) => !edgeHashesHold(event)).map(edgeFinding), links.length);
}

/**
 * Whether the recorded and the recomputed link hashes are the same, in any order, and equally many.
 * The count matters: repeating the tree's last leaf can leave the root unchanged, and is caught here.
 */
export function edgeHashesHold({ links, recordedEdgeHashes }: CaseEvent): boolean {
  if (links.length !== recordedEdgeHashes.length) return false;
  if (links.every(({ hash }, index) => hash === recordedEdgeHashes[index])) return true;
  const recorded = [...recordedEdgeHashes].sort();
  return links
    .map(({ hash }) => hash)
    .sort()
    .every((hash, index) => hash === recorded[index]);
}

/** The event's links that match none of its recorded hashes. A recorded hash can match only one link. */
export function unrecordedLinks(event: CaseEvent): Link[] {
  const recorded = groupBy(event.recordedEdgeHashes, (hash) => hash);
  const timesNeeded = counter<string>();
  return event.links.filter(({ hash }) => timesNeeded(hash) > (recorded.get(hash)?.length ?? 0));
}

function edgeFinding(event: CaseEvent): Finding {
  const unrecorded = unrecordedLinks(event);
  const facts: Facts =
    unrecorded.length > 0
      ? { kind: "link hashes differ", total: unrecorded.length }
      : { kind: "link hash count", total: event.recordedEdgeHashes.length };
  const listed = (hashes: readonly string[]): string => [...hashes].sort().join(" ") || "(none)";
  return finding("EDGE_COMMITMENT_MISMATCH", facts, {
    ...onEvent(event, "predecessor_edge_hashes"),
    edges: unrecorded.map(({ key }) => key),
    recorded: listed(event.recordedEdgeHashes),
    recomputed: listed(event.links.map(({ hash }) => hash)),
  });
}
