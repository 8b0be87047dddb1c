// Whether the record is about this Task: its ids and state, every Message and every Artifact.

import { count, quote } from "../../../base/text.ts";
import { isTerminal } from "../../../core/format/task-state.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import { countIn } from "../read/record/hashing.ts";
import type { EvidenceRecord } from "../read/record/record.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import { messagesOf, type TaskView } from "../read/transport/task-view.ts";
import { Comparison, type Content, sentenceOf } from "./content.ts";
import {
  type Fault,
  failed,
  fault,
  inconclusive,
  mismatch,
  passed,
  type Verdict,
  verdict,
} from "./outcome.ts";

/** Bounds the work: a client that polls can capture any number of copies of the finished Task. */
const MOST_COMPARISONS = 200_000;

export interface Binding {
  verdict: Verdict;
  /** The transcript's entries in order, then Messages that it lacks, then the Artifacts. */
  contents: Content[];
}

export function sequenceFaults(payload: LocatedJson): Fault[] {
  const seen = new Set<string | undefined>();
  const entries = payload.get("transcript")?.items() ?? [];
  const misplaced = entries.findIndex(({ node }, place) => countIn(node.get("sequence")) !== place);
  const repeated = entries.find((entry) => seen.size === seen.add(entry.text("messageId")).size);
  const faults: Fault[] = [];
  if (misplaced >= 0) {
    const stated = entries[misplaced]?.get("sequence") ?? entries[misplaced];
    faults.push(
      mismatch("The transcript is not numbered 0, 1, 2… in order.", stated, `${misplaced}`, "payload"),
    );
  }
  if (repeated) {
    const message = `The transcript has the Message ${quote(shown(repeated.get("messageId")))} twice.`;
    faults.push(fault(message, repeated, "payload"));
  }
  return faults;
}

export function taskBinding(
  record: EvidenceRecord,
  evidence: TaskEvidence,
  expectedAuthority: string | undefined,
): Binding {
  const payload = record.payload?.located;
  if (!payload) return { verdict: verdict("NOT_PRESENT", "The bundle has no payload."), contents: [] };
  const comparison = new Comparison(payload, evidence.captured !== undefined);
  const { task } = evidence;
  if (!task) {
    const contents = comparison.transcript.map((entry) => comparison.entryAlone(entry));
    return { verdict: verdict("NOT_CHECKED", "There is no Task to compare the record with."), contents };
  }
  const repeats = evidence.snapshots.filter((view) => view !== task && isTerminal(view.state));
  const artifacts = comparison.artifacts(task);
  const compared = repeats.slice(0, Math.ceil(MOST_COMPARISONS / (artifacts.length + 1)));
  const contents = [
    ...compareMessages(comparison, task, evidence.captured?.messages ?? earlierMessages(evidence)),
    ...artifacts,
    ...compared.flatMap((view) =>
      comparison.artifacts(view).filter(({ item, standing }) => item && standing === "differs"),
    ),
  ];
  const faults = [
    ...[task, ...compared].flatMap((view) => headingFaults(payload, view)),
    ...authorityFaults(record, expectedAuthority),
    ...["transcript", "nonEvidenceArtifacts"]
      .filter((name) => payload.get(name)?.node.type !== "array")
      .map((name) => fault(`The payload's ${name} is not a list.`, payload, "payload")),
    ...sequenceFaults(payload),
    ...contents.flatMap(contentFault),
  ];
  if (faults.length > 0) return { verdict: failed(faults), contents };
  const open = contents.filter(({ standing }) => standing === "unproven").map(sentenceOf);
  if (!task.whole) open.push("The capture may lack some of the Task's Artifacts.");
  if (compared.length < repeats.length) open.push("Not every copy of the finished Task was compared.");
  return {
    verdict: open.length > 0 ? unproven(open) : matching(contents, record.sealed === payload),
    contents,
  };
}

function authorityFaults({ authority, payload }: EvidenceRecord, expected: string | undefined): Fault[] {
  if (expected === undefined || authority?.node.string === expected) return [];
  const message = "The record names another authority than the one that you expect.";
  return [mismatch(message, authority ?? payload?.located, expected, "payload")];
}

