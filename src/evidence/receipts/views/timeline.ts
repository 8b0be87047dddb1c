import { maskText } from "../../../a2a/secrets.ts";
import { unique } from "../../../base/collections.ts";
import { truncate } from "../../../base/text.ts";
import type { DetailView, TimelineStep } from "../../../views/detail-view.ts";
import type { Marking } from "../../../views/marking.ts";
import { textAt } from "../read/receipt.ts";
import { type Step, stepsOf } from "../read/thread.ts";
import type { Context } from "../verify/context.ts";
import { LANES, stepKey } from "../verify/keys.ts";

/** A receipt does not record its unit. Any date from 1973 to 5138 tells it by its size. */
export function guessedTime(timestamp: number | bigint): string | undefined {
  const digits = String(timestamp);
  if (!/^\d{9,20}$/.test(digits)) return undefined;
  const seconds = Number(digits.slice(0, 9 + ((digits.length - 9) % 3)));
  return new Date(seconds * 1000).toISOString().replace(".000", "");
}

export function timelineOf(context: Context, marking: Marking): DetailView {
  return {
    id: "timeline",
    kind: "timeline",
    title: "Timeline",
    note: "Each message with its state, journal state and reason code. Times are the operator's own, and their unit is guessed from their size.",
    parties: ["From the peer", "From the operator"],
    steps: stepsOf(context).map((step) => timelineStep(step, marking)),
  };
}

function timelineStep(step: Step, marking: Marking): TimelineStep {
  const marks = LANES.map((lane) => marking(stepKey(lane, step)));
  const has = (wanted: string): boolean => marks.some(({ mark }) => mark === wanted);
  const common = {
    key: stepKey("receipt", step),
    tone: has("failure") ? "bad" : has("notice") ? "open" : "plain",
    tags: unique(marks.flatMap(({ tags }) => tags)),
  } as const;
  const { receipt, entry, mirror, seq = "?" } = step;
  if (!receipt) {
    const state = textAt(entry?.node, "a2a_state") || textAt(mirror?.node?.get("details"), "state");
    return {
      ...common,
      title: `${seq} · no receipt`,
      detail: state && `The other records say ${truncate(state, 40)}`,
    };
  }
  const { node, state, timestamp } = receipt;
  return {
    ...common,
    party: textAt(node, "direction") === "inbound" ? 0 : 1,
    title: `${seq} · ${truncate(state, 40)}`,
    detail: truncate(maskText(`${textAt(node, "journal_state")} · ${textAt(node, "reason_code")}`), 200),
    time: guessedTime(timestamp) ?? String(timestamp),
  };
}
