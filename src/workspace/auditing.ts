// The protocol audit of captures, of loose cards, and of the exchanges inside each case.

import type { Capture } from "../a2a/model.ts";
import { readPreserved } from "../a2a/preserved.ts";
import { LIMITS } from "../base/limits.ts";
import type { Progress, Runner } from "../base/task.ts";
import { count } from "../base/text.ts";
import type { CaseDossier } from "../evidence/case/dossier.ts";
import { type Audit, type AuditTrust, auditCapture } from "../evidence/traffic/audit.ts";
import { cardDossier } from "../evidence/traffic/cards/dossier.ts";
import { trafficDossier } from "../evidence/traffic/dossier.ts";
import type { Log } from "../intake/log.ts";
import type { Dossier } from "../result/dossier.ts";
import type { EvidenceItem } from "./evidence-door.ts";
import type { Trust } from "./trust-door.ts";

/** The last audit of each capture or bundle. Giving a root changes nothing in it. */
const lastAudits = new WeakMap<object, { trust: string; audit: Audit }>();

async function auditOnce(
  owner: object,
  read: () => Promise<Capture>,
  trust: AuditTrust,
  runner: Runner,
  overall?: Progress,
): Promise<Audit> {
  const spelled = JSON.stringify([trust.keys, trust.asOf, trust.audit]);
  const last = lastAudits.get(owner);
  const audit =
    last?.trust === spelled
      ? last.audit
      : await auditCapture(last?.audit.traffic.capture ?? (await read()), trust, runner, overall);
  lastAudits.set(owner, { trust: spelled, audit });
  return audit;
}

export function auditIdOf(caseId: string): string {
  return `${caseId}/protocol`;
}

/** Advisory: it stands beside the case's decision and never changes it. */
export async function auditOfCase(
  { verified, result }: CaseDossier,
  trust: Trust,
  runner: Runner,
  log: Log,
  overall?: Progress,
): Promise<Dossier[]> {
  const { bundle } = verified.context.model;
  if (bundle.exchanges.length === 0) return [];
  if (bundle.exchanges.length > LIMITS.exchangesAudited && !trust.auditLarge) {
    const exchanges = count(bundle.exchanges.length, "exchange");
    log.note(
      bundle.inputs[0],
      "deferred",
      `The advisory protocol audit of its ${exchanges} was not run. Ask for it in the Protocol tab, or with --audit-large.`,
    );
    return [];
  }
  const audit = await auditOnce(
    bundle,
    () => runner.run(readPreserved(bundle.exchanges), overall),
    trust,
    runner,
    overall,
  );
  return [
    trafficDossier(audit, {
      id: auditIdOf(result.id),
      parent: result.id,
      inputs: result.inputs,
      subject: result.subject,
    }),
  ];
}

export async function auditOfItem(
  { id, record: { name }, content }: EvidenceItem,
  trust: AuditTrust,
  runner: Runner,
): Promise<Dossier[]> {
  if (content.kind === "card") return [await cardDossier(id, name, content.card, trust)];
  if (content.kind !== "capture") return [];
  const audit = await auditOnce(content.capture, async () => content.capture, trust, runner);
  return [trafficDossier(audit, { id, inputs: [name], subject: name.slice(name.lastIndexOf("/") + 1) })];
}
