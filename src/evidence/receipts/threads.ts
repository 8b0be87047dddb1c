// Threads of message receipts and capability cards, each tied to the other by the peer's key.

import { addTo, groupBy, unique } from "../../base/collections.ts";
import type { Runner } from "../../base/job.ts";
import { count, quote } from "../../base/text.ts";
import { sha256Hex } from "../../crypto/sha256.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { Body } from "../../trust/body.ts";
import { bodyRecord, hmacKeyRecord } from "../../trust/stated.ts";
import type { EvidenceItem, Found, Run } from "../kind.ts";
import type { ReceiptsContent } from "./content.ts";
import { threadDetails } from "./details.ts";
import type { StoreFile } from "./read/lines.ts";
import { readStore, type Store } from "./read/store.ts";
import { nameOfTask, type ThreadName, threadNamesIn, threadOf } from "./read/thread.ts";
import { tagsByFolder } from "./verify/hmac-keys.ts";
import { pinsFor } from "./verify/signer.ts";
import { type VerifiedThread, verifyThread } from "./verify/verify.ts";
import { capabilityDetails } from "./views/card.ts";
import type { CardsOf } from "./views/parties.ts";

interface OpenStore {
  id: string;
  store: Store;
  names: ThreadName[];
}

type FoundThread = Omit<Found, "details"> & { thread: VerifiedThread };

/** By a folder's first file, so that a change of trust checks no signature again. */
const lastRead = new WeakMap<object, { digest: string; store: Store }>();

export const THREAD_TRUST = ["receipt-signer-key", "as_of"];

export async function verifyThreadsAndCards(
  items: readonly EvidenceItem<ReceiptsContent>[],
  run: Run,
): Promise<Found[]> {
  const { trust, runner, diagnostics } = run;
  const threads = await verifyThreads(await storesIn(items, runner), run);
  for (const { record, content } of items)
    if (content.type === "lone-receipt")
      diagnostics.error(
        record.name,
        "This is one message receipt, which cannot show that its thread is whole. Open its .sdd folder.",
      );
  const byPeer = new Map<string | undefined, VerifiedThread[]>();
  for (const { thread } of threads)
    for (const peer of unique(thread.context.signed.map(({ receipt }) => receipt.peer)))
      addTo(byPeer, peer, thread);
  const { asOf, expectedCardIssuer, audit } = trust;
  const trustUsed = ["capability-issuer-key", "as_of", "audit", "expected_card_issuer"];
  const settings = {
    asOf,
    expectedIssuer: expectedCardIssuer,
    issuers: pinsFor("capability-issuer", trust),
    policy: audit.card_policy ?? {},
  };
  const cards = items.flatMap(({ id, record, content }) => {
    if (content.type !== "card") return [];
    const { fingerprint } = content.card;
    const context = { ...content.card, ...settings, input: record.name };
    const details = capabilityDetails(id, context, byPeer.get(fingerprint) ?? []);
    return { fingerprint, trustUsed, details };
  });
  const byKey = groupBy(cards, ({ fingerprint }) => fingerprint);
  const cardsOf: CardsOf = (peer) => byKey.get(peer)?.map(({ details }) => details.result) ?? [];
  return [
    ...threads.map(({ thread, ...rest }) => ({ ...rest, details: threadDetails(thread, cardsOf) })),
    ...cards,
  ];
}

async function storesIn(
  items: readonly EvidenceItem<ReceiptsContent>[],
  runner: Runner,
): Promise<OpenStore[]> {
  const stores: OpenStore[] = [];
  for (const { id, record, content } of items) {
    if (content.type !== "folder") continue;
    const first = content.files[0] as StoreFile;
    const last = lastRead.get(first);
    const store =
      last?.digest === record.sha256 ? last.store : await readStore(record.name, content.files, runner);
    lastRead.set(first, { digest: record.sha256, store });
    stores.push({ id, store, names: threadNamesIn(store) });
  }
  return stores;
}

