import { count, formatNumber } from "../../../base/text.ts";
import type { TrafficFacts } from "../../../report/report.ts";

export function describeCapture(facts: TrafficFacts): string {
  const { entries, calls, card_fetches, webhook_deliveries, unrelated, unreadable } = facts;
  const parts = [
    count(calls, "call"),
    card_fetches > 0 && count(card_fetches, "card fetch", "card fetches"),
    webhook_deliveries > 0 && count(webhook_deliveries, "webhook delivery", "webhook deliveries"),
    unrelated > 0 && `${formatNumber(unrelated)} unrelated and skipped`,
    unreadable > 0 && `${formatNumber(unreadable)} not wholly readable`,
  ];
  return `${count(entries, "entry", "entries")}: ${parts.filter(Boolean).join(", ")}.`;
}
