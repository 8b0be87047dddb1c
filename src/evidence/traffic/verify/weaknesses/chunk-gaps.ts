// W5: artifact chunk gaps. Each artifact is rebuilt as a receiver would have seen it.

import {
  type Artifact,
  type Call,
  isAtRest,
  isInterrupted,
  isSend,
  lastStateIn,
  type Part,
  type Update,
} from "../../../../a2a/model.ts";
import { groupBy, unique } from "../../../../base/collections.ts";
import { quote } from "../../../../base/text.ts";
import { isTerminal } from "../../../../core/format/task-state.ts";
import { sameValue } from "../../../../json/compare.ts";
import { endedBefore, type TrackedTask } from "../../read/tasks.ts";
import { type Observation, type Traffic, taskName } from "../traffic.ts";
import { type Assessment, clear, exposed, notApplicable, notAssessable, observed } from "./assessment.ts";

/** Bounds the work. Past this many channels, each further stream is judged by itself. */
const CHANNELS_CHAINED = 16;

interface Build {
  parts: Part[];
  /** The call that delivered the latest chunk. */
  call: Call;
  appended: boolean;
  closed: boolean;
  /** Delivery broke off, and no snapshot of the task has since supplied what was missed. */
  broken: boolean;
  /** Delivery stopped while the task was at work, so the agent may have replaced the artifact unseen. */
  unwatched: boolean;
  /** The calls between which it changed while nobody was receiving. */
  changedUnseen?: Call[];
  baseless: boolean;
  overrun: boolean;
  /** A snapshot that came after `lastChunk` in the same channel. */
  confirmedBy?: Snapshot;
}

interface Snapshot {
  call: Call;
  artifact: Artifact;
}

export function chunkGaps({ capture, tasks, calls }: Traffic): Assessment {
  if (capture.source === "bundle")
    return notAssessable("a bundle keeps one snapshot of each task, and no chunks");
  const verdicts = tasks.all.flatMap((task) =>
    channelsOf(task).flatMap((channel) =>
      [...rebuild(channel, task)].map(([id, build]) => judge(id, build, task)),
    ),
  );
  const findings = verdicts.filter((verdict) => typeof verdict === "object");
  if (verdicts.includes("unconfirmed"))
    return notAssessable("no later snapshot shows what the chunks should add up to", findings);
  if (calls.some(({ operation, outcome }) => operation === "stream" && outcome === "not preserved"))
    return notAssessable("a stream's body was not preserved", findings);
  return verdicts.includes("clear")
    ? clear("the chunks add up to the later snapshot", findings)
    : notApplicable("no artifact was sent in chunks", findings);
}

/** Streams that follow one another are one channel. Overlapping ones, and each webhook, are judged apart. */
function channelsOf({ calls }: TrackedTask): Call[][] {
  const streams: Call[][] = [];
  for (const call of calls.filter(({ streamed }) => streamed)) {
    const free = streams
      .slice(-CHANNELS_CHAINED)
      .find((channel) => endedBefore(channel.at(-1) as Call, call));
    if (free) free.push(call);
    else streams.push([call]);
  }
  const deliveries = calls.filter(({ operation }) => operation === "webhook");
  return [...streams, ...groupBy(deliveries, ({ endpoint }) => endpoint).values()];
}

function rebuild(channel: readonly Call[], task: TrackedTask): Map<string, Build> {
  const builds = new Map<string, Build>();
  /** The channel last showed a final or an interrupted state, in which no artifact changes. */
  let atRest = false;
  const stopWatching = (): void => {
    for (const build of builds.values()) build.unwatched ||= !atRest;
  };
  const breakOff = (): void => {
    stopWatching();
    for (const build of builds.values()) build.broken ||= !build.closed;
  };
  for (const [position, call] of channel.entries()) {
    const stateBefore = lastStateIn(channel[position - 1]) ?? "UNKNOWN";
    if (call.streamed && position > 0 && !isInterrupted(stateBefore)) breakOff();
    for (const update of call.updates) {
      if (update.kind === "gap") breakOff();
      if (!("taskId" in update) || update.taskId !== task.id) continue;
      if (update.kind === "artifact") addChunk(builds, update, call);
      if (update.kind === "task")
        for (const artifact of update.artifacts) takeSnapshot(builds, { call, artifact }, task);
      const rests = "status" in update && isAtRest(update.status.state);
      // Webhooks arrive in any order, so one that follows the final state does not undo it.
      atRest = rests || (atRest && !call.streamed);
    }
  }
  stopWatching();
  return builds;
}

function startBuild(parts: readonly Part[], call: Call): Build {
  return {
    parts: [...parts],
    call,
    appended: false,
    closed: false,
    broken: false,
    unwatched: false,
    baseless: false,
    overrun: false,
  };
}

function addChunk(
  builds: Map<string, Build>,
  { artifact, append, lastChunk }: Extract<Update, { kind: "artifact" }>,
  call: Call,
): void {
  const base = builds.get(artifact.id);
  const build =
    append && base ? base : { ...startBuild([], call), baseless: append, overrun: base?.overrun ?? false };
  // Webhooks repeat and arrive out of order, and a new turn may reopen an artifact.
  build.overrun ||= build.closed && call.streamed && build.call === call;
  for (const part of artifact.parts) build.parts.push(part);
  build.call = call;
  build.appended ||= append;
  build.closed = lastChunk || (!call.streamed && build.closed);
  build.broken ||= build.unwatched;
  build.unwatched = false;
  build.confirmedBy = undefined;
  builds.set(artifact.id, build);
}

