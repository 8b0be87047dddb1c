import { findingsByCheck } from "../../report/check.ts";
import { detailsOf, type ResultDetails } from "../../views/details.ts";
import { THREAD_CATALOGUE } from "./catalogue.ts";
import { threadResult } from "./explain/thread.ts";
import type { VerifiedThread } from "./verify/verify.ts";
import { threadGraph } from "./views/graph.ts";
import { inspect, preimageAt } from "./views/inspect.ts";
import { type CardsOf, partiesTable } from "./views/parties.ts";
import { timelineOf } from "./views/timeline.ts";

export function threadDetails(thread: VerifiedThread, cardsOf: CardsOf): ResultDetails {
  const { context, checks } = thread;
  return detailsOf(
    THREAD_CATALOGUE,
    { result: threadResult(thread), findings: findingsByCheck(checks) },
    (marking) => ({
      graph: () => threadGraph(context, marking),
      inspect: (key) => inspect(context, key),
      preimage: (key, hashId) => preimageAt(context, key, hashId),
      detailViews: () => [timelineOf(context, marking), partiesTable(context, cardsOf)],
    }),
  );
}
