import type { Capture } from "../../../a2a/model.ts";
import { type Job, mapInBatches, type Progress, type Runner } from "../../../base/job.ts";
import { capitalize, count, quote } from "../../../base/text.ts";
import type { KeyTrust } from "../../../core/anchors/signatures.ts";
import { statusOf } from "../../../core/findings.ts";
import { checkOf, type FullCheck, notChecked } from "../../../report/check.ts";
import { type AuditSettings, DEFAULT_THRESHOLDS } from "../../../trust/audit-settings.ts";
import { capturedKeys } from "../../../trust/key-sets.ts";
import { ENDINGS, type WeaknessId } from "../catalogue.ts";
import { Agents } from "../read/agents.ts";
import { callerFinder } from "../read/callers.ts";
import { findDelegations } from "../read/delegation.ts";
import { trackTasks } from "../read/tasks.ts";
import { judgeCard } from "./cards/signatures.ts";
import { replayCall, replayTask } from "./lifecycle/replay.ts";
import { callsWithoutBody, isCardFetch, lifecycleFinding, type Traffic } from "./traffic.ts";
import { type Assessment, notAssessable } from "./weaknesses/assessment.ts";
import { lostIdentity, scopeGrowth } from "./weaknesses/auth-chains.ts";
import { chunkGaps } from "./weaknesses/chunk-gaps.ts";
import { circularDelegation } from "./weaknesses/loops.ts";
import { sharedContext } from "./weaknesses/shared-context.ts";
import { signingKeys } from "./weaknesses/signing-keys.ts";
import { unattestedSkills } from "./weaknesses/skills.ts";
import { staleState } from "./weaknesses/stale-state.ts";
import { streamExpiry } from "./weaknesses/stream-expiry.ts";
import { missingTimeouts } from "./weaknesses/timeouts.ts";
import { webhooks } from "./weaknesses/webhooks.ts";

export interface Audit {
  traffic: Traffic;
  checks: FullCheck[];
}

const RULES: Record<WeaknessId, (traffic: Traffic) => Assessment> = {
  W1: unattestedSkills,
  W2: signingKeys,
  W3: sharedContext,
  W4: streamExpiry,
  W5: chunkGaps,
  W6: staleState,
  W7: webhooks,
  W8: scopeGrowth,
  W9: lostIdentity,
  W10: circularDelegation,
  W11: missingTimeouts,
};

export async function auditCapture(
  capture: Capture,
  trust: KeyTrust & { audit: AuditSettings },
  runner: Runner,
  overall?: Progress,
): Promise<Audit> {
  // A HAR file need not list its entries in the order in which they started.
  const dated = capture.source === "har" && capture.calls.every(({ start }) => start !== undefined);
  const calls = dated ? [...capture.calls].sort((a, b) => (a.start ?? 0) - (b.start ?? 0)) : capture.calls;
  const agents = new Agents(calls);
  const keys = capturedKeys(capture.keySets);
  const cards = new Map(
    await Promise.all(
      agents.distinctCards.map(async (card) => [card, await judgeCard(card, trust, keys)] as const),
    ),
  );
  const callerOf = callerFinder(trust.audit);
  const tasks = trackTasks(calls, agents);
  const delegations = findDelegations(calls, agents, tasks, callerOf);
  const thresholds = { ...DEFAULT_THRESHOLDS, ...trust.audit.thresholds };
  const settings = trust.audit;
  const traffic = { capture, calls, agents, cards, callerOf, tasks, delegations, settings, thresholds };
  return { traffic, checks: await runner.run(runChecks(traffic), overall) };
}

/** Why a feature that the evidence does not show may still have been used. */
function whyUnseen({ capture, calls, cards }: Traffic): string | undefined {
  if (capture.source === "bundle") return "a bundle keeps only one snapshot of each task";
  const lacking = callsWithoutBody(calls).length;
  if (lacking > 0) return `a body is missing from ${count(lacking, "call")}`;
  return cards.size === 0 && calls.every(isCardFetch) ? "no body was preserved" : undefined;
}

function* runChecks(traffic: Traffic): Job<FullCheck[]> {
  const checks = [yield* lifecycleCheck(traffic)];
  const unseen = whyUnseen(traffic);
  for (const [id, rule] of Object.entries(RULES)) {
    yield { stage: "Auditing", done: checks.length, total: 12 };
    const assessed = rule(traffic);
    const { otherwise, reason } =
      unseen !== undefined && assessed.otherwise === "NOT_PRESENT" ? notAssessable(unseen) : assessed;
    const findings = assessed.findings.map((observation) => ({ code: id, ...observation }));
    const status = findings.length > 0 ? statusOf(findings, "INCONCLUSIVE") : otherwise;
    const summary = `${capitalize(ENDINGS[status])}: ${findings.length > 0 ? count(findings.length, "finding") : reason}`;
    checks.push({ id, layer: "weaknesses", status, summary, findings });
  }
  return checks;
}

function* lifecycleCheck(traffic: Traffic): Job<FullCheck> {
  const { capture, tasks, calls, agents } = traffic;
  const findings = [
    ...(yield* mapInBatches("Replaying tasks", tasks.all, (task) => replayTask(task, traffic))),
    ...(yield* mapInBatches("Replaying calls", calls, (call) => replayCall(call, traffic))),
    agents.all
      .flatMap(({ cards }) => cards.filter(({ card }) => card.inMemoryForm).slice(0, 1))
      .map(({ card, call }) =>
        lifecycleFinding("CARD_IN_MEMORY_FORM", `The card of ${quote(card.name)} is not valid v1.0.`, [call]),
      ),
    capture.unreadable.map(({ entry, path, reason }) => ({
      ...lifecycleFinding("UNREADABLE_ENTRY", `Entry ${entry} could not be read: ${reason}.`, []),
      entries: [entry],
      path,
    })),
  ].flat();
  const outcome =
    tasks.all.length > 0
      ? { summary: `${count(tasks.all.length, "task")} replayed` }
      : notChecked("No task was preserved");
  return checkOf("lifecycle", "protocol", { ...outcome, findings });
}
