// What a saved review keeps for custody. Confirmations and time-stamps count however they arrive, so it keeps them as
// evidence, and with them each file that a time-stamp covers, byte for byte.
import { groupBy } from "../base/collections.ts";
import type { Context } from "../core/context.ts";
import { OwnRecords } from "../evidence/case/index.ts";
import { restoreRecords, type SavedRecords, saveRecords } from "../trust/party-records.ts";
import type { Item } from "../verify/open/open.ts";
import { distinctItems, rootsIn, type Stamp } from "../verify/time-stamps.ts";
import type { Evaluation } from "../verify/workspace.ts";

function confirmationsIn({ evidence, trust }: Evaluation): Item[] {
  return distinctItems([...evidence.deliveries.flat(), ...trust.files], "confirmation");
}

function filesOf({ token, covered, roots }: Stamp): Item[] {
  const items = roots.size > 0 ? covered.flatMap(({ item }) => item ?? []) : [];
  return [token, ...items.filter((item) => rootsIn(item).length > 0)];
}

export function custodyItems(evaluation: Evaluation): Item[] {
  return [...confirmationsIn(evaluation), ...evaluation.stamps.flatMap(filesOf)];
}

/** `roots` are those of the case. A token over a list would need that list, which names other cases. */
export function custodyItemsOfCase(
  evaluation: Evaluation,
  caseIds: ReadonlySet<string | undefined>,
  roots: ReadonlySet<string | undefined>,
): { items: Item[]; lacksList: boolean } {
  const dating = evaluation.stamps.filter((stamp) => [...roots].some((root) => stamp.roots.has(root ?? "")));
  const own = dating.filter((stamp) =>
    filesOf(stamp)
      .flatMap(rootsIn)
      .every((root) => roots.has(root)),
  );
  const confirmations = confirmationsIn(evaluation).filter(
    ({ content }) => content.role === "confirmation" && caseIds.has(content.signed.confirmation.caseId),
  );
  return { items: [...confirmations, ...own.flatMap(filesOf)], lacksList: own.length < dating.length };
}

/** Each party's records of these cases, and no other line. */
export function recordsOfCases(all: readonly SavedRecords[], cases: readonly Context[]): SavedRecords[] {
  return [...groupBy(all.map(restoreRecords), ({ party }) => party).values()].flatMap((files) => {
    const records = new OwnRecords(files.flatMap(({ parts }) => parts));
    const shares = cases.flatMap(
      ({ model, targetCase = "" }) => records.sorted(model.names).cases.get(targetCase) ?? [],
    );
    const requests = cases.flatMap(({ targetCase }) => records.unansweredIn(targetCase));
    const kept = new Set(
      shares
        .flatMap(({ events, receipts }) => [
          ...receipts,
          ...[...events.values()].flatMap(({ lines, copies }) => [...lines, ...copies]),
        ])
        .map(({ node }) => node),
    );
    for (const { node } of requests) kept.add(node);
    return files.map((file) => saveRecords(file, ({ node }) => kept.has(node)));
  });
}
