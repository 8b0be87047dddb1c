// A step of a trace may cite the record of an agent that it called. A citation is only a pointer.
import { groupBy } from "../../../base/collections.ts";
import type { TaskEvidence } from "../carriage/evidence.ts";
import { partsOf } from "../carriage/task-view.ts";
import { CITATION_KEY } from "../names.ts";
import { type Spot, shown } from "../spot.ts";

export interface Citation {
  evidenceId: string;
  spot: Spot;
}

/** Each cited id once, with the first place that cites it. */
export function citationsIn({ task, messages }: TaskEvidence): Citation[] {
  const holders = [
    ...messages.map((spot) => ({ spot, parts: partsOf(spot) })),
    ...(task ? [...task.artifacts, { spot: task.spot, parts: [] }] : []),
  ];
  const found: Citation[] = [];
  for (const { spot, parts } of holders) {
    for (const place of [
      spot.get("metadata"),
      ...parts.flatMap((part) => [part.get("data"), part.get("metadata")]),
    ]) {
      if (place?.node.tape.keys.numberOf(CITATION_KEY) !== undefined) collect(place as Spot, found);
    }
  }
  return [...groupBy(found, ({ evidenceId }) => evidenceId).values()].map(([first]) => first);
}

function collect(holder: Spot, found: Citation[]): void {
  for (const [step, child] of holder.children()) {
    if (step !== CITATION_KEY) collect(child, found);
    else
      for (const spot of child.node.type === "array" ? child.items() : [child])
        found.push({ evidenceId: shown(spot), spot });
  }
}
