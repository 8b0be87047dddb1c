import { unique } from "../../../base/collections.ts";
import { count, formatNumber } from "../../../base/text.ts";
import type { TrafficFacts } from "../../../report/report.ts";
import { lastState } from "../read/tasks.ts";
import { pathOf } from "../verify/lifecycle/path.ts";
import type { Traffic } from "../verify/traffic.ts";

const LISTED = 1000;

/** What was read, for the report. It holds no content and no credentials. */
export function factsOf({ capture, calls, agents, tasks, cards }: Traffic): TrafficFacts {
  const total = (operation: string): number => calls.filter((call) => call.operation === operation).length;
  return {
    entries: capture.entries,
    card_fetches: total("card"),
    calls: calls.length - total("card") - total("webhook"),
    webhook_deliveries: total("webhook"),
    unrelated: capture.unrelated,
    unreadable: capture.unreadable.length,
    errors: calls
      .flatMap(({ entry, error }) => (error ? [{ entry, code: error.code }] : []))
      .slice(0, LISTED),
    agents: agents.all.slice(0, LISTED).map(({ name, cards: seen }) => ({
      name,
      cards: unique(seen.flatMap(({ card }) => cards.get(card)?.verdict ?? [])),
    })),
    task_count: tasks.all.length,
    tasks: tasks.all.slice(0, LISTED).map((task) => ({
      id: task.id,
      agent: task.agent.name,
      context_id: task.sightings[0]?.update.contextId,
      states_seen: pathOf(task)
        .filter(({ call }) => call)
        .map(({ state }) => state),
      final_state: lastState(task),
    })),
  };
}

export function describeCapture({
  entries,
  calls,
  card_fetches,
  webhook_deliveries,
  unrelated,
  unreadable,
}: TrafficFacts): string {
  const parts = [
    count(calls, "call"),
    card_fetches > 0 && count(card_fetches, "card fetch", "card fetches"),
    webhook_deliveries > 0 && count(webhook_deliveries, "webhook delivery", "webhook deliveries"),
    unrelated > 0 && `${formatNumber(unrelated)} unrelated and skipped`,
    unreadable > 0 && `${formatNumber(unreadable)} not wholly readable`,
  ];
  return `${count(entries, "entry", "entries")}: ${parts.filter(Boolean).join(", ")}.`;
}
