// Captured A2A traffic and loose Agent Cards. The exchanges inside each case get the same audit, as advice.

import { isAgentCard } from "../../a2a/card.ts";
import { isLogRecord, readLog } from "../../a2a/log.ts";
import type { Capture } from "../../a2a/model.ts";
import { readPreserved } from "../../a2a/preserved.ts";
import { readRawStream } from "../../a2a/raw-stream.ts";
import type { Job, Progress } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { count } from "../../base/text.ts";
import { jsonLines } from "../../json/lines.ts";
import type { JsonNode } from "../../json/node.ts";
import { readJsonRecords } from "../../json/read.ts";
import { hasFailed } from "../../report/outcome.ts";
import type { InputNote } from "../../report/report.ts";
import type { AuditScope, Container, EvidenceItem, EvidenceKind, Found, JsonFile, Run } from "../kind.ts";
import { bodyFilesLayout, gatherBodyFiles } from "./body-files.ts";
import type { TrafficContent } from "./content.ts";
import { type TrafficDetails, trafficDetails, withoutViews } from "./details.ts";
import { captureInHar, opensAsHar, withoutLoneSurrogates } from "./har-file.ts";
import { type Audit, auditCapture } from "./verify/audit.ts";
import { cardDetails } from "./views/card.ts";

export { ENDINGS, isWeakness, WEAKNESSES } from "./catalogue.ts";
export { isTraffic, type TrafficDetails } from "./details.ts";
export { Agents } from "./read/agents.ts";
export { trackTasks } from "./read/tasks.ts";
export {
  type ModelState,
  STAGES,
  TASK_TRACK,
  TASK_TRANSITIONS,
  TRANSITIONS,
  type Visibility,
} from "./verify/lifecycle/model.ts";
export { addressIn, itemsIn } from "./verify/listed.ts";
export { type Arrow, arrowOf, type Conversation, conversationOf, lanesOf } from "./views/conversations.ts";
export { describeCapture } from "./views/facts.ts";
export { UNIDENTIFIED } from "./views/graph.ts";
export { entryKey } from "./views/inspect.ts";
export { describeStep, type TaskPath, taskPath } from "./views/lifecycle.ts";

/** A lean run over more cases than this keeps only the result of an audit that found nothing. */
const AUDITS_KEPT_WHOLE = 3;

const CARD_TRUST = ["agent-card-key", "as_of"];
const AUDIT_TRUST = [...CARD_TRUST, "audit"];

export const trafficKind: EvidenceKind<TrafficContent> = {
  id: "traffic",
  recognize,
  recognizesLast: true,
  layout: bodyFilesLayout,
  gather: gatherBodyFiles,
  isLoneMessage: ({ capture }) => capture?.source === "log" && capture.entries === 1,
  containerOf: ({ id, record, content: { capture } }) =>
    capture && { itemId: id, inputs: [record.name], exchanges: [], receipts: [], capture },
  verify,
};

function* recognize(file: JsonFile): Job<TrafficContent | undefined> {
  if (file.shape === "damaged") {
    const capture = yield* captureInDamaged(file);
    return capture && { capture };
  }
  if (file.shape !== "document")
    return file.records.some(isLogRecord) ? { capture: yield* readLog(file.records) } : undefined;
  if (file.family) return undefined;
  const capture = yield* captureIn(file.document);
  if (capture) return { capture };
  return isAgentCard(file.document) ? { card: file.document } : undefined;
}

function* captureInDamaged({ bytes, tolerated }: JsonFile & { shape: "damaged" }): Job<Capture | undefined> {
  const mended = opensAsHar(bytes) ? withoutLoneSurrogates(bytes) : bytes;
  if (mended !== bytes) {
    const [document, another] = yield* readJsonRecords(mended);
    const capture = another ? undefined : yield* captureInHar(document);
    if (capture) tolerated.push("bodies that are not UTF-8 left unread");
    return capture;
  }
  // A log is often cut off, or has other output between its messages.
  const lines = jsonLines(bytes, isLogRecord);
  return lines ? yield* readLog(lines) : readRawStream(bytes);
}

