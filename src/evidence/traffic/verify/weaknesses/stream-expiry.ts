// W4: a stream outlives its credential.

import { asksForStream, type Call } from "../../../../a2a/model.ts";
import { count } from "../../../../base/text.ts";
import { millisecondsOf } from "../../../../base/time.ts";
import type { Caller } from "../../read/callers.ts";
import type { Observation, Traffic } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

export function streamExpiry(traffic: Traffic): Assessment {
  if (traffic.capture.source === "bundle")
    return notAssessable("a bundle keeps neither streams nor credentials");
  const streams = traffic.calls.filter(
    (call) => (call.streamed || asksForStream(call)) && call.outcome !== "error",
  );
  const verdicts = streams.map((stream) => judge(stream, traffic));
  const findings = verdicts.filter((verdict) => typeof verdict === "object");
  if (streams.length === 0) return notApplicable("nothing was streamed", findings);
  return verdicts.includes("unknown")
    ? notAssessable("a stream's timing or its token's lifetime is unknown", findings)
    : clear("every stream ended within its token's lifetime", findings);
}

/** When a token stopped being good. Events may follow until the `deadline`. */
interface CutOff {
  time: number;
  deadline: number;
  event: "expired" | "was revoked";
}

/** Revoking a caller ends the tokens that it then has, and not one that it is issued afterwards. */
function firstCutOff(
  { aliases, credentialAliases, issued, expires }: Caller,
  { settings: { revocations = [] }, thresholds }: Traffic,
  firstUsed: number | undefined,
): CutOff | undefined {
  // A token cannot have been issued after it was used, whatever issue time it states.
  const heldSince = issued === undefined ? -Infinity : Math.min(issued, firstUsed ?? issued);
  const grace = thresholds.expiry_grace_seconds * 1000;
  const all: CutOff[] = [];
  if (expires !== undefined) all.push({ time: expires, deadline: expires + grace, event: "expired" });
  for (const { caller, at } of revocations.filter(({ caller }) => aliases.includes(caller))) {
    const time = millisecondsOf(at);
    if (time !== undefined && (time >= heldSince || credentialAliases.includes(caller)))
      all.push({ time, deadline: time, event: "was revoked" });
  }
  return all.sort((a, b) => a.deadline - b.deadline)[0];
}

function judge(stream: Call, traffic: Traffic): Observation | "clear" | "unknown" {
  const { capture, callerOf, thresholds, tasks } = traffic;
  const caller = callerOf(stream);
  if (!caller) return "unknown";
  const about = [tasks.byCall.get(stream)];
  const { start, end } = capture.dated ? stream : { start: undefined, end: undefined };
  const cutOff = firstCutOff(caller, traffic, capture.localTimes ? undefined : start);
  const seconds = (milliseconds: number): string => count(Math.round(milliseconds / 1000), "second");
  if (!cutOff) {
    const isLong =
      start !== undefined && end !== undefined && end - start > thresholds.long_stream_seconds * 1000;
    return isLong
      ? exposed(`A stream ran for ${seconds(end - start)} on a token of unknown lifetime.`, [stream], about)
      : "unknown";
  }
  const after = (time: number): string => `${seconds(time - cutOff.time)} after its token ${cutOff.event}`;
  const times = stream.updates.map((update) => ("status" in update ? update.status.time : undefined));
  const late = times.findIndex((time) => time !== undefined && time > cutOff.deadline);
  if (late >= 0) {
    const message = `A stream sent ${count(times.length - late, "event")} from ${after(times[late] ?? 0)}.`;
    return observed(message, [stream], about);
  }
  if (end === undefined || capture.localTimes) return "unknown";
  const message = `A stream stayed open for ${after(end)}, though no event is dated that late.`;
  return end > cutOff.deadline ? exposed(message, [stream], about) : "clear";
}
