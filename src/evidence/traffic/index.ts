// The protocol audit of captures, of loose cards, and of the exchanges inside each case.

import type { Capture } from "../../a2a/model.ts";
import { readPreserved } from "../../a2a/preserved.ts";
import type { Progress, Runner } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { count } from "../../base/text.ts";
import type { Diagnostics } from "../../report/diagnostics.ts";
import type { Trust } from "../../trust/resolve.ts";
import type { EvidenceItem } from "../../verify/admit-evidence.ts";
import type { ResultDetails } from "../../views/details.ts";
import type { CaseDetails } from "../case/details.ts";
import { trafficDetails } from "./details.ts";
import { type Audit, type AuditTrust, auditCapture } from "./verify/audit.ts";
import { cardDetails } from "./views/card.ts";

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
  { verified, result }: CaseDetails,
  trust: Trust,
  runner: Runner,
  diagnostics: Diagnostics,
  overall?: Progress,
): Promise<ResultDetails[]> {
  const { bundle } = verified.context.model;
  if (bundle.exchanges.length === 0) return [];
  if (bundle.exchanges.length > LIMITS.exchangesAudited && !trust.auditLarge) {
    const exchanges = count(bundle.exchanges.length, "exchange");
    diagnostics.note(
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
    trafficDetails(audit, {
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
): Promise<ResultDetails[]> {
  if (content.kind === "card") return [await cardDetails(id, name, content.card, trust)];
  if (content.kind !== "capture") return [];
  const audit = await auditOnce(content.capture, async () => content.capture, trust, runner);
  return [trafficDetails(audit, { id, inputs: [name], subject: name.slice(name.lastIndexOf("/") + 1) })];
}
