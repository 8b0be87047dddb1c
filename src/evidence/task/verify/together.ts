// Checks across the records that are open together. Only validly signed data is compared, so a forgery
// cannot make a producer fail.
import { groupBy } from "../../../base/collections.ts";
import { formatNumber, quote } from "../../../base/text.ts";
import { joinInterims } from "./interims.ts";
import { mismatch } from "./outcome.ts";
import { faultsUnder, isInterim, isSigned, type Signed, taskOf } from "./signed.ts";
import { propertiesWith, type Verified } from "./verify.ts";

export function checkTogether(all: readonly Verified[]): void {
  const signed = all.filter(isSigned);
  const terminals = signed.filter((one) => !isInterim(one));
  findForks(all);
  findRivals(terminals);
  joinInterims(signed.filter(isInterim), terminals);
  linkCitations(all);
}

/** Each item in a group of two or more, with an item of its group that has another fact, if there is one. */
function* withRivals<T>(
  groups: ReadonlyMap<string, [T, ...T[]]>,
  factOf: (item: T) => unknown,
): Generator<[item: T, rival: T | undefined]> {
  for (const group of groups.values()) {
    if (group.length < 2) continue;
    const [first] = group;
    const dissenter = group.find((item) => factOf(item) !== factOf(first));
    for (const item of group) yield [item, factOf(item) === factOf(first) ? dissenter : first];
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
  for (const [{ one, node, located, size = 0 }, rival] of withRivals(groups, ({ root }) => root)) {
    const faults = faultsUnder(one, "log-fork");
    if (!rival) continue;
    const message = `The same key signed another root for this log at size ${formatNumber(size)}, in ${quote(rival.one.evidence.input)}.`;
    faults.push(mismatch(message, located.get("root"), rival.root, node));
    one.links.push({ from: node, to: rival.one, label: "The record with the other root" });
  }
}

function findRivals(terminals: readonly Signed[]): void {
  const groups = groupBy(terminals, (one) => taskOf(one, ["tenantId", "contextId", "taskId"]));
  for (const [one, rival] of withRivals(groups, ({ record }) => record.evidenceId)) {
    const faults = faultsUnder(one, "rival-record");
    if (!rival) continue;
    const message = `The producer signed another terminal record for this Task, in ${quote(rival.evidence.input)}.`;
    faults.push(
      mismatch(message, one.record.bundle.get("evidenceId"), rival.record.evidenceId, "evidence-id"),
    );
    one.links.push({ from: "evidence-id", to: rival, label: "The other terminal record" });
  }
}

function linkCitations(all: readonly Verified[]): void {
  const passed = (one: Verified): number => propertiesWith(one, "PASS").length;
  const byId = new Map<string | undefined, Verified>();
  for (const one of all) {
    const rival = byId.get(one.record?.evidenceId);
    if (one.record?.sealed && (!rival || passed(one) > passed(rival))) byId.set(one.record.evidenceId, one);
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
