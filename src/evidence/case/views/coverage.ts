// Which values the trusted root really protects. When in doubt, a value is not covered.

import { type Context, editionsCovered, ownExchange } from "../../../core/context.ts";
import type { Exchange } from "../../../core/format/bundle.ts";
import { ENVELOPE_FIELDS, UNCOMMITTED_EVENT_FIELDS } from "../../../core/format/commitments.ts";
import { anchorOf } from "../../../core/format/contents.ts";
import { readExchange } from "../../../core/format/exchange.ts";
import { type CaseEvent, hashHolds } from "../../../core/format/model.ts";
import { RUNTIME_IDS } from "../../../core/format/remarks.ts";
import { canonicalText } from "../../../json/canonical.ts";
import { type JsonPath, startsWith } from "../../../json/pointer.ts";
import type { Coverage } from "../../../views/inspection.ts";
import { isSupposed } from "../what-if/supposed-root.ts";

export interface Protection {
  at: (path: JsonPath) => Coverage;
  note: string;
}

/** Why the event is not under the trusted root, or undefined when it is. */
export function whyUncovered(context: Context, event: CaseEvent): string | undefined {
  const { trusted } = context;
  if (!trusted) return "No trusted root was given, so nothing here is covered.";
  if (isSupposed(context))
    return "A value was supposed, so this copy has a root of its own. The trusted root covers none of it.";
  if (!hashHolds(event))
    return "This event no longer gives its recorded hash, so none of its fields can be relied on.";
  const covered = editionsCovered(context);
  if (covered === 0) return "The bundle does not give the trusted root, so nothing here is covered by it.";
  if (event.edition > covered)
    return `This came with edition ${event.edition}, and the trusted root is that of edition ${covered}.`;
  return undefined;
}

export function eventProtection(context: Context, event: CaseEvent): Protection {
  const why = whyUncovered(context, event);
  return {
    at: ([name]: JsonPath): Coverage => (why || UNCOMMITTED_EVENT_FIELDS.has(String(name)) ? "none" : "root"),
    note:
      why ??
      "The trusted root covers this event, apart from its stored hashes and proof, which are recomputed instead.",
  };
}

export function exchangeProtection(context: Context, event: CaseEvent, exchange: Exchange): Protection {
  const why = whyUncovered(context, event);
  const anchor = anchorOf(context, event, exchange);
  const envelope = (note: string): Protection => ({
    at: ([name]: JsonPath): Coverage => (anchor && ENVELOPE_FIELDS.includes(String(name)) ? anchor : "none"),
    note,
  });
  if (!why && anchor === "root")
    return envelope(
      "The event commits to this exchange, so the trusted root covers its ten envelope fields.",
    );
  if (anchor === "manifest" && !isSupposed(context))
    return envelope("The trusted manifest lists this exchange's hash. The root itself does not cover it.");
  const bound = why || ownExchange(context, event) !== exchange ? [] : pathsBoundBy(event, exchange);
  return {
    at: (path: JsonPath): Coverage => (bound.some((prefix) => startsWith(path, prefix)) ? "root" : "none"),
    note:
      why ??
      "The root does not cover this exchange as a whole: only the content and identifiers that the event itself records.",
  };
}

/** The parts of an exchange that its event repeats or hashes in committed fields. */
function pathsBoundBy(event: CaseEvent, exchange: Exchange): JsonPath[] {
  const content = readExchange(exchange.node);
  const identifiers = RUNTIME_IDS.flatMap(({ field, inExchange }) => {
    const [claimed, found] = [event.node.get(field), content[inExchange]];
    return claimed && found && canonicalText(claimed) === canonicalText(found.node) ? [found] : [];
  });
  const payload = event.payloadMatches.includes("part")
    ? content.dataPart
    : event.payloadMatches.includes("data")
      ? content.data
      : undefined;
  return (payload ? [...identifiers, payload] : identifiers).map(({ path }) => path);
}

/** One word for a whole exchange. */
export function exchangeCoverage(context: Context, event: CaseEvent, exchange: Exchange): Coverage {
  const { at } = exchangeProtection(context, event, exchange);
  const whole = at(["agent"]);
  return whole === "none" && pathsBoundBy(event, exchange).some((path) => at(path) !== "none")
    ? "partly"
    : whole;
}
