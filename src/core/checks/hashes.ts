// Compares the recomputed hash of each event and each link with the recorded one. The format calls a link an edge.
import { counter, groupBy } from "../../base/collections.ts";
import { count } from "../../base/text.ts";
import type { Finding } from "../../report/report.ts";
import { type Context, finding, nameOf, type Outcome, onEvent } from "../context.ts";
import { type CaseEvent, hashHolds, type Link } from "../format/model.ts";

export function checkEvents({ model, profile }: Context): Outcome {
  const findings = model.events
    .filter((event) => !hashHolds(event))
    .map((event) =>
      finding(
        "EVENT_COMMITMENT_MISMATCH",
        `The ${nameOf(profile, event)} no longer gives its recorded hash.`,
        {
          ...onEvent(event, "event_hash"),
          recorded: event.recordedHash,
          recomputed: event.hash,
        },
      ),
    );
  const short = model.events.length === 0 ? "NOT_PRESENT" : undefined;
  return {
    findings,
    short,
    summary: `${count(model.events.length, "event hash", "event hashes")} recomputed`,
  };
}

export function checkEdges(context: Context): Outcome {
  const { events, links } = context.model;
  const findings = events
    .filter((event) => !edgeHashesHold(event))
    .map((event) => edgeFinding(context, event));
  const short = links.length === 0 ? "NOT_PRESENT" : undefined;
  return { findings, short, summary: `${count(links.length, "link hash", "link hashes")} recomputed` };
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

function edgeFinding({ profile }: Context, event: CaseEvent): Finding {
  const unrecorded = unrecordedLinks(event);
  const message =
    unrecorded.length > 0
      ? `The ${nameOf(profile, event)} has ${count(unrecorded.length, "link")} that its recorded link hashes do not match.`
      : `The ${nameOf(profile, event)} records ${count(event.recordedEdgeHashes.length, "link hash", "link hashes")} for ${count(event.links.length, "link")}.`;
  const listed = (hashes: readonly string[]): string => [...hashes].sort().join(" ") || "(none)";
  return finding("EDGE_COMMITMENT_MISMATCH", message, {
    ...onEvent(event, "predecessor_edge_hashes"),
    edges: unrecorded.map(({ key }) => key),
    recorded: listed(event.recordedEdgeHashes),
    recomputed: listed(event.links.map(({ hash }) => hash)),
  });
}
