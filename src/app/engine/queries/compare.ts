import { Runner } from "../../../base/job.ts";
import { type Comparison, compareCases } from "../../../evidence/case/views/compare.ts";
import { fold } from "../../../graph/fold.ts";
import { type Drawing, layOut } from "../../../graph/layout.ts";
import type { OpenResults } from "../open-results.ts";

export async function compare(
  open: OpenResults,
  first: string,
  second: string,
  unmasked: boolean,
): Promise<Omit<Comparison, "graph"> & { drawing: Drawing }> {
  const { graph, ...comparison } = await new Runner({ signal: open.signal }).run(
    compareCases(open.case(first), open.case(second), unmasked),
  );
  return { ...comparison, drawing: layOut(fold(graph)) };
}
