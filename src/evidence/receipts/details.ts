import type { Graph } from "../../graph/graph.ts";
import type { DetailView } from "../../views/detail-view.ts";
import type { ResultDetails } from "../../views/details.ts";
import type { Inspection, Preimage } from "../../views/inspection.ts";
import { markingBy } from "../../views/marking.ts";
import { THREAD_CHECKS, THREAD_LIMITS, THREAD_QUALIFIERS, type ThreadCheck } from "./catalogue.ts";
import { describeThreadCode, type VerifiedThread } from "./verify/verify.ts";
import { threadGraph } from "./views/graph.ts";
import { inspect, preimageAt } from "./views/inspect.ts";
import { partiesTable } from "./views/parties.ts";
import { timelineOf } from "./views/timeline.ts";

/** The results of the open capability cards that hold a key, by its fingerprint. */
export type CardsOf = (fingerprint: string) => readonly ResultDetails["result"][];

export function threadDetails(
  { result, context, checks, causes }: VerifiedThread,
  cardsOf: CardsOf,
): ResultDetails {
  const findings = new Map(checks.map((check) => [check.id, check.findings]));
  const marking = markingBy(findings, describeThreadCode);
  return {
    result,
    findings,
    causes,
    limits: THREAD_LIMITS[result.decision],
    qualifiers: THREAD_QUALIFIERS.filter((code) => result.notices.includes(code)),
    describe: describeThreadCode,
    checkTitle: (id: string): string => THREAD_CHECKS[id as ThreadCheck].title,
    graph: (): Graph => threadGraph(context, marking),
    inspect: (key: string): Inspection | undefined => inspect(context, key),
    preimage: (key: string, hashId: string): Preimage | undefined => preimageAt(context, key, hashId),
    detailViews: (): DetailView[] => [timelineOf(context, marking), partiesTable(context, cardsOf)],
  };
}
