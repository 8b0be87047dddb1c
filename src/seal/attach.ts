// Receipts that are given beside the drafts go to the event whose task they are for.

import { addTo, groupBy } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { listOf, quote } from "../base/text.ts";
import type { Hashed } from "../core/format/bundle.ts";
import type { Profile } from "../core/rules/profile/profile.ts";
import { digestOf } from "../crypto/digest.ts";
import type { LooseReceipt } from "../evidence/kind.ts";
import { parseJson } from "../json/read.ts";
import { membersOf, objectOf, writeJson } from "../json/write.ts";
import { type Draft, eventWith, isNew } from "./draft.ts";

export function attachReceipts(drafts: readonly Draft[], receipts: readonly LooseReceipt[]): Draft[] {
  if (receipts.length === 0) return [...drafts];
  const byTask = groupBy(
    drafts.flatMap(({ bundle, profile }) => bundle.events.map((event) => ({ event, profile }))),
    ({ event }) => event.node.get("a2a_task_id")?.string,
  );
  const entries = new Map<Hashed, Hashed[]>();
  for (const receipt of receipts) {
    const owner = ownerOf(receipt, byTask.get(receipt.taskId) ?? []);
    if (!owner) continue;
    const node = parseJson(writeJson(objectOf({ kind: receipt.kind, content: receipt.content })));
    addTo(entries, owner, { node, input: receipt.input, path: "", hash: digestOf(node) });
  }
  return drafts.map((draft) => {
    const { bundle } = draft;
    const held = new Map(bundle.receipts.map((entry) => [entry.hash, entry]));
    const events = bundle.events.map((event) => {
      const entry = soleEntry(event, entries.get(event) ?? []);
      if (!entry || !isNew(draft, event)) return event;
      held.set(entry.hash, entry);
      return eventWith(membersOf(event.node).set("receipt_sha256", entry.hash), event);
    });
    return { ...draft, bundle: { ...bundle, events, receipts: [...held.values()] } };
  });
}

/** Task ids are only unique within one agent, so among several the event that needs a receipt gets it. */
function ownerOf(
  { taskId, input, optional }: LooseReceipt,
  candidates: readonly { event: Hashed; profile: Profile }[],
): Hashed | undefined {
  const needing = candidates.filter(
    ({ event, profile }) =>
      profile.types.get(event.node.get(profile.names.event_type)?.string ?? "")?.receipt,
  );
  const [owner, rival] = needing.length > 0 ? needing : candidates;
  if (rival)
    throw new InputError(
      `Several events have this receipt's task ${quote(taskId)}. Put it in the draft's receipts, and its hash in one event's receipt_sha256.`,
      input,
    );
  if (!owner && !optional)
    throw new InputError(`No event has this receipt's task ${quote(taskId)} as its a2a_task_id.`, input);
  return owner?.event;
}

function soleEntry(event: Hashed, entries: readonly Hashed[]): Hashed | undefined {
  const [entry] = entries;
  const stated = event.node.get("receipt_sha256");
  if (entry && (entries.some(({ hash }) => hash !== entry.hash) || (stated && !stated.is(entry.hash)))) {
    const sources = [...(stated ? ["its own receipt_sha256"] : []), ...entries.map(({ input }) => input)];
    throw new InputError(
      `An event commits to one receipt, and the one at ${event.path} is given ${listOf(sources)}.`,
      event.input,
    );
  }
  return entry;
}
