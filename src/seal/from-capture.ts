// Turns a capture into parts that can be sealed, by a mapping or by the metadata of its own messages.

import { LOG_FORMAT } from "../a2a/call-lines.ts";
import { readCard } from "../a2a/card.ts";
import { definedMembers, hasFailed, TaskThread } from "../a2a/envelope.ts";
import { type Call, type Capture, isSend, partsOf } from "../a2a/model.ts";
import { describeRedactions, withoutSecrets } from "../a2a/secrets.ts";
import { eventOfStep, type Step, statedStep, stepIn } from "../a2a/step.ts";
import { counter, groupBy } from "../base/collections.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import type { Job } from "../base/job.ts";
import { count, quote } from "../base/text.ts";
import { BUNDLE_FORMAT, type Bundle, hashBundle, readBundle } from "../core/format/bundle.ts";
import { contentOfRecords } from "../core/format/records.ts";
import type { TaskState } from "../core/format/task-state.ts";
import type { FieldNames } from "../core/rules/profile/profile.ts";
import type { Provenance } from "../evidence/case/index.ts";
import { Agents, trackTasks } from "../evidence/traffic/index.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, objectOf, writeJson } from "../json/write.ts";
import type { Mapping, MappingStep } from "./mapping.ts";

/** A task of a capture, as the sealer is shown it. */
export interface CapturedTask {
  caseId: string | undefined;
  agent: string;
  occurrence: number;
  entry: number;
  state: TaskState;
  /** What its own data calls it, as a suggestion. */
  statedType: string | undefined;
}

interface Mappable extends CapturedTask {
  thread: TaskThread;
  /** Those that its calls carried. */
  credentials: string[];
  card: JsonNode | undefined;
  /** A mapping that was made when the agent's card was not known names the agent by its address. */
  byAddress: { agent: string | undefined; occurrence: number };
  /** The capture tool had garbled some of its text, and that was undone. */
  isRestored: boolean;
}

/** `caseId` is used for tasks that name no case. */
export function tasksOf({ calls }: Capture, caseId?: string): Mappable[] {
  const agents = new Agents(calls);
  const occurrence = counter<string>();
  return trackTasks(calls, agents).all.flatMap((task): Mappable | [] => {
    const first = task.origin ?? task.calls.find(isSend);
    if (!first) return [];
    const thread = new TaskThread(first);
    for (const call of task.calls.filter(({ operation }) => operation !== "list")) {
      const response = call.raw.responses.findLast((one) => !one.get("error"));
      for (const update of call.updates)
        if ("taskId" in update && update.taskId === task.id) thread.absorb(call, update, response);
      if (hasFailed(call)) thread.fail(call.raw.responses.at(-1));
    }
    const own = statedIn(first, "case_id", true) ?? caseId;
    const agent = task.agent.name;
    return {
      caseId: own,
      agent,
      occurrence: occurrence(JSON.stringify([own, agent])),
      byAddress: {
        agent: first.endpoint,
        occurrence: occurrence(JSON.stringify([own, "at", first.endpoint])),
      },
      entry: first.entry,
      state: thread.state,
      statedType: statedIn(first, "event_type", false),
      thread,
      credentials: task.calls.flatMap(({ credentials }) => credentials),
      isRestored: task.calls.some(({ textRestored }) => textRestored),
      card: agents.cardFor(first)?.card.node,
    };
  });
}

function statedIn({ message, updates }: Call, name: string, inRequestData: boolean): string | undefined {
  const metadata = message?.node.get("metadata");
  const parts = [...(inRequestData ? (message?.parts ?? []) : []), ...updates.flatMap(partsOf)];
  const holders = [
    metadata?.get("caseverify"),
    metadata,
    ...parts.map((part) => (part.kind === "data" ? part.data : undefined)),
  ];
  return holders.map((holder) => holder?.get(name)?.string).find(Boolean);
}

export interface Mapped {
  parts: Bundle[];
  warnings: { caseId: string; message: string }[];
}

export function statesOwnSteps({ calls }: Capture): boolean {
  return calls.some(({ message }) => message?.node.get("metadata")?.get("caseverify"));
}

type Sealable = Omit<Mappable, "caseId" | "occurrence" | "state" | "statedType" | "byAddress">;

/** The messages that state their step, and that the agent answered with a failure and no task. */
function failuresOf({ calls }: Capture): Sealable[] {
  const agents = new Agents(calls);
  return calls
    .filter((call) => call.outcome === "error" && hasFailed(call) && statedStep(call.message))
    .map((call) => {
      const thread = new TaskThread(call);
      thread.fail(call.raw.responses.at(-1));
      const { entry, credentials, textRestored: isRestored = false } = call;
      const card = agents.cardFor(call)?.card.node;
      return { thread, entry, credentials, isRestored, card, agent: agents.of(call).name };
    });
}