function* captureIn(document: JsonNode): Job<Capture | undefined> {
  const har = yield* captureInHar(document);
  if (har) return har;
  const records = isLogRecord(document)
    ? [document]
    : ((document.get("result") ?? document).get("tasks")?.items() ?? []);
  return records.some(isLogRecord) ? yield* readLog(records) : undefined;
}

async function verify(items: readonly EvidenceItem<TrafficContent>[], run: Run): Promise<Found[]> {
  const found: Found[] = [];
  const { audit: scope, mostAudited = Infinity } = run.extent;
  const cases = run.containers.filter(({ capture }) => !capture);
  for (const [done, container] of scope === "none" || cases.length > mostAudited ? [] : cases.entries()) {
    const overall = cases.length > 2 ? { stage: "Auditing cases", done, total: cases.length } : undefined;
    found.push(...(await auditCase(container, run, overall)));
  }
  for (const { id, record, content } of items) {
    const { name } = record;
    const { card, capture } = content;
    if (card) found.push({ details: await cardDetails(id, name, card, run.trust), trustUsed: CARD_TRUST });
    if (!capture) continue;
    const audit = await auditOnce(capture, async () => capture, run);
    const subject = name.slice(name.lastIndexOf("/") + 1);
    found.push({ details: trafficDetails(audit, { id, inputs: [name], subject }), trustUsed: AUDIT_TRUST });
  }
  return found;
}

export function auditIdOf(caseId: string): string {
  return `${caseId}/protocol`;
}

export function deferredNote({ inputs, exchanges }: Pick<Container, "inputs" | "exchanges">): InputNote {
  const message = `The advisory protocol audit of its ${count(exchanges.length, "exchange")} was not run. Ask for it in the Protocol tab, or with --audit-large.`;
  return { input: inputs[0] ?? "", kind: "deferred", message };
}

async function auditCase(
  { itemId, inputs, exchanges }: Container,
  run: Run,
  overall?: Progress,
): Promise<Found[]> {
  const subject = run.resultOf(itemId)?.subject;
  if (subject === undefined || exchanges.length === 0) return [];
  if (waitsToBeAsked(exchanges.length, run.extent.audit)) {
    run.note(itemId, deferredNote({ inputs, exchanges }));
    return [];
  }
  const details = await auditOfCase({ itemId, inputs, exchanges }, subject, run, overall);
  if (!run.extent.isLean || (overall?.total ?? 0) <= AUDITS_KEPT_WHOLE || hasFailed(details.result))
    return [{ details, trustUsed: AUDIT_TRUST }];
  // An audit takes more memory than its case, and no report on a queue lays open one that found nothing.
  lastAudits.delete(exchanges);
  return [{ details: withoutViews(details), trustUsed: AUDIT_TRUST }];
}

export function waitsToBeAsked(exchanges: number, audit: AuditScope | undefined): boolean {
  return exchanges > LIMITS.exchangesAudited && audit !== "all";
}

export async function auditOfCase(
  { itemId, inputs, exchanges }: Pick<Container, "itemId" | "inputs" | "exchanges">,
  subject: string,
  run: Pick<Run, "trust" | "runner">,
  overall?: Progress,
): Promise<TrafficDetails> {
  const read = (): Promise<Capture> => run.runner.run(readPreserved(exchanges), overall);
  const audit = await auditOnce(exchanges, read, run, overall);
  return trafficDetails(audit, { id: auditIdOf(itemId), parent: itemId, inputs, subject });
}

/** The last audit of each capture or list of exchanges, so that giving a root does not repeat it. */
const lastAudits = new WeakMap<object, { trust: string; audit: Audit }>();

async function auditOnce(
  source: object,
  read: () => Promise<Capture>,
  run: Pick<Run, "trust" | "runner">,
  overall?: Progress,
): Promise<Audit> {
  const trust = JSON.stringify([run.trust.keys, run.trust.asOf, run.trust.audit]);
  const last = lastAudits.get(source);
  if (last?.trust === trust) return last.audit;
  const capture = last?.audit.traffic.capture ?? (await read());
  const audit = await auditCapture(capture, run.trust, run.runner, overall);
  lastAudits.set(source, { trust, audit });
  return audit;
}
