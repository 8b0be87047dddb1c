import { unique } from "../base/collections.ts";
import { OUTSIDER } from "../report/audience.ts";
import type { Report } from "../report/report.ts";
import { stampsOn } from "../report/time-stamp-wording.ts";
import type { Judged } from "../views/basis.ts";
import { wordedFor } from "../views/published.ts";
import { filesShown } from "./documents.ts";

/**
 * The report as it concerns one result and those inside it. What is filed with one case must not
 * name the other cases that were open, or trust that played no part.
 */
export function reportOn(report: Report, [shown, ...inner]: readonly [Judged, ...Judged[]]): Report {
  const { result, basis } = shown;
  const own = {
    ...report,
    trust: unique([shown, ...inner].flatMap((one) => one.basis.trust())),
    results: [result, ...inner.map((one) => one.result)],
  };
  const reconciliation = report.reconciliation.filter(({ results }) => results?.includes(result.id));
  const isAlone =
    report.results.every(({ id, parent }) => (parent ?? id) === result.id) &&
    reconciliation.length === report.reconciliation.length;
  if (isAlone) return own;
  const messages = new Set(reconciliation.map(({ message }) => message));
  return {
    ...own,
    inputs: [...filesShown(wordedFor(shown, OUTSIDER))],
    time_stamps: stampsOn(report, [result]),
    errors: report.errors.filter(({ message }) => messages.has(message)),
    notes: [...basis.notes],
    reconciliation,
  };
}
