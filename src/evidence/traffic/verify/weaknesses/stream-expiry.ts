// W4: a stream outlives its credential.

import type { Call } from "../../../../a2a/model.ts";
import { count } from "../../../../base/text.ts";
import { millisecondsOf } from "../../../../base/time.ts";
import type { Finding } from "../../../../report/report.ts";
import type { AuditSettings } from "../../../../trust/audit-settings.ts";
import type { Caller } from "../../read/callers.ts";
import type { Traffic } from "../traffic.ts";
import { type Assessment, clear, findingsFor, notApplicable, notAssessable } from "./assessment.ts";

const { observed, exposed } = findingsFor("W4");

export function streamExpiry(traffic: Traffic): Assessment {
  if (traffic.capture.source === "bundle")
    return notAssessable("a bundle keeps neither streams nor credentials");
  const streams = traffic.calls.filter(
    ({ operation, outcome, streamed }) =>
      (streamed || operation === "stream" || operation === "subscribe") && outcome !== "error",
  );
  const verdicts = streams.map((stream) => judge(stream, traffic));
  const findings = verdicts.filter((verdict) => typeof verdict === "object");
  if (streams.length === 0) return notApplicable("nothing was streamed", findings);
  return verdicts.includes("unknown")
    ? notAssessable("a stream's timing or its token's lifetime is unknown", findings)
    : clear("every stream ended within its token's lifetime", findings);
}

/** Revoking a caller ends the tokens that it then has, and not one that it is issued afterwards. */
function revocationTimes(
  { aliases, credentialAliases, issued }: Caller,
  { revocations = [] }: AuditSettings,
  firstUsed: number | undefined,
): number[] {
  // A token cannot have been issued after it was used, whatever issue time it states.
  const heldSince = issued === undefined ? -Infinity : Math.min(issued, firstUsed ?? issued);
  return revocations.flatMap(({ caller, at }) => {
    const time = millisecondsOf(at);
    if (time === undefined || !aliases.includes(caller)) return [];
    return time >= heldSince || credentialAliases.includes(caller) ? [time] : [];
  });
}

function judge(
  stream: Call,
  { capture, callerOf, settings, thresholds, tasks }: Traffic,
): Finding | "clear" | "unknown" {
  const caller = callerOf(stream);
  const task = tasks.byCall.get(stream);
  const about = task && [task];
  const { start, end } = capture.dated ? stream : { start: undefined, end: undefined };
  const [cutOff] = [
    ...(caller?.expires === undefined
      ? []
      : [{ time: caller.expires, grace: thresholds.expiry_grace_seconds * 1000, event: "expired" }]),
    ...(caller ? revocationTimes(caller, settings, capture.localTimes ? undefined : start) : []).map(
      (time) => ({
        time,
        grace: 0,
        event: "was revoked",
      }),
    ),
  ].sort((a, b) => a.time + a.grace - (b.time + b.grace));
  const seconds = (milliseconds: number): string => count(Math.round(milliseconds / 1000), "second");
  if (!cutOff) {
    const long =
      caller &&
      start !== undefined &&
      end !== undefined &&
      end - start > thresholds.long_stream_seconds * 1000;
    return long
      ? exposed(`A stream ran for ${seconds(end - start)} on a token of unknown lifetime.`, [stream], about)
      : "unknown";
  }
  const times = stream.updates.map((update) => ("status" in update ? update.status.time : undefined));
  const late = times.findIndex((time) => time !== undefined && time > cutOff.time + cutOff.grace);
  if (late >= 0) {
    return observed(
      `A stream sent ${count(times.length - late, "event")} from ${seconds((times[late] ?? 0) - cutOff.time)} after its token ${cutOff.event}.`,
      [stream],
      about,
    );
  }
  if (end === undefined || capture.localTimes) return "unknown";
  return end > cutOff.time + cutOff.grace
    ? exposed(
        `A stream stayed open for ${seconds(end - cutOff.time)} after its token ${cutOff.event}, though no event is dated that late.`,
        [stream],
        about,
      )
    : "clear";
}
