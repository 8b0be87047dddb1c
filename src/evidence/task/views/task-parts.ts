// The Task, and each of its Messages and Artifacts, laid open.
import { snakeCaseOf } from "../../../a2a/objects.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { agree } from "../read/located-json.ts";
import { type Content, sentenceOf } from "../verify/content.ts";
import type { Verified } from "../verify/verify.ts";
import { isPayloadTrusted, type LaidOpen, noteFor, row, section } from "./sections.ts";

export function taskPart(verified: Verified): Partial<LaidOpen> {
  const { task, captured } = verified.evidence;
  if (!task) return { sections: section("Reply", captured?.reply) };
  const payload = isPayloadTrusted(verified) ? verified.record?.sealed : undefined;
  const isSealed = (member: string, value: string | undefined): boolean =>
    value !== undefined && payload?.text(member) === value;
  const covers = ([name, inner]: JsonPath): boolean =>
    name === "status"
      ? (inner ?? "state") === "state" && isSealed("terminalState", `TASK_STATE_${task.state}`)
      : (name === "id" && isSealed("taskId", task.located.text("id"))) ||
        (name === "contextId" && isSealed("contextId", task.located.text("contextId")));
  const note = `${verified.properties.taskBinding.reason} Its Messages and Artifacts open one by one.`;
  return {
    sections: section("Task", task.located, note, covers).map((whole) => ({
      ...whole,
      fields: whole.fields.filter(({ path }) => path[0] !== "history" && path[0] !== "artifacts"),
    })),
  };
}

export function contentPart(content: Content, isTrusted: boolean): LaidOpen {
  const { kind, item, entry, commitment, hash, standing } = content;
  const named = kind === "Message" ? ["messageId"] : ["artifactId", "name"];
  const covers = ([name, , member]: JsonPath): boolean =>
    name === "parts"
      ? (member ?? "text") === "text"
      : (kind === "Message" && name === "role") ||
        named.some(
          (own) => (name === own || name === snakeCaseOf(own)) && agree(item?.get(name), entry?.get(own)),
        );
  return {
    hashes: row("Commitment", hash, commitment, item),
    sections: [
      ...section(kind, item, sentenceOf(content), isTrusted && standing === "matches" && covers),
      ...section("Entry in the payload", entry, item ? noteFor(isTrusted) : sentenceOf(content), isTrusted),
    ],
  };
}
