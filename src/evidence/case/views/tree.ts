// A window on the Merkle tree: a run of leaves, the nodes above them, and one leaf's path to the root.

import { counter, groupBy, memoize } from "../../../base/collections.ts";
import { fromUtf8 } from "../../../base/text.ts";
import { labelOf } from "../../../trust/profile/profile.ts";
import { eventAt, linkAt } from "../elements.ts";
import { emptyRootPreimage, parentPreimage } from "../read/commitments.ts";
import { siblingOf } from "../read/merkle.ts";
import { type CaseModel, hashHolds } from "../read/model.ts";
import type { VerifiedCase } from "../result.ts";
import { edgeHashesHold, unrecordedLinks } from "../verify/hashes.ts";

/** A power of two, so that the window is one whole subtree. */
export const LEAVES_SHOWN = 16;

export interface Leaf {
  kind: "event" | "edge";
  /** The event or link that it stands for. A hash that fits no link belongs to the event that records it. */
  key: string;
  label: string;
  /** Whether the content still gives this hash. */
  holds: boolean;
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
  folded?: { firstLeaf: number; leaves: number };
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

export function leafAt({ context: { model, profile } }: VerifiedCase, index: number): Leaf | undefined {
  const event = model.events[index];
  if (event)
    return { kind: "event", key: event.key, label: labelOf(profile, event.type), holds: hashHolds(event) };
  const edge = edgeLeavesOf(model)[index - model.events.length];
  if (!edge) return undefined;
  const link = linkAt(model, edge.key);
  const label = link
    ? `${link.from ? labelOf(profile, link.from.type) : "Unknown"} → ${labelOf(profile, link.to.type)}`
    : "Hash of no link";
  return { kind: "edge", key: edge.key, label, holds: edge.holds };
}

/** `at` is a leaf's index, or the key of the event or link that it stands for. */
export function treeWindow(verified: VerifiedCase, at: number | string | undefined): TreeWindow {
  const { model } = verified.context;
  const { levels, leaves, root } = model.tree;
  const selected = typeof at === "string" ? leafIndexOf(model, at) : at;
  const firstLeaf = (selected ?? 0) - ((selected ?? 0) % LEAVES_SHOWN);
  const lastLeaf = Math.min(firstLeaf + LEAVES_SHOWN, leaves.length) - 1;
  const nodes = levels.flatMap((hashes, level) => {
    const [first, last] = [firstLeaf >> level, lastLeaf >> level];
    // Whole pairs, so that every drawn node has its sibling beside it.
    const start = first - (first % 2);
    return hashes.slice(start, (last | 1) + 1).map((hash, offset): TreeNode => {
      const index = start + offset;
      const onPath = selected === undefined ? undefined : selected >> level;
      const below = {
        firstLeaf: index << level,
        leaves: Math.min(2 ** level, leaves.length - (index << level)),
      };
      return {
        level,
        index,
        hash,
        selfPaired: hashes.length > 1 && index % 2 === 0 && index === hashes.length - 1,
        role: index === onPath ? "path" : (index ^ 1) === onPath ? "sibling" : "other",
        leaf: level === 0 ? leafAt(verified, index) : undefined,
        folded: index < first || index > last ? below : undefined,
      };
    });
  });
  const path =
    selected === undefined
      ? []
      : levels
          .slice(0, -1)
          .map((hashes, level) => stepAt(hashes, selected >> level, levels[level + 1] ?? []));
  const emptyPreimage = leaves.length === 0 ? fromUtf8(emptyRootPreimage()) : undefined;
  return {
    nodes,
    leafCount: leaves.length,
    eventCount: model.events.length,
    firstLeaf,
    selected,
    path,
    root,
    emptyPreimage,
  };
}

function stepAt(hashes: readonly string[], index: number, above: readonly string[]): PathStep {
  const left = hashes[index & ~1] as string;
  const right = siblingOf(hashes, index & ~1);
  const through = index % 2 === 1 ? "right" : index === hashes.length - 1 ? "both" : "left";
  return {
    left,
    right,
    through,
    preimage: fromUtf8(parentPreimage(left, right)),
    hash: above[index >> 1] as string,
  };
}