function earlierMessages({ snapshots, task }: TaskEvidence): LocatedJson[] {
  return snapshots.filter((view) => view !== task).flatMap(messagesOf);
}

function unproven(open: readonly string[]): Verdict {
  const more =
    open.length > 3 ? ` ${count(open.length - 3, "more item is", "more items are")} unproven.` : "";
  return inconclusive(
    `Nothing is shown to differ, but not all is proven. ${open.slice(0, 3).join(" ")}${more}`,
  );
}

function matching(contents: readonly Content[], isSealed: boolean): Verdict {
  const [messages, artifacts] = ["Message", "Artifact"].map((noun) =>
    count(contents.filter(({ kind }) => kind === noun).length, noun),
  );
  const caveat = isSealed ? "" : " But this payload is not the one behind the evidence id.";
  return passed(
    `The payload matches the Task's ids and state, and the text of ${messages} and ${artifacts}.${caveat}`,
  );
}

function headingFaults(payload: LocatedJson, { id, contextId, state, whole }: TaskView): Fault[] {
  const compare = (member: string, noun: string, actual: string | undefined): Fault[] => {
    const stated = payload.get(member);
    const differs =
      (stated && stated.node.type !== "string") || (stated?.node.string || undefined) !== actual;
    const message = `The record states another ${noun} than the Task has.`;
    return differs ? [mismatch(message, stated ?? payload, actual ?? "none", ["task", "payload"])] : [];
  };
  return [
    ...compare("taskId", "task id", id ?? ""),
    ...(contextId === undefined && !whole ? [] : compare("contextId", "context", contextId)),
    ...compare("terminalState", "state", `TASK_STATE_${state}`),
  ];
}

function contentFault(content: Content, index: number): Fault[] {
  const { standing, item, entry, commitment, hash } = content;
  if (standing !== "differs") return [];
  const found = fault(sentenceOf(content), item ?? entry, `content:${index}`, ["task", "payload"]);
  const hashDiffers = hash && hash.digest !== commitment?.node.string;
  return [hashDiffers ? { ...found, recorded: shown(commitment), recomputed: hash.digest } : found];
}

const GRAVITY: Record<Content["standing"], number> = { matches: 0, unproven: 1, differs: 2 };

/**
 * Every copy of a Message is compared, and the worst outcome is kept, so that a matching copy cannot hide
 * one that differs.
 */
function compareMessages(
  comparison: Comparison,
  task: TaskView,
  captured: readonly LocatedJson[],
): Content[] {
  const paired = new Map<number, Content>();
  const unlisted = new Map<string, Content>();
  const keep = <K>(kept: Map<K, Content>, key: K, content: Content): void => {
    const before = kept.get(key);
    if (!before || GRAVITY[content.standing] > GRAVITY[before.standing]) kept.set(key, content);
  };
  const walk = (
    messages: readonly LocatedJson[],
    isOrdered: (message: LocatedJson, place: number) => boolean,
    disorder: Content["standing"],
  ): void => {
    let latest = -1;
    for (const message of messages) {
      const [content, place] = [comparison.message(message), comparison.placeOf(message)];
      if (place === undefined) {
        keep(unlisted, content.name, content);
        continue;
      }
      const counts = isOrdered(message, place);
      keep(paired, place, content);
      if (counts && place < latest)
        keep(paired, place, { ...content, standing: disorder, why: "is in another order in the record" });
      if (counts) latest = Math.max(latest, place);
    }
  };
  walk(messagesOf(task), (message, place) => message !== task.statusMessage || !paired.has(place), "differs");
  // Calls may overlap, so another order in a capture is only unproven, and not a failure.
  walk(captured, (_, place) => !paired.has(place), "unproven");
  return [
    ...comparison.transcript.map((entry, place) => paired.get(place) ?? comparison.entryAlone(entry)),
    ...unlisted.values(),
  ];
}
