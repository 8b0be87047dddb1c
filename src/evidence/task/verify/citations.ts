// A step of a trace may cite the record of an agent that it called. A citation points to that record and
// proves nothing.
import { uniqueBy } from "../../../base/collections.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import { CITATION_KEY } from "../read/names.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import { partsOf } from "../read/transport/task-view.ts";

export interface Citation {
  evidenceId: string;
  located: LocatedJson;
}

/** Each cited id once, with the first place that cites it. */
export function citationsIn({ task, messages }: TaskEvidence): Citation[] {
  const holders = [
    ...messages.map((located) => ({ located, parts: partsOf(located) })),
    ...(task ? [...task.artifacts, { located: task.located, parts: [] }] : []),
  ];
  const found: Citation[] = [];
  for (const { located, parts } of holders) {
    for (const place of [
      located.get("metadata"),
      ...parts.flatMap((part) => [part.get("data"), part.get("metadata")]),
    ]) {
      if (place?.node.tape.keys.numberOf(CITATION_KEY) !== undefined) collect(place as LocatedJson, found);
    }
  }
  return uniqueBy(found, ({ evidenceId }) => evidenceId);
}

function collect(holder: LocatedJson, found: Citation[]): void {
  for (const [step, child] of holder.children()) {
    if (step !== CITATION_KEY) collect(child, found);
    else
      for (const located of child.node.type === "array" ? child.items() : [child])
        found.push({ evidenceId: shown(located), located });
  }
}
