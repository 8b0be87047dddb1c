// The next edition of a sealed case: what the parts hold that is new, and nothing that would change what was sealed.

import { groupBy, unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { listOf, quote } from "../base/text.ts";
import type { Bundle, Hashed } from "../core/format/bundle.ts";
import { editionWithRoot } from "../core/format/editions.ts";
import type { CaseEvent, CaseModel } from "../core/format/model.ts";
import type { FieldNames } from "../core/rules/profile/profile.ts";
import {
  type Copy,
  changedMembers,
  compareExchange,
  exchangeDifferences,
  latestCopies,
} from "../evidence/case/index.ts";
import type { Merged } from "./merge.ts";
import type { Remarks } from "./reconcile.ts";
import { intactModelOf } from "./sealed-cases.ts";

/** By case id: the latest of the editions that were given. */
export function* latestEditions(
  bundles: readonly Bundle[],
  names: FieldNames,
): Job<Map<string | undefined, CaseModel>> {
  const latest = new Map<string | undefined, CaseModel>();
  for (const [caseId, ofCase] of groupBy(bundles, ({ majorityCaseId }) => majorityCaseId)) {
    const models: CaseModel[] = [];
    for (const bundle of ofCase)
      models.push(yield* intactModelOf(bundle, names, "This bundle cannot be extended"));
    const last = models.reduce((a, b) => (b.editions.length > a.editions.length ? b : a));
    const rival = models.find(({ tree }) => editionWithRoot(last.editions, tree.root) === 0);
    if (rival)
      throw new InputError(
        `This and ${last.bundle.inputs[0]} are different sealings of case ${quote(caseId ?? "")}. Give only the one to extend.`,
        rival.bundle.inputs[0],
      );
    latest.set(caseId, last);
  }
  return latest;
}

/** The sealed case with the new records of `merged`, which may hold the sealed ones too. */
export function extended(merged: Merged, earlier: CaseModel): Merged {
  const { draft } = merged;
  const { bundle, byId, names } = earlier;
  const remarks = { caseId: merged.caseId, conflicts: [...merged.conflicts], warnings: [] };
  const idOf = ({ node }: Hashed): string => node.get(names.event_id)?.string ?? "";
  const copies = groupBy(latestCopies(draft), ({ eventId }) => eventId);
  for (const own of draft.events) {
    const [sealed] = byId.get(idOf(own)) ?? [];
    if (sealed) compareEvent(sealed, own, names, remarks);
  }
  for (const sealed of earlier.events) compareCopies(sealed, copies.get(sealed.id) ?? [], remarks);
  const added = draft.events.filter((event) => !byId.has(idOf(event)));
  const receipts = new Set(bundle.receipts.map(({ hash }) => hash));
  return {
    ...remarks,
    // What merging said of the sealed events was said when they were sealed.
    warnings: [
      ...remarks.warnings,
      ...merged.warnings.filter((one) => added.some((event) => one.includes(quote(idOf(event))))),
    ],
    isWhole: false,
    earlier,
    draft: {
      ...bundle,
      inputs: unique([...draft.inputs, ...bundle.inputs]) as Bundle["inputs"],
      events: [...bundle.events, ...added],
      exchanges: [...bundle.exchanges, ...draft.exchanges.filter(({ eventId = "" }) => !byId.has(eventId))],
      receipts: [...bundle.receipts, ...draft.receipts.filter(({ hash }) => !receipts.has(hash))],
    },
  };
}

function compareEvent(sealed: CaseEvent, own: Hashed, names: FieldNames, remarks: Remarks): void {
  const changed = changedMembers(sealed.node, own.node, names);
  const unsealed = own.node
    .names()
    .filter((name) => own.node.get(name) && !sealed.node.get(name) && name !== names.predecessor_event_ids);
  if (changed.length > 0)
    remarks.conflicts.push(
      `${own.input} at ${own.path} would change ${listOf(changed.map(quote))} of the sealed event ${quote(sealed.id)}`,
    );
  else if (unsealed.length > 0)
    remarks.warnings.push(
      `The event ${quote(sealed.id)} stays as it was sealed, without the ${listOf(unsealed.map(quote))} that ${own.input} states.`,
    );
}

function compareCopies(sealed: CaseEvent, copies: readonly Copy[], remarks: Remarks): void {
  const [[own], [exchange]] = [copies, sealed.exchanges];
  if (!own) return;
  const kinds = compareExchange(sealed, copies).map(({ kind }) => kind);
  const contradicts =
    exchange && exchangeDifferences(exchange.node, own.node).some(({ kind }) => kind !== "missing");
  if (kinds.includes("later"))
    remarks.warnings.push(
      `The task behind ${quote(sealed.id)} has gone on since it was sealed, and stays as it was. Its party can record the outcome as a new event of the same type that rests on it.`,
    );
  else if (kinds.includes("disowned") && contradicts)
    remarks.conflicts.push(
      `${own.input} at ${own.path} would change the sealed exchange for ${quote(sealed.id)}`,
    );
  else if (kinds.includes("disowned"))
    remarks.warnings.push(
      `The event ${quote(sealed.id)} stays as it was sealed, without all that ${own.input} holds of its exchange.`,
    );
}
