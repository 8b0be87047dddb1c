import { capitalize, quote } from "../../../base/text.ts";
import { receiptOf } from "../../../core/checks/receipts.ts";
import type { Context } from "../../../core/context.ts";
import type { Located } from "../../../core/format/bundle.ts";
import type { CaseEvent, Link } from "../../../core/format/model.ts";
import { keysOf } from "../../../graph/graph.ts";
import { fieldsOf } from "../../../views/fields.ts";
import type { Inspection, Section } from "../../../views/inspection.ts";
import { eventAt, exchangeSectionId, linkAt } from "../elements.ts";
import type { VerifiedCase } from "../result.ts";
import { nameOf } from "../wording/names.ts";
import { receiptClause } from "../wording/sentences.ts";
import { eventProtection, exchangeProtection, type Protection, whyUncovered } from "./coverage.ts";
import { marksIn } from "./facts/field-marks.ts";
import { graphOf } from "./graph.ts";
import { EXCHANGES_SHOWN, preimagesOf } from "./hashes.ts";
import { organizationOf } from "./organization.ts";
import { typeNameOf } from "./type-names.ts";

const RELATED_SHOWN = 20;

export function inspect(verified: VerifiedCase, key: string): Inspection | undefined {
  const { context } = verified;
  const hashes = preimagesOf(context, key).map(({ preimage, ...row }) => ({
    ...row,
    recomputed: preimage.sha256,
  }));
  const event = eventAt(context.model, key);
  if (event) return { key, hashes, ...describeEvent(verified, event) };
  const link = linkAt(context.model, key);
  if (link) return { key, hashes, sections: [], ...describeLink(context, link) };
  return describeGhost(verified, key);
}

function describeEvent(verified: VerifiedCase, event: CaseEvent): Omit<Inspection, "key" | "hashes"> {
  const { context } = verified;
  const own = eventProtection(context, event);
  const section = (id: string, title: string, record: Located, { note, at }: Protection): Section => ({
    id,
    title,
    note,
    ...fieldsOf(record.node, at, { marks: marksIn(verified, event, record) }),
  });
  const sections = [section("event", "Event", event, own)];
  for (const [index, exchange] of event.exchanges.slice(0, EXCHANGES_SHOWN).entries()) {
    const protection = exchangeProtection(context, event, exchange);
    sections.push(section(exchangeSectionId(index), "A2A exchange", exchange, protection));
  }
  const receipt = receiptOf(context, event);
  if (receipt) {
    const cover = whyUncovered(context, event) ?? "The event commits to it, so the trusted root covers it.";
    const note = `The receipt ${receiptClause(receipt.facts)}. ${cover}`;
    const fields = fieldsOf(receipt.entry.node, () => own.at(["receipt_sha256"]));
    sections.push({ id: "receipt", title: "Receipt", note, ...fields });
  }
  return {
    kind: "node",
    title: typeNameOf(context, event.type),
    subtitle: `${organizationOf(event)} · ${event.id}`,
    sections,
    related: [
      ...(receipt?.resultId ? [{ resultId: receipt.resultId, label: "Open the receipt's own checks" }] : []),
      ...event.links
        .slice(0, RELATED_SHOWN)
        .map(({ key, predecessorId }) => ({ key, label: `Link from ${quote(predecessorId)}` })),
    ],
  };
}

function describeLink(
  { profile }: Context,
  { from, fromKey, to, predecessorId }: Link,
): Omit<Inspection, "key" | "hashes" | "sections"> {
  return {
    kind: "edge",
    title: "Link",
    subtitle: `${predecessorId} → ${to.id}`,
    related: [
      { key: fromKey, label: `From ${from ? `the ${nameOf(profile, from)}` : quote(predecessorId)}` },
      { key: to.key, label: `To the ${nameOf(profile, to)}` },
    ],
  };
}

function describeGhost(verified: VerifiedCase, key: string): Inspection | undefined {
  const { nodes, edges } = graphOf(verified);
  const nothing = { key, kind: "ghost" as const, hashes: [], sections: [], related: [] };
  const node = nodes.find((candidate) => keysOf(candidate).includes(key));
  if (node)
    return { ...nothing, title: node.title, subtitle: `${capitalize(node.tags.join(", "))}: ${node.detail}` };
  const edge = edges.find((candidate) => keysOf(candidate).includes(key));
  const titleOf = (end: string): string | undefined =>
    nodes.find((candidate) => candidate.key === end)?.title;
  if (!edge) return undefined;
  const ends = `${titleOf(edge.from)} → ${titleOf(edge.to)}`;
  return verified.missingLinks.some((link) => link.key === key)
    ? { ...nothing, title: "Missing link", subtitle: `${ends}, required by the profile` }
    : {
        ...nothing,
        title: "Compared values",
        subtitle: `${ends}. A rule compares them, and no link joins them.`,
      };
}
