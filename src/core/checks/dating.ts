// By when the case existed, as a time-stamp authority says, against the dates of its events and the reviewer's deadline.
import { DAY_SECONDS, millisecondsOf, readTime } from "../../base/time.ts";
import type { Context } from "../context.ts";
import { finding, type Outcome, onEvent, stated } from "../findings.ts";
import { hashHolds } from "../format/model.ts";
import type { CustodyTrust } from "../trust.ts";
import type { Custody } from "../verdict.ts";

const DAY_MILLISECONDS = DAY_SECONDS * 1000;

export function checkDating(
  { model }: Context,
  { datings, sealedBefore }: CustodyTrust,
): Outcome & Pick<Custody, "dating"> {
  const dating = datings.get(model.tree.root);
  const existed = millisecondsOf(dating?.time) ?? Infinity;
  const findings = (dating ? model.events : []).flatMap((event) => {
    const timestamp = event.node.get("timestamp");
    const text = timestamp?.string ?? "";
    const time = millisecondsOf(text) ?? (readTime(text)?.day ?? -Infinity) * DAY_MILLISECONDS;
    // The day allows for a wrong clock or a missing offset. What an event was changed to later was never stamped.
    if (time <= existed + DAY_MILLISECONDS || !hashHolds(event)) return [];
    const facts = { kind: "dated after sealing", existedAt: dating?.time ?? "" } as const;
    return finding("DATED_AFTER_SEALING", facts, {
      ...onEvent(event, "timestamp"),
      recorded: stated(timestamp),
    });
  });
  if (sealedBefore !== undefined && !(existed <= Number(millisecondsOf(sealedBefore))))
    findings.push(
      finding("SEAL_NOT_DATED", { kind: "seal not dated", before: sealedBefore, existedAt: dating?.time }),
    );
  const isAsked = dating !== undefined || sealedBefore !== undefined;
  return { findings, examined: dating ? 1 : 0, short: isAsked ? undefined : "NOT_PRESENT", dating };
}
