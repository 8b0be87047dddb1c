// Compares an interim record, which is sealed while a Task is paused, with the Task's terminal record.
import { addTo, groupBy, isDefined, memoize, unique } from "../../../base/collections.ts";
import { fromUtf8 } from "../../../base/text.ts";
import type { LocatedJson } from "../read/located-json.ts";
import type { Checkpoint } from "../read/record/checkpoint.ts";
import { asciiHash, countIn } from "../read/record/hashing.ts";
import { fault } from "./outcome.ts";
import { faultsUnder, type Signed, speakerOf, taskOf } from "./signed.ts";

/** Bounds the work. A Task should have one terminal record, and any others are copies or are reported as rivals. */
const TERMINALS_PER_INTERIM = 16;

/** The extension does not say where a payload cites an interim record, so any digest in it counts as a citation. */
const digestsOf: (payload: LocatedJson) => ReadonlySet<string> = memoize(({ node }) => {
  const text = fromUtf8(asciiHash(node.toPlain())?.bytes ?? new Uint8Array());
  return new Set(text.match(/(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/g));
});

export function joinInterims(interims: readonly Signed[], terminals: readonly Signed[]): void {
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
    for (const terminal of unique(found.flatMap((list = []) => list.slice(0, TERMINALS_PER_INTERIM)))) {
      const problems = interimProblems(interim, terminal);
      const isJoined = [ownCheckpoint(terminal), provenPrior(terminal)].some((later) =>
        sameLog(ownCheckpoint(interim), later),
      );
      for (const [one, other, label] of [
        [interim, terminal, "The terminal record"],
        [terminal, interim, "An interim record"],
      ] as const) {
        const faults = problems.map((problem) => fault(problem, one.record.sealed, "payload"));
        faultsUnder(one, "interim-mismatch").push(...faults);
        one.links.push({ from: "payload", to: other, label });
        if (!isJoined)
          one.doubts["interim-records"] =
            "The records fit, but no consistency proof joins their checkpoints.";
      }
    }
  }
}

function provenPrior(one: Signed): Checkpoint | undefined {
  return ownCheckpoint(one) && one.outcomes["log-history"]?.length === 0 ? one.record.prior : undefined;
}

function sameLog(a: Checkpoint | undefined, b: Checkpoint | undefined): boolean {
  return a !== undefined && b !== undefined && a.size === b.size && a.root === b.root;
}

function interimProblems(interim: Signed, terminal: Signed): string[] {
  const [early, late] = [interim.record, terminal.record];
  const isOther = ["taskId", "contextId", "tenantId"].some(
    (name) => early.sealed.text(name) !== late.sealed.text(name),
  );
  return [
    isOther ? "The interim record is about another Task than the terminal one." : undefined,
    digestsOf(late.sealed).has(early.evidenceId as string)
      ? undefined
      : "The terminal payload does not cite the interim record's id.",
    logProblem(ownCheckpoint(interim), ownCheckpoint(terminal)),
  ].filter(isDefined);
}

/**
 * The record's checkpoint, if it includes the record and is signed by the producer or a trusted key.
 * Anyone could have attached another.
 */
function ownCheckpoint({ record: { checkpoint, capsule }, properties }: Signed): Checkpoint | undefined {
  const isOwn =
    properties.checkpointSignature.status === "PASS" ||
    (!checkpoint?.fault && checkpoint?.key === capsule?.key);
  return isOwn && properties.localInclusion.status === "PASS" ? checkpoint : undefined;
}

function logProblem(early: Checkpoint | undefined, late: Checkpoint | undefined): string | undefined {
  if (!early || !late) return undefined;
  if (early.logId !== late.logId) return "The interim and terminal records are in different logs.";
  if ((early.size ?? 0) > (late.size ?? 0))
    return "The interim record's checkpoint is later than the terminal one's.";
  const isNext = early.size === countIn(late.located.node.get("prev_size"));
  return isNext && early.root !== late.located.text("prev_root")
    ? "The terminal checkpoint continues another log than the one that holds the interim record."
    : undefined;
}
