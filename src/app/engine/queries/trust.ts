import { Runner } from "../../../base/job.ts";
import { type RivalOutcomes, rivalOutcomes } from "../../../verify/rival-outcomes.ts";
import type { OpenResults } from "../open-results.ts";

export async function versionsCompared({
  evaluation,
  signal,
}: OpenResults): Promise<RivalOutcomes | undefined> {
  return evaluation && (await rivalOutcomes(evaluation, new Runner({ signal })));
}