/**
 * Compares a snapshot with the rebuilt artifact if that cannot have changed in between. Otherwise the
 * snapshot replaces it.
 */
function takeSnapshot(builds: Map<string, Build>, snapshot: Snapshot, task: TrackedTask): void {
  const build = builds.get(snapshot.artifact.id);
  const replace = (changedUnseen: Call[] | undefined = build?.changedUnseen): void => {
    builds.set(snapshot.artifact.id, {
      ...startBuild(snapshot.artifact.parts, snapshot.call),
      overrun: build?.overrun ?? false,
      changedUnseen,
    });
  };
  if (!build?.closed || (build.call !== snapshot.call && isSend(snapshot.call))) replace();
  else if (build.confirmedBy && !addsUpTo(build, build.confirmedBy)) return;
  else if (addsUpTo(build, snapshot))
    Object.assign(build, { confirmedBy: snapshot, broken: false, unwatched: false });
  else if (hasTurnBetween(build.call, snapshot.call, task)) replace();
  else if (build.broken || build.unwatched) replace([build.call, snapshot.call]);
  else build.confirmedBy = snapshot;
}

function hasTurnBetween(first: Call, second: Call, { calls }: TrackedTask): boolean {
  return calls.some((call) => isSend(call) && endedBefore(first, call) && !endedBefore(second, call));
}

/** The first snapshot after the chunks, unless a new message came first and may have replaced the artifact. */
function laterSnapshot(
  id: string,
  { call: last }: Build,
  { calls, id: taskId }: TrackedTask,
): Snapshot | undefined {
  for (const call of calls) {
    const isLater = endedBefore(last, call);
    if (isLater && isSend(call)) return undefined;
    const task = call.updates.find((update) => update.kind === "task" && update.taskId === taskId);
    const artifact =
      call !== last &&
      task?.kind === "task" &&
      (isLater || (isTerminal(task.status.state) && call.entry > last.entry && !isSend(call))) &&
      task.artifacts.find((held) => held.id === id);
    if (artifact) return { call, artifact };
  }
  return undefined;
}

function judge(
  id: string,
  build: Build,
  task: TrackedTask,
): Observation | "clear" | "unconfirmed" | "unchunked" {
  const name = `artifact ${quote(id)} of ${taskName(task)}`;
  const { call, appended, closed, broken, unwatched, baseless, overrun } = build;
  if (overrun) return observed(`A chunk was appended to ${name} after its last chunk.`, [call], [task]);
  if (baseless)
    return exposed(`Chunks were appended to ${name}, whose beginning was never seen.`, [call], [task]);
  const snapshot = appended || closed ? (build.confirmedBy ?? laterSnapshot(id, build, task)) : undefined;
  const differs = snapshot !== undefined && closed && !addsUpTo(build, snapshot);
  if (differs && (build.confirmedBy || !(broken || unwatched))) {
    const message = `The chunks of ${name} do not add up to its later snapshot.`;
    return observed(message, [call, snapshot.call], [task]);
  }
  const unexplained = differs ? [call, snapshot.call] : build.changedUnseen;
  if (unexplained) {
    const message = `The chunks of ${name} differ from its later snapshot, but delivery broke off, so a chunk or a replacement may have been missed.`;
    return exposed(message, unexplained, [task]);
  }
  if (snapshot) return "clear";
  if (!appended) return "unchunked";
  if (broken)
    return exposed(`The delivery of ${name} broke off, and no snapshot bridges the gap.`, [call], [task]);
  return closed
    ? "unconfirmed"
    : exposed(`The chunks of ${name} have neither a last chunk nor a later snapshot.`, [call], [task]);
}

function addsUpTo({ parts, call }: Build, { artifact }: Snapshot): boolean {
  return sameContent(parts, artifact.parts) || (!call.streamed && sameInAnyOrder(parts, artifact.parts));
}

function samePart(a: Part, b: Part | undefined): boolean {
  if (a.kind === "text") return b?.kind === "text" && a.text === b.text;
  if (a.kind === "data") return b?.kind === "data" && sameValue(a.data, b.data);
  return b?.kind === "file" && a.url === b.url && a.bytes?.string === b.bytes?.string;
}

/** An agent may merge adjacent text parts when it stores them. */
function merged(parts: readonly Part[]): Part[] {
  const result: Part[] = [];
  for (const part of parts.filter((candidate) => candidate.kind !== "text" || candidate.text !== "")) {
    const last = result.at(-1);
    if (part.kind === "text" && last?.kind === "text") last.text += part.text;
    else result.push({ ...part });
  }
  return result;
}

function sameContent(built: readonly Part[], stored: readonly Part[]): boolean {
  const [ours, theirs] = [merged(built), merged(stored)];
  return ours.length === theirs.length && ours.every((part, index) => samePart(part, theirs[index]));
}

/** For webhooks: whether the stored content can be put together from the delivered chunks, repeats aside. */
function sameInAnyOrder(built: readonly Part[], stored: readonly Part[]): boolean {
  const texts = unique(built.flatMap((part) => (part.kind === "text" && part.text) || []));
  texts.sort((a, b) => b.length - a.length);
  return merged(stored).every((part) =>
    part.kind === "text"
      ? texts.reduce((rest, text) => rest.replaceAll(text, ""), part.text) === ""
      : built.some((other) => samePart(part, other)),
  );
}
