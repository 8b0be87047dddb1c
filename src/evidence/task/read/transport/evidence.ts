import type { JsonNode } from "../../../../json/node.ts";
import type { LocatedJson } from "../located-json.ts";
import { idOf, type TaskView } from "./task-view.ts";

/** All that one input shows about one Task's evidence. Nothing in it has been judged. */
export interface TaskEvidence {
  input: string;
  /** Where in the input it begins. */
  path: string;
  taskId?: string;
  /** Trust settings that came in the same file. The verifier never reads them. */
  offeredTrust?: JsonNode;
  /** The first is the one that is verified. */
  bundles: LocatedJson[];
  /** The Task that the record is compared with. */
  task?: TaskView;
  /** The answer to the opening Message, where it is known to be that. */
  first?: TaskView;
  /** Every snapshot of the Task, including `task` and `first`. */
  snapshots: TaskView[];
  /** The Task's Messages in order, as far as they are known. */
  messages: LocatedJson[];
  /** What only a capture shows. */
  captured?: {
    /** Each Message as it was sent or reported, repeats included. */
    messages: LocatedJson[];
    /** The agent's cards, if they are known to be all that it offered at the time. */
    cards: LocatedJson[];
    /** A Message that came back in place of a Task. */
    reply?: LocatedJson;
  };
}

/** The Task's history, extended at either end with the Messages that were seen and that it lacks. */
export function withMissing(history: readonly LocatedJson[], seen: readonly LocatedJson[]): LocatedJson[] {
  const known = new Set(history.map(idOf));
  const start = seen.findIndex((message) => known.has(idOf(message)));
  const missing = (messages: readonly LocatedJson[]): LocatedJson[] =>
    messages.filter((message) => !known.has(idOf(message)) && known.add(idOf(message)));
  return start < 0
    ? missing(seen).concat(history)
    : missing(seen.slice(0, start)).concat(history, missing(seen));
}
