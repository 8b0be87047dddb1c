// A window on the Merkle tree: a run of leaves, the nodes above them, and one leaf's path to the root.

import { counter, groupBy, isDefined, memoize } from "../../../base/collections.ts";
import { shortHash } from "../../../base/text.ts";
import { edgeHashesHold, unrecordedLinks } from "../../../core/checks/hashes.ts";
import type { Context } from "../../../core/context.ts";
import { EMPTY_ROOT_PREIMAGE, parentPreimage } from "../../../core/format/commitments.ts";
import { type MerkleTree, siblingOf } from "../../../core/format/merkle.ts";
import { type CaseEvent, type CaseModel, hashHolds } from "../../../core/format/model.ts";
import { SCREEN } from "../../../report/audience.ts";
import { eventAt, linkAt } from "../elements.ts";
import { showsChange } from "../explain/headline.ts";
import type { VerifiedCase } from "../result.ts";
import { fullDateOf, hasSiblings, tellingValueOf } from "./box-details.ts";
import { drawnMarkingOf } from "./marks.ts";
import { typeNameOf } from "./type-names.ts";

/** A power of two, so that the window is one whole subtree. */
export const LEAVES_SHOWN = 16;
const LONGEST_ID = 20;

export interface Leaf {
  kind: "event" | "edge";
  /** The event or link that it stands for. A hash that fits no link belongs to the event that records it. */
  key: string;
  label: string;
  /** Its telling value and its date. */
  detail: string;
  /** What fails in it, each in a few words. */
  faults: string[];
}

export interface TreeNode {
  level: number;
  index: number;
  hash: string;
  /** The last node of an odd level, which pairs with itself. */
  selfPaired: boolean;
  role: "path" | "sibling" | "other";
  leaf?: Leaf;
  /** On a node whose subtree is outside the window: the first leaf below it, and how many there are. */
  folded?: { firstLeaf: number; leaves: number; firstFailing: number | undefined };
}

export interface PathStep {
  left: string;
  right: string;
  /** Which of the two the path came through. */
  through: "left" | "right" | "both";
  preimage: string;
  hash: string;
}

export interface TreeWindow {
  nodes: TreeNode[];
  leafCount: number;
  eventCount: number;
  firstLeaf: number;
  selected: number | undefined;
  /** Whether any record was changed after sealing. The tree is built from recorded hashes, so the root may not show it. */
  isAltered: boolean;
  path: PathStep[];
  root: string;
  /** What is hashed when there are no leaves. */
  emptyPreimage?: string;
}

interface EdgeLeaf {
  hash: string;
  key: string;
  holds: boolean;
}

/** In the order of the tree's edge leaves. */
export const edgeLeavesOf: (model: CaseModel) => EdgeLeaf[] = memoize(({ events }) =>
  events
    .flatMap((event) => {
      if (edgeHashesHold(event)) return event.links.map(({ hash, key }) => ({ hash, key, holds: true }));
      const linksByHash = groupBy(event.links, ({ hash }) => hash);
      const timesRecorded = counter<string>();
      const matched = event.recordedEdgeHashes.map((hash) => ({
        hash,
        link: linksByHash.get(hash)?.[timesRecorded(hash) - 1],
      }));
      const unmatched = unrecordedLinks(event);
      return matched.map(({ hash, link }) => ({
        hash,
        key: (link ?? unmatched.pop() ?? event).key,
        holds: link !== undefined,
      }));
    })
    .sort((a, b) => (a.hash < b.hash ? -1 : Number(a.hash > b.hash))),
);

function leafIndexOf(model: CaseModel, key: string): number | undefined {
  const event = eventAt(model, key);
  if (event) return event.leafIndex;
  const position = edgeLeavesOf(model).findIndex((leaf) => leaf.key === key);
  return position < 0 ? undefined : model.events.length + position;
}

function nameOf(context: Context, event: CaseEvent): string {
  const name = typeNameOf(context, event.type);
  if (!hasSiblings(context, event)) return name;
  return `${name} (${event.id.length > LONGEST_ID ? shortHash(event.id) : event.id})`;
}

/** As in the graph, what only follows from another failure is not marked, unless its own hash no longer holds. */
function faultsOf(verified: VerifiedCase, key: string, holds: boolean): string[] {
  const { mark, tags } = drawnMarkingOf(verified, key, !eventAt(verified.context.model, key));
  if (mark === "failure") return tags;
  return holds ? [] : ["no longer gives its hash"];
}

