// Checks across the records that are open together. Only validly signed data is compared, so a forgery
// cannot make a producer fail.
import { groupBy } from "../../../base/collections.ts";
import { formatNumber, quote } from "../../../base/text.ts";
import { joinInterims } from "./interims.ts";
import { mismatch } from "./outcome.ts";
import { add, isInterim, type Signed, taskOf } from "./signed.ts";
import type { Verified } from "./verify.ts";

export function checkTogether(all: readonly Verified[]): void {
  const signed = all.filter(
    (one): one is Signed =>
      one.record?.sealed !== undefined && one.properties.producerSignature.status === "PASS",
  );
  const terminals = signed.filter((one) => !isInterim(one));
  findForks(all);
  findRivals(terminals);
  joinInterims(signed.filter(isInterim), terminals);
  linkCitations(all);
}

/**
 * Calls `meet` for each item in a group of two or more. `rival` is an item of the group with another fact,
 * if there is one.
 */
function eachWithRival<T>(
  groups: Iterable<[T, ...T[]]>,
  factOf: (item: T) => unknown,
  meet: (item: T, rival: T | undefined) => void,
): void {
  for (const group of groups) {
    if (group.length < 2) continue;
    const [first] = group;
    const dissenter = group.find((item) => factOf(item) !== factOf(first));
    for (const item of group) meet(item, factOf(item) === factOf(first) ? dissenter : first);
  }
}

function findForks(all: readonly Verified[]): void {
  const checkpoints = all.flatMap((one) =>
    (["checkpoint", "prior"] as const).flatMap((node) => {
      const checkpoint = one.record?.[node];
      return checkpoint && !checkpoint.fault ? [{ one, node, ...checkpoint }] : [];
    }),
  );
  const groups = groupBy(checkpoints, ({ key, size, logId }) => `${key} ${size} ${logId}`);
  eachWithRival(
    groups.values(),
    ({ root }) => root,
    ({ one, node, located, size = 0 }, rival) => {
      if (!rival) return add(one, "log-fork", []);
      const message = `The same key signed another root for this log at size ${formatNumber(size)}, in ${quote(rival.one.evidence.input)}.`;
      add(one, "log-fork", [mismatch(message, located.get("root"), rival.root, node)]);
      one.links.push({ from: node, to: rival.one, label: "The record with the other root" });
    },
  );
}

function findRivals(terminals: readonly Signed[]): void {
  const groups = groupBy(terminals, (one) => taskOf(one, ["tenantId", "contextId", "taskId"]));
  eachWithRival(
    groups.values(),
    ({ record }) => record.evidenceId,
    (one, rival) => {
      if (!rival) return add(one, "rival-record", []);
      const message = `The producer signed another terminal record for this Task, in ${quote(rival.evidence.input)}.`;
      add(one, "rival-record", [
        mismatch(message, one.record.bundle.get("evidenceId"), rival.record.evidenceId, "evidence-id"),
      ]);
      one.links.push({ from: "evidence-id", to: rival, label: "The other terminal record" });
    },
  );
}

function linkCitations(all: readonly Verified[]): void {
  const passes = ({ properties }: Verified): number =>
    Object.values(properties).filter(({ status }) => status === "PASS").length;
  const byId = new Map<string | undefined, Verified>();
  for (const one of all) {
    const rival = byId.get(one.record?.evidenceId);
    if (one.record?.sealed && (!rival || passes(one) > passes(rival))) byId.set(one.record.evidenceId, one);
  }
  for (const one of all) {
    for (const { evidenceId } of one.citations) {
      const callee = evidenceId === one.record?.evidenceId ? undefined : byId.get(evidenceId);
      if (!callee) continue;
      one.callees.set(evidenceId, callee);
      one.links.push({ from: "task", to: callee, label: "A cited record" });
      callee.links.push({ from: "evidence-id", to: one, label: "A Task that cites this record" });
    }
  }
}
