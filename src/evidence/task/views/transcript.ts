// The transcript with its pauses. It goes into filed reports, so it holds no Message's text.

import { isInterrupted } from "../../../a2a/model.ts";
import { capitalize } from "../../../base/text.ts";
import { isTerminal, type TaskState } from "../../../core/format/task-state.ts";
import type { Tone } from "../../../report/outcome.ts";
import type { TimelineStep } from "../../../views/detail-view.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import { idOf, messagesOf, roleOf, type TaskView } from "../read/transport/task-view.ts";
import type { Content } from "../verify/content.ts";
import type { Verified } from "../verify/verify.ts";
import { isPayloadTrusted } from "./sections.ts";

function partyOf(message: LocatedJson | undefined): 0 | 1 {
  return message && roleOf(message) === "ROLE_AGENT" ? 1 : 0;
}

function contentStep(
  { kind, name, item, entry, standing, why }: Content,
  index: number,
  isTrusted: boolean,
): TimelineStep {
  const isMatch = standing === "matches";
  const tone: Tone = standing === "differs" ? "bad" : isMatch && isTrusted ? "good" : "open";
  return {
    key: `content:${index}`,
    tone,
    party: kind === "Artifact" ? 1 : partyOf(item ?? entry),
    title: `${kind} ${name}`,
    detail: `It ${why}.`,
    tags: isMatch ? (isTrusted ? [] : ["no trusted signature"]) : [standing],
  };
}

function stateStep(view: TaskView, title: string, detail: string): TimelineStep {
  const time = view.located.get("status")?.get("timestamp");
  return { key: "task", tone: "plain", title, detail, tags: [], ...(time && { time: shown(time) }) };
}

function inWords(state: TaskState): string {
  return state.toLowerCase().replace("_", " ");
}

export function transcriptSteps(verified: Verified): TimelineStep[] {
  const { evidence, contents, record } = verified;
  const isTrusted = isPayloadTrusted(verified);
  const steps = contents.map((content, index) => contentStep(content, index, isTrusted));
  const messages = record
    ? steps.filter((_, index) => contents[index]?.kind === "Message")
    : evidence.messages.map(
        (message): TimelineStep => ({
          tone: "open",
          party: partyOf(message),
          title: `Message ${shown(idOf(message) ?? "without an id")}`,
          detail: "No record was compared with it.",
          tags: ["unproven"],
        }),
      );
  // A pause follows the last Message that the paused Task shows. Polling repeats it.
  const pauses = new Map<string, TimelineStep>();
  for (const view of evidence.snapshots.filter(({ state }) => isInterrupted(state))) {
    const detail = "A snapshot shows this pause. The record does not commit to it.";
    const after = `Message ${shown(idOf(messagesOf(view).at(-1)))}`;
    pauses.set(after, stateStep(view, `Paused: ${inWords(view.state)}`, detail));
  }
  const withPauses = messages.flatMap((step, index): TimelineStep[] => {
    const seen = pauses.get(step.title);
    pauses.delete(step.title);
    if (seen) return [step, seen];
    const isAnswered = step.party === 1 && messages[index + 1]?.party === 0;
    const detail = "Inferred: the agent spoke, and the client answered within the Task.";
    return isAnswered ? [step, { tone: "plain", title: "Pause", detail, tags: ["inferred"] }] : [step];
  });
  const { task } = evidence;
  const ending =
    task && isTerminal(task.state)
      ? [stateStep(task, capitalize(inWords(task.state)), "The Task ended.")]
      : [];
  return [
    ...withPauses,
    ...pauses.values(),
    ...steps.filter((_, index) => contents[index]?.kind === "Artifact"),
    ...ending,
  ];
}