/** The log that a recorder would have written of the capture. It has no part if no task states its step. */
export function* readOwnSteps(capture: Capture, input: string): Job<Mapped> {
  const tasks = [...failuresOf(capture), ...tasksOf(capture)].map((task) => ({
    ...task,
    step: stepOf(task, input),
  }));
  const caseId = tasks.find(({ step }) => step)?.step?.case_id;
  if (caseId === undefined) return { parts: [], warnings: [] };
  const unused = tasks.filter(({ step }) => !step);
  const warnings = unused.slice(0, 1).map(({ agent, entry }) => ({
    caseId,
    message: `${input}: ${count(unused.length, "task")} without metadata.caseverify ${unused.length === 1 ? "was" : "were"} left out, the first on ${quote(agent)} in entry ${entry}.`,
  }));
  const records = tasks.flatMap(({ step, ...task }) => {
    if (!step) return [];
    const actor = task.card && readCard(task.card).name;
    const warn = (message: string): void => void warnings.push({ caseId: step.case_id, message });
    return [eventOfStep(step, actor), exchangeOf(task, step.event_id, actor, input, warn)];
  });
  for (const { message, outcome, entry, raw, credentials } of capture.calls) {
    const step = outcome === "not preserved" && statedStep(message);
    if (!step) continue;
    const { case_id, event_id: event } = step;
    warnings.push({
      caseId: case_id,
      message: `${input}: The call in entry ${entry} for the event ${quote(event)} has no answer.`,
    });
    const sent = raw.request && withoutSecrets(raw.request, credentials).value;
    records.push(definedMembers({ format: LOG_FORMAT, case_id, event, sent }));
  }
  const content = contentOfRecords(parseJson(writeJson(records)).items(), input);
  return { parts: [yield* hashBundle({ ...content, unanswered: content.callLines }, input)], warnings };
}

/** A card is public, and changing it would break its signature. */
const NEVER_REDACTED = /^(agent|derived_evidence_event_id)/;

/** `warn` is told how the exchange differs from what was captured. */
function exchangeOf(
  task: Sealable,
  eventId: string,
  agent: string | undefined,
  input: string,
  warn: (message: string) => void,
): JsonValue {
  const exchange = task.thread.exchange(eventId, agent, task.card);
  const traffic = new Map([...exchange].filter(([name]) => !NEVER_REDACTED.test(name)));
  const { value, paths } = withoutSecrets(traffic, task.credentials);
  const redactions = describeRedactions(paths, `the exchange for ${quote(eventId)}`);
  if (redactions) warn(`${input}: ${redactions}`);
  if (task.isRestored)
    warn(
      `${input}: The capture tool stored the UTF-8 of the task in entry ${task.entry} as Latin-1 or Windows-1252. The text is sealed as it was sent, and not as it was stored.`,
    );
  return new Map([...exchange, ...(value as Map<string, JsonValue>)]);
}

function stepOf({ thread, entry }: Sealable, input: string): Required<Step> | undefined {
  try {
    return stepIn(thread.first.message);
  } catch (error) {
    throw new InputError(`Entry ${entry}: ${messageOf(error)}`, input);
  }
}

export function* applyMapping(
  capture: Capture,
  input: string,
  { steps }: Mapping,
  names: FieldNames,
  caseId: string | undefined,
): Job<Mapped> {
  const mapped: Mapped = { parts: [], warnings: [] };
  const byCase = groupBy(tasksOf(capture, caseId), (task) => task.caseId);
  const unnamed = byCase.get(undefined);
  if (unnamed)
    throw new InputError(
      `The task in entry ${unnamed[0].entry} names no case_id, so a case id has to be given.`,
      input,
    );
  if (byCase.size === 0)
    throw new InputError("The capture holds no task together with the request that started it.", input);
  for (const [id = "", tasks] of byCase) {
    const taskFor = ({ task }: MappingStep): Mappable | undefined => {
      const isMeant = ({ agent, occurrence }: Mappable["byAddress"]): boolean =>
        agent === task?.agent && occurrence === task?.occurrence;
      return tasks.find(isMeant) ?? tasks.find(({ byAddress }) => isMeant(byAddress));
    };
    const warn = (message: string): void => void mapped.warnings.push({ caseId: id, message });
    for (const step of steps)
      if (step.task && !taskFor(step))
        warn(`The capture has no task for the step ${quote(step.id)}, which is left out.`);
    const unused = tasks.filter((task) => !steps.some((step) => taskFor(step) === task));
    if (unused[0])
      warn(
        `The mapping leaves out ${count(unused.length, "task")} of the capture, the first on ${quote(unused[0].agent)} in entry ${unused[0].entry}.`,
      );
    const present = steps
      .map((step) => ({ step, task: taskFor(step) }))
      .filter(({ step, task }) => task || !step.task);
    const events = present.map(({ step, task }) => eventOf(step, id, task, names));
    const a2a_exchanges = present.flatMap(({ step, task }) =>
      task ? [exchangeOf(task, step.id, task.agent, input, warn)] : [],
    );
    const draft = writeJson(objectOf({ format: BUNDLE_FORMAT, case_id: id, events, a2a_exchanges }));
    mapped.parts.push(yield* readBundle(draft, input));
  }
  return mapped;
}

function eventOf(
  step: MappingStep,
  caseId: string,
  task: Mappable | undefined,
  names: FieldNames,
): JsonValue {
  const provenance: Provenance = task ? "mapped_at_sealing" : "asserted_at_sealing";
  const { actor = task?.agent, actor_type = task && "agent", actor_role } = step;
  return objectOf({
    [names.event_id]: step.id,
    case_id: caseId,
    [names.event_type]: step.event_type,
    [names.predecessor_event_ids]: step.after,
    ...Object.fromEntries(Object.entries({ actor, actor_type, actor_role }).filter(([, value]) => value)),
    provenance,
  });
}
