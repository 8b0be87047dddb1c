// Threads of message receipts and capability cards, each tied to the other by the peer's key.
import { addTo, groupBy, unique } from "../base/collections.ts";
import type { Runner } from "../base/task.ts";
import { count, quote } from "../base/text.ts";
import { capabilityDossier } from "../evidence/receipts/cards/dossier.ts";
import { threadDossier } from "../evidence/receipts/dossier.ts";
import { pinsFor } from "../evidence/receipts/signer.ts";
import { hashOf } from "../evidence/receipts/spelling.ts";
import type { StoreFile } from "../evidence/receipts/store/lines.ts";
import { readStore, type Store } from "../evidence/receipts/store/store.ts";
import { nameOfTask, type ThreadName, threadNamesIn, threadOf } from "../evidence/receipts/thread.ts";
import { type VerifiedThread, verifyThread } from "../evidence/receipts/verify.ts";
import type { Log } from "../intake/log.ts";
import type { Dossier } from "../result/dossier.ts";
import type { Body } from "../trust/body.ts";
import type { EvidenceItem } from "./evidence-door.ts";
import { tagsByFolder } from "./hmac-keys.ts";
import type { Found } from "./judging.ts";
import type { Trust } from "./trust-door.ts";
import { bodyRecord, hmacKeyRecord } from "./trust-records.ts";

interface OpenStore {
  id: string;
  item: EvidenceItem;
  store: Store;
  names: ThreadName[];
}

type FoundThread = Omit<Found, "dossier"> & { thread: VerifiedThread };

/** By a folder's first file, so that a change of trust checks no signature again. */
const lastRead = new WeakMap<object, { digest: string; store: Store }>();

export async function receiptDossiers(
  items: readonly EvidenceItem[],
  trust: Trust,
  runner: Runner,
  log: Log,
): Promise<Found[]> {
  const threads = await verifyThreads(await storesIn(items, runner), trust, runner, log);
  const byPeer = new Map<string | undefined, VerifiedThread[]>();
  for (const { thread } of threads)
    for (const peer of unique(thread.context.signed.map(({ receipt }) => receipt.peer)))
      addTo(byPeer, peer, thread);
  const { asOf, expectedIssuer, expectedCardIssuer, audit } = trust;
  const alsoUsed = [expectedCardIssuer === undefined ? "expected_issuer" : "expected_card_issuer"];
  const settings = {
    asOf,
    expectedIssuer: expectedCardIssuer ?? expectedIssuer,
    issuers: pinsFor("capability-issuer", trust),
    policy: audit.card_policy ?? {},
  };
  const cards = items.flatMap((item) => {
    const { id, record, content } = item;
    if (content.kind !== "capability-card") return [];
    const { fingerprint } = content.card;
    const context = { ...content.card, ...settings, input: record.name };
    return {
      fingerprint,
      items: [item],
      alsoUsed,
      dossier: capabilityDossier(id, context, byPeer.get(fingerprint) ?? []),
    };
  });
  const byKey = groupBy(cards, ({ fingerprint }) => fingerprint);
  const cardsOf = (peer: string): Dossier["result"][] =>
    byKey.get(peer)?.map(({ dossier }) => dossier.result) ?? [];
  return [
    ...threads.map(({ thread, ...rest }) => ({ ...rest, dossier: threadDossier(thread, cardsOf) })),
    ...cards,
  ];
}

async function storesIn(items: readonly EvidenceItem[], runner: Runner): Promise<OpenStore[]> {
  const stores: OpenStore[] = [];
  for (const item of items) {
    const { id, record, content } = item;
    if (content.kind !== "store") continue;
    const first = content.files[0] as StoreFile;
    const last = lastRead.get(first);
    const store =
      last?.digest === record.sha256 ? last.store : await readStore(record.name, content.files, runner);
    lastRead.set(first, { digest: record.sha256, store });
    stores.push({ id, item, store, names: threadNamesIn(store) });
  }
  return stores;
}

/** A chosen thread is sought in the folders that know of it, or else found wanting in all. */
function narrowed(stores: OpenStore[], chosen: string | undefined, log: Log): OpenStore[] {
  if (chosen === undefined) {
    for (const { store } of stores.filter(({ names }) => names.length === 0))
      log.error(store.name, "This folder holds no message receipts, and no record of any.");
    return stores;
  }
  if (stores.length === 0)
    log.error("from-thread", `No .sdd folder is open in which to look for the thread ${quote(chosen)}.`);
  const knowing = stores.filter(({ names }) => names.some(({ taskId }) => taskId === chosen));
  return (knowing.length > 0 ? knowing : stores).map((open) => ({ ...open, names: [nameOfTask(chosen)] }));
}

async function verifyThreads(
  all: OpenStore[],
  trust: Trust,
  runner: Runner,
  log: Log,
): Promise<FoundThread[]> {
  const stores = narrowed(all, trust.thread, log);
  const keyed = await tagsByFolder(all, trust.hmacKeys, runner, log);
  const pins = pinsFor("receipt-signer", trust);
  const bodies = bodiesByTask(
    trust.bodies,
    stores.flatMap(({ names }) => names),
    log,
  );
  const threads: FoundThread[] = [];
  const used = new Set<Body>();
  for (const { id, item, store, names } of stores) {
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
        tags,
        isKeyInDoubt,
        bodies: new Map(own.map(({ seq, sha256 }) => [seq, sha256])),
      };
      threads.push({
        thread: verifyThread(`${id}/${hashOf(name.runId ?? name.slug).slice(0, 12)}`, context),
        items: [item],
        alsoUsed: [
          ...(key ? [hmacKeyRecord(key)] : []),
          ...own.filter((body) => used.has(body)).map(bodyRecord),
        ],
      });
    }
  }
  for (const { source, seq } of [...bodies.values()].flat().filter((body) => !used.has(body)))
    log.note(source, "skipped", `There is no receipt ${seq} to compare this body with.`);
  return threads;
}

/** Compared with the wrong thread, an honest body would accuse it. So a doubtful one is an input error. */
function bodiesByTask(
  bodies: readonly Body[],
  names: readonly ThreadName[],
  log: Log,
): Map<string | undefined, Body[]> {
  const tasks = unique(names.map(({ taskId }) => taskId));
  const placed = bodies.flatMap((body) => {
    if (body.task_id !== undefined || tasks.length === 1)
      return { ...body, task_id: body.task_id ?? tasks[0] };
    log.error(
      body.source,
      `A body needs exactly one thread, and the evidence has ${count(tasks.length, "thread")}. Name one with --from-thread.`,
    );
    return [];
  });
  const agreed = [...groupBy(placed, ({ task_id, seq }) => `${seq} ${task_id}`).values()].flatMap(
    ([first, ...others]) => {
      const rival = others.find(({ sha256 }) => sha256 !== first.sha256);
      if (rival)
        log.error(
          rival.source,
          `It differs from ${first.source}, the other body for message ${first.seq}, so neither is used.`,
        );
      return rival ? [] : first;
    },
  );
  return groupBy(agreed, ({ task_id }) => task_id);
}
