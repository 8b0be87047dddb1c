// Checks across the records that are open together. Only what a key really signed can accuse it.
import { isInterrupted } from "../../../a2a/model.ts";
import { stateOf } from "../../../a2a/objects.ts";
import { addTo, groupBy, isDefined, memoize, unique } from "../../../base/collections.ts";
import { formatNumber, fromUtf8, quote } from "../../../base/text.ts";
import type { RuleCode } from "../catalogue.ts";
import type { Checkpoint } from "../record/checkpoint.ts";
import { asciiHash } from "../record/hashing.ts";
import type { EvidenceRecord } from "../record/record.ts";
import type { Spot } from "../spot.ts";
import type { Verified } from "../verify.ts";
import { type Fault, fault, mismatch } from "./outcome.ts";

/** A Task has one terminal record, so only copies and rivals lie past this. */
const TERMINALS_PER_INTERIM = 16;

/** A record whose payload is signed, by a trusted key or not. */
type Signed = Verified & { record: EvidenceRecord & { sealed: Spot } };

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

function add(one: Verified, code: RuleCode, faults: readonly Fault[]): void {
  const before = one.outcomes[code];
  if (Array.isArray(before)) before.push(...faults);
  else one.outcomes[code] = [...faults];
}

function isInterim({ record }: Signed): boolean {
  return isInterrupted(stateOf(record.sealed.node.get("terminalState")));
}

/** The same for two records of one key, or of keys that the reviewer trusts for one authority. */
function speakerOf({ record, properties }: Signed): string {
  const isTrusted = properties.identityAuthorityBinding.status === "PASS";
  return JSON.stringify([record.authority?.node.string, isTrusted || record.capsule?.key]);
}

function taskOf(one: Signed, members: readonly string[]): string {
  return speakerOf(one) + JSON.stringify(members.map((name) => one.record.sealed.text(name)));
}

/** Calls `meet` for each item that has a counterpart in its group, with one that differs if there is one. */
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
    ({ one, node, spot, size = 0 }, rival) => {
      if (!rival) return add(one, "log-fork", []);
      const message = `The same key signed another root for this log at size ${formatNumber(size)}, in ${quote(rival.one.evidence.input)}.`;
      add(one, "log-fork", [mismatch(message, spot.get("root"), rival.root, node)]);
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

/** The extension names no member for an interim id, so every digest in the payload counts. */
const digestsOf: (payload: Spot) => ReadonlySet<string> = memoize(
  ({ node }) =>
    new Set(
      fromUtf8(asciiHash(node.toPlain())?.bytes ?? new Uint8Array()).match(
        /(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/g,
      ),
    ),
);

function joinInterims(interims: readonly Signed[], terminals: readonly Signed[]): void {
  if (interims.length === 0) return;
  const byTask = groupBy(terminals, (one) => taskOf(one, ["tenantId", "taskId"]));
  const citing = new Map<string, Signed[]>();
  for (const one of terminals)
    for (const id of digestsOf(one.record.sealed)) addTo(citing, speakerOf(one) + id, one);
  for (const interim of interims) {
    const found = [
      byTask.get(taskOf(interim, ["tenantId", "taskId"])),
      citing.get(speakerOf(interim) + interim.record.evidenceId),
    ];
    for (const terminal of unique(
      found.filter(isDefined).flatMap((list) => list.slice(0, TERMINALS_PER_INTERIM)),
    )) {
      const problems = interimProblems(interim, terminal);
      const isJoined = [terminal.record.checkpoint, provenPrior(terminal)].some((later) =>
        sameLog(interim.record.checkpoint, later),
      );
      for (const [one, other, label] of [
        [interim, terminal, "The terminal record"],
        [terminal, interim, "An interim record"],
      ] as const) {
        add(
          one,
          "interim-mismatch",
          problems.map((problem) => fault(problem, one.record.sealed, "payload")),
        );
        one.links.push({ from: "payload", to: other, label });
        if (!isJoined)
          one.doubts["interim-records"] =
            "The records fit, but no consistency proof joins their checkpoints.";
      }
    }
  }
}

function provenPrior({ record, outcomes }: Signed): Checkpoint | undefined {
  return outcomes["log-history"]?.length === 0 ? record.prior : undefined;
}

function sameLog(a: Checkpoint | undefined, b: Checkpoint | undefined): boolean {
  return a !== undefined && b !== undefined && !a.fault && !b.fault && a.size === b.size && a.root === b.root;
}

function interimProblems({ record: interim }: Signed, { record: terminal }: Signed): string[] {
  // A checkpoint that anyone could have attached says nothing against the other record.
  const [early, late] = [interim, terminal].map(({ checkpoint, capsule }) =>
    checkpoint && !checkpoint.fault && [capsule?.key, terminal.checkpoint?.key].includes(checkpoint.key)
      ? checkpoint
      : undefined,
  );
  const problems: [unknown, string][] = [
    [
      ["taskId", "contextId", "tenantId"].some(
        (name) => interim.sealed.text(name) !== terminal.sealed.text(name),
      ),
      "The interim record is about another Task than the terminal one.",
    ],
    [
      !digestsOf(terminal.sealed).has(interim.evidenceId as string),
      "The terminal payload does not cite the interim record's id.",
    ],
    [early && late && early.logId !== late.logId, "The interim and terminal records are in different logs."],
    [
      early && late && early.logId === late.logId && (early.size ?? 0) > (late.size ?? 0),
      "The interim record's checkpoint is later than the terminal one's.",
    ],
    [
      early &&
        late &&
        early.logId === late.logId &&
        early.size === Number(late.spot.node.get("prev_size")?.toPlain()) &&
        early.root !== late.spot.text("prev_root"),
      "The terminal checkpoint continues another log than the one that holds the interim record.",
    ],
  ];
  return problems.filter(([applies]) => applies).map(([, problem]) => problem);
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
