// By when the case existed, as a time-stamp authority says, against the dates of its events and the reviewer's deadline.
import { DAY_SECONDS, millisecondsOf, readTime } from "../../base/time.ts";
import type { Context } from "../context.ts";
import { finding, type Outcome, onEvent, stated } from "../findings.ts";
import { type CaseEvent, hashHolds } from "../format/model.ts";
import type { CustodyTrust, Dating } from "../trust.ts";
import type { Custody, Finding } from "../verdict.ts";
import { reachableFrom } from "./structure.ts";

const DAY_MILLISECONDS = DAY_SECONDS * 1000;

export function checkDating(context: Context, custody: CustodyTrust): Outcome & Pick<Custody, "datings"> {
  const { editions } = context.model;
  const own = editions.map(({ root }) => custody.datings.get(root));
  // An edition holds those before it, so its time-stamp dates them too.
  const datings = own.map((_, index) => own.slice(index).reduce((a, b) => (timeOf(b) < timeOf(a) ? b : a)));
  const findings = editions.flatMap(({ added }, index) => {
    const dating = datings[index];
    return dating ? added.flatMap((event) => postdated(event, dating)) : [];
  });
  const { sealedBefore: before } = custody;
  if (before !== undefined) {
    const edition = editionOfClaim(context);
    const dating = datings[edition - 1];
    if (!(timeOf(dating) <= Number(millisecondsOf(before))))
      findings.push(
        finding("SEAL_NOT_DATED", { kind: "seal not dated", before, edition, existedAt: dating?.time }),
      );
  }
  const examined = datings.filter(Boolean).length;
  return {
    findings,
    examined,
    short: examined > 0 || before !== undefined ? undefined : "NOT_PRESENT",
    datings,
  };
}

function timeOf(dating: Dating | undefined): number {
  return millisecondsOf(dating?.time) ?? Infinity;
}

function postdated(event: CaseEvent, dating: Dating): Finding[] {
  const timestamp = event.node.get("timestamp");
  const text = timestamp?.string ?? "";
  const time = millisecondsOf(text) ?? (readTime(text)?.day ?? -Infinity) * DAY_MILLISECONDS;
  // The day allows for a wrong clock or a missing offset. What an event was changed to later was never stamped.
  if (time <= timeOf(dating) + DAY_MILLISECONDS || !hashHolds(event)) return [];
  const details = { ...onEvent(event, "timestamp"), recorded: stated(timestamp) };
  return [finding("DATED_AFTER_SEALING", { kind: "dated after sealing", existedAt: dating.time }, details)];
}

/** The first that holds the claim, all that it rests on, and every step of the profile. A stamped stub shows nothing. */
function editionOfClaim({ model, profile, finalClaim }: Context): number {
  const cited = finalClaim && reachableFrom(finalClaim);
  return model.events
    .filter((event) => cited?.has(event) || profile.types.has(event.type))
    .reduce((last, { edition }) => Math.max(last, edition), 1);
}
