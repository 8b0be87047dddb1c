// Words a protocol audit for the report.
import { maskText } from "../../../a2a/secrets.ts";
import { unique } from "../../../base/collections.ts";
import { count, listOf } from "../../../base/text.ts";
import { isFailure } from "../../../core/findings.ts";
import { codesOf, findingsIn, reportedCheck } from "../../../report/check.ts";
import type { CheckStatus, Result, TrafficFacts } from "../../../report/report.ts";
import { WEAKNESSES, type WeaknessId } from "../catalogue.ts";
import { lastState } from "../read/tasks.ts";
import type { Audit } from "../verify/audit.ts";
import { pathOf } from "../verify/lifecycle/path.ts";
import { describeExtent, extentOf } from "./extent.ts";

const LISTED = 1000;

export type Identity = Pick<Result, "id" | "inputs" | "subject" | "parent">;

/** What was read, for the report. It holds no content and no credentials. */
function factsOf(audit: Audit): TrafficFacts {
  const { capture, calls, agents, tasks, cards } = audit.traffic;
  const total = (operation: string): number => calls.filter((call) => call.operation === operation).length;
  return {
    extent: extentOf(audit),
    entries: capture.entries,
    card_fetches: total("card"),
    calls: calls.length - total("card") - total("webhook"),
    webhook_deliveries: total("webhook"),
    unrelated: capture.unrelated,
    unreadable: capture.unreadable.length,
    errors: calls
      .flatMap(({ entry, error }) => (error ? [{ entry, code: error.code }] : []))
      .slice(0, LISTED),
    agents: agents.all.slice(0, LISTED).map(({ name, cards: seen }) => ({
      name: maskText(name),
      cards: unique(seen.flatMap(({ card }) => cards.get(card)?.verdict ?? [])),
    })),
    task_count: tasks.all.length,
    tasks: tasks.all.slice(0, LISTED).map((task) => ({
      id: maskText(task.id),
      agent: maskText(task.agent.name),
      context_id: masked(task.sightings[0]?.update.contextId),
      states_seen: pathOf(task)
        .filter(({ call }) => call)
        .map(({ state }) => state),
      final_state: lastState(task),
    })),
  };
}

function masked(text: string | undefined): string | undefined {
  return text && maskText(text);
}

function describeFindings(checks: Audit["checks"], extent: TrafficFacts["extent"]): string {
  if (extent === "none")
    return "Nothing could be audited, so this capture shows neither a fault nor its absence.";
  const withStatus = (wanted: CheckStatus): string[] =>
    checks.filter(({ status, layer }) => status === wanted && layer === "weaknesses").map(({ id }) => id);
  const observed = withStatus("FAIL").map(
    (id) => `${id} (${WEAKNESSES[id as WeaknessId].title.toLowerCase()})`,
  );
  const violations = checks[0]?.findings.filter(isFailure).length ?? 0;
  const found = [
    violations > 0 ? count(violations, "protocol violation") : "no protocol violation",
    observed.length > 0 ? `the pattern of ${listOf(observed)}` : "no observed weakness",
  ];
  const exposed = withStatus("INCONCLUSIVE");
  return `${extent === "part" ? "What could be read" : "The traffic"} shows ${found.join(" and ")}.${exposed.length > 0 ? ` It is exposed to ${listOf(exposed, 11)}.` : ""}`;
}

export function auditResult(audit: Audit, identity: Identity): Result {
  const { checks } = audit;
  const facts = factsOf(audit);
  return {
    ...identity,
    advisory: identity.parent !== undefined,
    anchored: false,
    kind: "traffic",
    decision: null,
    // Nobody can capture a case's exchanges again.
    summary: identity.parent
      ? describeFindings(checks, "whole")
      : `${describeFindings(checks, facts.extent)} ${describeExtent(audit)}`,
    ...codesOf(findingsIn(checks)),
    checks: checks.map(reportedCheck),
    traffic: facts,
  };
}
