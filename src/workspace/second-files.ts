// Exchanges may come as a second file. It joins the bundle in its folder whose events it names.
import { groupBy, isDefined, memoize, unique } from "../base/collections.ts";
import { listOf } from "../base/text.ts";
import { type Bundle, withExchangesOf } from "../evidence/case/bundle.ts";
import type { Profile } from "../evidence/case/profile/profile.ts";
import type { Log } from "../intake/log.ts";
import type { Evidence } from "./evidence-door.ts";

export interface Submission {
  id: string;
  bundle: Bundle;
}

/** Remembered, so that a bundle keeps its identity, and its hashed model, from one run to the next. */
const joined: (bundle: Bundle) => (second: Bundle) => Bundle = memoize((bundle) =>
  memoize((second) => withExchangesOf(bundle, second)),
);

export function joinSecondFiles(
  { items, unreadExchanges }: Evidence,
  profiles: readonly Profile[],
  log: Log,
): Submission[] {
  const idFields = unique(profiles.map(({ names }) => names.event_id));
  const submissions = items.flatMap(({ id, content, besideUnreadable }) =>
    content.kind === "bundle"
      ? [{ id, bundle: content.bundle, inDoubt: besideUnreadable && content.bundle.exchanges.length === 0 }]
      : [],
  );
  const byFolder = groupBy(submissions, ({ bundle }) => folderOf(bundle.inputs[0]));
  for (const { content, record } of items) {
    if (content.kind !== "exchanges") continue;
    const named = new Set(content.bundle.exchanges.map(({ eventId }) => eventId).filter(isDefined));
    const isNamed = (id: string | undefined): boolean => id !== undefined && named.has(id);
    const owners = (byFolder.get(folderOf(record.name)) ?? submissions).filter(({ bundle }) =>
      bundle.events.some(({ node }) => idFields.some((field) => isNamed(node.get(field)?.string))),
    );
    const lacking = owners.filter(({ bundle }) => !bundle.exchanges.some(({ eventId }) => isNamed(eventId)));
    const [owner, rival] = lacking;
    if (owner && !rival) owner.bundle = joined(owner.bundle)(content.bundle);
    else {
      log.error(record.name, whyUnpaired(owners, lacking));
      for (const submission of lacking) submission.inDoubt = true;
    }
  }
  const unread = new Set(unreadExchanges.map(folderOf));
  // Rejecting these for lack of exchanges would blame the sender for our own trouble.
  return submissions.filter(({ bundle, inDoubt }) => {
    const [name] = bundle.inputs;
    const waits = (inDoubt || unread.has(folderOf(name))) && lacksExchanges(bundle);
    if (waits)
      log.error(name, "Not verified: it lacks exchanges, and a file that may hold them could not be used.");
    return !waits;
  });
}

function lacksExchanges({ events, exchanges }: Bundle): boolean {
  return events.filter(({ node }) => node.get("a2a_envelope_hash")).length > exchanges.length;
}

function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

function whyUnpaired(owners: readonly Submission[], lacking: readonly Submission[]): string {
  const names = (submissions: readonly Submission[]): string =>
    listOf(submissions.flatMap(({ bundle }) => bundle.inputs));
  if (lacking.length > 1)
    return `It is ambiguous which bundle these exchanges belong to: they name events of ${names(lacking)}. Put each case in a folder of its own.`;
  if (owners.length > 0)
    return `These exchanges were not used: there already are exchanges for the same events in ${names(owners)}, so it is ambiguous which are meant.`;
  return "This file holds only exchanges. Open the bundle whose events they name, from the same folder.";
}
