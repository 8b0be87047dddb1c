import type { Call } from "../../../a2a/model.ts";
import type { JsonNode } from "../../../json/node.ts";
import { fieldsOf } from "../../../views/fields.ts";
import { type Inspection, plainNode, type Section } from "../../../views/inspection.ts";
import { lastSighting } from "../read/tasks.ts";
import type { Traffic } from "../verify/traffic.ts";
import { maskerFor } from "./masking.ts";

const RESPONSES_SHOWN = 40;

export function entryKey(entry: number): string {
  return `entry:${entry}`;
}

export function inspect(traffic: Traffic, key: string): Inspection | undefined {
  const mask = maskerFor(traffic);
  const section = (title: string, node: JsonNode | undefined): Section[] =>
    node ? [{ id: title, title, note: "", ...fieldsOf(node, () => "none", { mask }) }] : [];
  const link = ({ entry, method }: Call): Inspection["related"][number] => ({
    key: entryKey(entry),
    label: `Entry ${entry}: ${mask(method)}`,
  });
  const call = traffic.calls.find(({ entry }) => entryKey(entry) === key);
  if (call) {
    const { headers, request, responses } = call.raw;
    const replies = responses
      .slice(0, RESPONSES_SHOWN)
      .flatMap((node, index) =>
        section(call.streamed ? `Event ${index + 1} of ${responses.length}` : "Response", node),
      );
    const sections = [...section("Request", request), ...replies, ...section("Request headers", headers)];
    return plainNode(key, link(call).label, mask(call.url ?? call.path), sections);
  }
  const task = traffic.tasks.all.find((candidate) => candidate.key === key);
  if (!task) return undefined;
  const sections = section("As last seen", lastSighting(task)?.update.node);
  const related = task.calls.slice(0, RESPONSES_SHOWN).map(link);
  return { ...plainNode(key, `Task on ${task.agent.name}`, task.id, sections), related };
}