export function leafAt(verified: VerifiedCase, index: number): Leaf | undefined {
  const { context } = verified;
  const { model } = context;
  const event = model.events[index];
  if (event) {
    return {
      kind: "event",
      key: event.key,
      label: nameOf(context, event),
      detail: [tellingValueOf(context, event, SCREEN), fullDateOf(event)].filter(isDefined).join(" · "),
      faults: faultsOf(verified, event.key, hashHolds(event)),
    };
  }
  const edge = edgeLeavesOf(model)[index - model.events.length];
  if (!edge) return undefined;
  const link = linkAt(model, edge.key);
  const label = link
    ? `${link.from ? nameOf(context, link.from) : "Unknown"} → ${nameOf(context, link.to)}`
    : "Hash of no link";
  return { kind: "edge", key: edge.key, label, detail: "", faults: faultsOf(verified, edge.key, edge.holds) };
}

/** The indexes of the failing leaves. Those whose hash no longer holds come first. */
const failingLeavesOf: (verified: VerifiedCase) => number[] = memoize((verified) => {
  const { model } = verified.context;
  if (verified.result.reason_codes.length === 0) return [];
  return [
    ...model.events.map((event) => ({ key: event.key, holds: hashHolds(event) })),
    ...edgeLeavesOf(model),
  ]
    .flatMap(({ key, holds }, index) =>
      !holds || faultsOf(verified, key, holds).length > 0 ? { index, holds } : [],
    )
    .sort((a, b) => Number(a.holds) - Number(b.holds))
    .map(({ index }) => index);
});

/** `at` is a leaf's index, or the key of the event or link that it stands for. Without one, it is the first that fails. */
export function treeWindow(verified: VerifiedCase, at: number | string | undefined): TreeWindow {
  const { context } = verified;
  const { model } = context;
  const { levels, leaves, root } = model.tree;
  const failing = failingLeavesOf(verified);
  const selected = (typeof at === "string" ? leafIndexOf(model, at) : at) ?? failing[0];
  const firstLeaf = (selected ?? 0) - ((selected ?? 0) % LEAVES_SHOWN);
  const lastLeaf = Math.min(firstLeaf + LEAVES_SHOWN, leaves.length) - 1;
  const nodes = levels.flatMap((hashes, level) => {
    const [first, last] = [firstLeaf >> level, lastLeaf >> level];
    // Whole pairs, so that every drawn node has its sibling beside it.
    const start = first - (first % 2);
    return hashes.slice(start, (last | 1) + 1).map((hash, offset): TreeNode => {
      const index = start + offset;
      const onPath = selected === undefined ? undefined : selected >> level;
      const below = (): TreeNode["folded"] => ({
        firstLeaf: index << level,
        leaves: Math.min(2 ** level, leaves.length - (index << level)),
        firstFailing: failing.find((leaf) => leaf >> level === index),
      });
      return {
        level,
        index,
        hash,
        selfPaired: hashes.length > 1 && index % 2 === 0 && index === hashes.length - 1,
        role: index === onPath ? "path" : (index ^ 1) === onPath ? "sibling" : "other",
        leaf: level === 0 ? leafAt(verified, index) : undefined,
        folded: index < first || index > last ? below() : undefined,
      };
    });
  });
  const path = selected === undefined ? [] : pathFrom(model.tree, selected);
  const emptyPreimage = leaves.length === 0 ? EMPTY_ROOT_PREIMAGE : undefined;
  return {
    nodes,
    leafCount: leaves.length,
    eventCount: model.events.length,
    firstLeaf,
    selected,
    isAltered: [...verified.findings.values()].some((all) => all.some((one) => showsChange(one, context))),
    path,
    root,
    emptyPreimage,
  };
}

function pathFrom({ levels }: MerkleTree, leaf: number): PathStep[] {
  return levels.slice(0, -1).map((hashes, level) => {
    const index = leaf >> level;
    const [left, right] = [hashes[index & ~1] as string, siblingOf(hashes, index & ~1)];
    const through = index % 2 === 1 ? "right" : index === hashes.length - 1 ? "both" : "left";
    const hash = levels[level + 1]?.[index >> 1] as string;
    return { left, right, through, preimage: parentPreimage(left, right), hash };
  });
}
