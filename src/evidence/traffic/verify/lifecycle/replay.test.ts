import { expect, test } from "vitest";
import { detailsOf, resultOf } from "../../../../../fixtures/judge.ts";
import {
  card,
  chunk,
  editedHar,
  get,
  harOf,
  http,
  message,
  rpc,
  send,
  status,
  stream,
  task,
} from "../../../../../fixtures/traffic.ts";
import { describeStep, taskPath } from "../../views/lifecycle.ts";

const later = { start: 5 };
const done = () => send(task("COMPLETED"));
const hook = (update, options) => http("POST", "https://hook.example/", update, undefined, options);
const retried = done();

async function codesIn(file) {
  return (await resultOf(file)).checks[0].findings.map(({ code }) => code);
}

test.each([
  [
    "a finished task that works again (a2a-js#636)",
    [stream([task("WORKING"), status("CANCELED"), status("COMPLETED")])],
    ["TERMINAL_STATE_CHANGED"],
  ],
  [
    "… by its own timestamps",
    [get(task("WORKING", { time: 9 })), get(task("FAILED", { time: 1 }))],
    ["TERMINAL_STATE_CHANGED"],
  ],
  [
    "a message for a finished task",
    [done(), send(task("COMPLETED"), { taskId: "t" }, later)],
    ["ACCEPTED_AFTER_FINISH"],
  ],
  [
    "a subscription to one",
    [done(), rpc("SubscribeToTask", { id: "t" }, [task("COMPLETED")], later)],
    ["ACCEPTED_AFTER_FINISH"],
  ],
  [
    "a cancel that undoes a completion",
    [done(), rpc("CancelTask", { id: "t" }, task("CANCELED").task, later)],
    ["CANCELED_AFTER_FINISH", "TERMINAL_STATE_CHANGED"],
  ],
  [
    "a task that changes context",
    [done(), get(task("COMPLETED", { contextId: "d" }), later)],
    ["CONTEXT_CHANGED"],
  ],
  [
    "a message accepted from another context",
    [send(task("COMPLETED"), { taskId: "t", contextId: "d" })],
    ["CONTEXT_CHANGED"],
  ],
  ["a context silently replaced", [send(task("COMPLETED"), { contextId: "d" })], ["CONTEXT_CHANGED"]],
  ["a v1.0 stream without its Task", [stream([status("COMPLETED")])], ["BAD_STREAM_OPENING"]],
  ["an undeclared stream", [card("a", {}), stream([task("COMPLETED")])], ["UNDECLARED_CAPABILITY"]],
  [
    "an undeclared push config",
    [card("a", {}), rpc("CreateTaskPushNotificationConfig", { taskId: "t", url: "https://h.example" }, {})],
    ["UNDECLARED_CAPABILITY"],
  ],
])("violation: %s", async (_, entries, codes) => {
  expect(await codesIn(harOf(entries))).toEqual(codes);
});

test.each([
  [
    "overlapping sightings",
    [send(task("COMPLETED"), {}, { lasts: 2 }), get(task("WORKING"), { start: 1, lasts: 2 })],
    [],
  ],
  [
    "a late and repeated webhook",
    [done(), hook(status("WORKING"), later), hook(status("WORKING"), { start: 6 })],
    [],
  ],
  [
    "a stale read with an older timestamp",
    [send(task("COMPLETED", { time: 1 })), get(task("WORKING", { time: 0 }), later)],
    [],
  ],
  [
    "one task id on two agents",
    [done(), send(task("WORKING", { contextId: "d" }), {}, { agent: "b", ...later })],
    [],
  ],
  [
    "a retry of the same message",
    [
      send(task("COMPLETED"), { taskId: "t", messageId: "m" }),
      send(task("COMPLETED"), { taskId: "t", messageId: "m" }, later),
    ],
    [],
  ],
  ["a retry of the first message", [retried, { ...retried, startedDateTime: "2026-04-17T10:00:00Z" }], []],
  ["a refused message", [done(), send(-32004, { taskId: "t" }, later)], []],
  [
    "a cancel that finds it done, or still running",
    [send(task("WORKING")), rpc("CancelTask", { id: "t" }, task("WORKING").task, later)],
    [],
  ],
  [
    "a non-waiting send that is already done (a2a-js#412)",
    [rpc("SendMessage", { ...message(), configuration: { returnImmediately: true } }, task("COMPLETED"))],
    [],
  ],
  ["a closing snapshot", [stream([task("WORKING"), chunk("a"), status("COMPLETED"), task("COMPLETED")])], []],
  [
    "a stream kept open through AUTH_REQUIRED",
    [stream([task("WORKING"), status("AUTH_REQUIRED"), status("WORKING"), status("COMPLETED")])],
    [],
  ],
  [
    "a v0.3 context that is replaced",
    [rpc("message/send", message({ contextId: "d" }), task("COMPLETED").task)],
    [],
  ],
  [
    "a v0.3 resubscribe after the end",
    [done(), rpc("tasks/resubscribe", { id: "t" }, [task("COMPLETED")], later)],
    ["LATE_RESUBSCRIBE"],
  ],
  ["a step that the paper lacks", [stream([task("SUBMITTED"), status("FAILED")])], ["OUTSIDE_PAPER_MODEL"]],
  ["a timeout", [send(task("INPUT_REQUIRED")), get(task("FAILED"), later)], ["OUTSIDE_PAPER_MODEL"]],
  [
    "a return to submitted",
    [stream([task("WORKING"), status("SUBMITTED"), status("COMPLETED")])],
    ["RETURNED_TO_SUBMITTED"],
  ],
  ["an unknown state", [done(), get(task("PAUSED"), later)], ["UNKNOWN_STATE"]],
  ["a stream that stops early (a2a-python#1175)", [stream([task("WORKING")])], ["OUTCOME_NOT_PRESERVED"]],
  ["a stream whose opening is unreadable", [stream(["{cut", status("COMPLETED")])], ["UNREADABLE_ENTRY"]],
  [
    "a stream that an extended card may declare",
    [card("a", { extendedAgentCard: true }), stream([task("COMPLETED")])],
    ["CAPABILITY_IN_DOUBT"],
  ],
  ["a missing body", [done(), send(undefined, { taskId: "t" }, later)], ["BODY_NOT_PRESERVED"]],
])("no violation: %s", async (_, entries, notes) => {
  expect(await codesIn(harOf(entries))).toEqual(notes);
});

test("the vectors' derived violation", async () => {
  const file = editedHar("v1-cancel-and-poll", ({ 5: { response } }) =>
    Object.assign(response.content, { text: response.content.text.replace("CANCELED", "WORKING") }),
  );
  expect(await codesIn(file)).toContain("TERMINAL_STATE_CHANGED");
});

test("steps between two snapshots are shown as not seen", async () => {
  const { traffic } = (
    await detailsOf(harOf([send(task("INPUT_REQUIRED")), send(task("COMPLETED"), { taskId: "t" }, later)]))
  ).audit;
  expect(taskPath(traffic.tasks.all[0], traffic).steps.map(describeStep)).toEqual([
    "WORKING (not seen)",
    "INPUT_REQUIRED (entry 0)",
    "WORKING (not seen)",
    "COMPLETED (entry 1)",
  ]);
});
