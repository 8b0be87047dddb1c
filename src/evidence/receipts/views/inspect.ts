import { toUtf8 } from "../../../base/text.ts";
import { sha256Hex } from "../../../crypto/sha256.ts";
import type { JsonNode } from "../../../json/node.ts";
import { fieldsOf } from "../../../views/fields.ts";
import {
  type Inspection,
  type Preimage,
  plainNode,
  preimageOf,
  type Section,
} from "../../../views/inspection.ts";
import { eventPreimage, payloadPreimage } from "../read/journal.ts";
import { bindingOf, messagePreimage, textAt } from "../read/receipt.ts";
import { entryPreimage } from "../read/spine.ts";
import type { Step } from "../read/thread.ts";
import { type Context, recordIn } from "../verify/context.ts";
import { HEAD_KEY, LANES, type Lane, linkKey, linkTo, stepKey } from "../verify/keys.ts";
import { headProtection, type Protection, protectionOf } from "./coverage.ts";
import { RECORD_TITLES, stepLabel, wholeLabels } from "./graph.ts";

interface Hashed {
  id: string;
  label: string;
  recorded: string;
  text: string;
}

/** A link opens as the record that it leads to. */
function elementAt({ signed, missing }: Context, key: string): { lane: Lane; step: Step } | undefined {
  for (const step of [...signed, ...missing]) {
    const lane = LANES.find((one) => key === stepKey(one, step) || key === linkKey(one, step));
    if (lane) return { lane, step };
  }
  return undefined;
}

function nodeIn(lane: Lane, step: Step): JsonNode | undefined {
  return (lane === "receipt" ? step.receipt : recordIn(lane, step))?.node;
}

function hashesOf({ bodies }: Context, lane: Lane, step: Step): Hashed[] {
  const node = nodeIn(lane, step);
  if (!node || lane === "audit") return [];
  const stated = (id: string, label: string, text: string, holder: JsonNode | undefined = node): Hashed => ({
    id,
    label,
    text,
    recorded: textAt(holder, id).replace(/^sha256:/, ""),
  });
  if (lane === "spine") return [stated("entry_hash", "Entry hash", entryPreimage(node))];
  if (lane === "journal")
    return [
      stated("payload_hash", "Payload hash", payloadPreimage(node)),
      stated("event_hash", "Event hash", eventPreimage(node)),
    ];
  const body = bodies.get(step.id);
  return [
    stated("content_hash", "Signed fields", bindingOf(node), step.row?.node),
    ...(body && step.receipt
      ? [stated("message_hash", "Message hash", messagePreimage(step.receipt, body))]
      : []),
  ];
}

export function preimageAt(context: Context, key: string, hashId: string): Preimage | undefined {
  const element = elementAt(context, key);
  const hashed = element && hashesOf(context, element.lane, element.step).find(({ id }) => id === hashId);
  return hashed && preimageOf(toUtf8(hashed.text), nodeIn(element.lane, element.step));
}

function sectionOf(title: string, node: JsonNode | undefined, { note, at }: Protection): Section[] {
  return node ? [{ id: "record", title, note, ...fieldsOf(node, at) }] : [];
}

export function inspect(context: Context, key: string): Inspection | undefined {
  const element = elementAt(context, key);
  if (!element) return inspectWhole(context, key);
  const { lane, step } = element;
  const { title, detail, ghost } = stepLabel(lane, step);
  return {
    key,
    kind: ghost ? "ghost" : "node",
    title,
    subtitle: (lane === "receipt" ? step.receipt : recordIn(lane, step))?.input ?? detail,
    hashes: hashesOf(context, lane, step).map(({ text, recorded, ...row }) => ({
      ...row,
      ...(recorded && { recorded }),
      recomputed: sha256Hex(text),
    })),
    sections: sectionOf(RECORD_TITLES[lane], nodeIn(lane, step), protectionOf(context, lane, step)),
    related: LANES.filter((other) => other !== lane && nodeIn(other, step)).map((other) => ({
      key: stepKey(other, step),
      label: stepLabel(other, step).title,
    })),
    ...(key === stepKey("receipt", step) && step.receipt && { messageSeq: step.id }),
  };
}

function inspectWhole(context: Context, key: string): Inspection | undefined {
  const [name, label] =
    Object.entries(wholeLabels(context)).find(([one]) => key === one || key === linkTo(one)) ?? [];
  const head = name === HEAD_KEY ? context.store.head?.node : undefined;
  if (!label) return undefined;
  const sections = sectionOf("Head", head, headProtection(context));
  return { ...plainNode(key, label.title, label.detail, sections), kind: label.ghost ? "ghost" : "node" };
}