/** A chosen thread is sought in the folders that know of it, or else found wanting in all. */
function narrowed(stores: OpenStore[], chosen: string | undefined, diagnostics: Diagnostics): OpenStore[] {
  if (chosen === undefined) {
    for (const { store } of stores.filter(({ names }) => names.length === 0))
      diagnostics.error(store.name, "This folder holds no message receipts, and no record of any.");
    return stores;
  }
  if (stores.length === 0)
    diagnostics.error(
      "from-thread",
      `No .sdd folder is open in which to look for the thread ${quote(chosen)}.`,
    );
  const knowing = stores.filter(({ names }) => names.some(({ taskId }) => taskId === chosen));
  return (knowing.length > 0 ? knowing : stores).map((open) => ({ ...open, names: [nameOfTask(chosen)] }));
}

async function verifyThreads(all: OpenStore[], { trust, runner, diagnostics }: Run): Promise<FoundThread[]> {
  const stores = narrowed(all, trust.thread, diagnostics);
  const keyed = await tagsByFolder(all, trust.hmacKeys, runner, diagnostics);
  const pins = pinsFor("receipt-signer", trust);
  const tasks = unique(stores.flatMap(({ names }) => names).map(({ taskId }) => taskId));
  const bodies = bodiesByTask(trust.bodies, tasks, diagnostics);
  const threads: FoundThread[] = [];
  const used = new Set<Body>();
  for (const { id, store, names } of stores) {
    const chosen = keyed.get(id);
    const isKeyInDoubt = chosen === "in doubt";
    const { key, tags } = (!isKeyInDoubt && chosen) || {};
    for (const [done, name] of names.entries()) {
      await runner.pause({ stage: "Verifying threads", done, total: names.length });
      const thread = threadOf(store, name);
      const own = bodies.get(name.taskId) ?? [];
      const held = new Set(own.length > 0 ? thread.signed.map((step) => step.id) : []);
      for (const body of own) if (held.has(body.seq)) used.add(body);
      const context = {
        ...thread,
        pins,
        isNamed: trust.thread !== undefined,
        tags,
        isKeyInDoubt,
        bodies: new Map(own.map(({ seq, sha256 }) => [seq, sha256])),
      };
      threads.push({
        thread: verifyThread(`${id}/${sha256Hex(name.runId ?? name.slug).slice(0, 12)}`, context),
        itemId: id,
        trustUsed: [
          ...THREAD_TRUST,
          ...(key ? [hmacKeyRecord(key)] : []),
          ...own.filter((body) => used.has(body)).map(bodyRecord),
        ],
      });
    }
  }
  for (const { source, seq } of [...bodies.values()].flat().filter((body) => !used.has(body)))
    diagnostics.note(source, "skipped", `There is no receipt ${seq} to compare this body with.`);
  return threads;
}

/** Compared with the wrong thread, an honest body would accuse it. So a doubtful one is an input error. */
function bodiesByTask(
  bodies: readonly Body[],
  tasks: readonly (string | undefined)[],
  diagnostics: Diagnostics,
): Map<string | undefined, Body[]> {
  const placed = bodies.flatMap((body) => {
    if (body.task_id !== undefined || tasks.length === 1)
      return { ...body, task_id: body.task_id ?? tasks[0] };
    diagnostics.error(
      body.source,
      `A body needs exactly one thread, and the evidence has ${count(tasks.length, "thread")}. Name one with --from-thread.`,
    );
    return [];
  });
  const agreed = [...groupBy(placed, ({ task_id, seq }) => `${seq} ${task_id}`).values()].flatMap(
    ([first, ...others]) => {
      const rival = others.find(({ sha256 }) => sha256 !== first.sha256);
      if (rival)
        diagnostics.error(
          rival.source,
          `It differs from ${first.source}, the other body for message ${first.seq}, so neither is used.`,
        );
      return rival ? [] : first;
    },
  );
  return groupBy(agreed, ({ task_id }) => task_id);
}
