// The way from the record's leaf, through the Merkle Mountain Range, to the root.

import { formatNumber, shortHash } from "../../../base/text.ts";
import type { Graph, GraphNode } from "../../../graph/graph.ts";
import { unmarkedEdge, unmarkedNode } from "../../../views/marking.ts";
import type { Hashed } from "../read/record/hashing.ts";
import type { Verified } from "../verify/verify.ts";

export interface PathNode {
  key: string;
  title: string;
  digest: string;
  /** Absent where the proof only states the hash. */
  hash?: Hashed;
  /** The node that it is hashed into. */
  into?: string;
}

export const ROOT_KEY = "mmr:root";

function computed(key: string, title: string, hash: Hashed, into: string): PathNode {
  return { key, title, digest: hash.digest, hash, into };
}

function stated(position: number, title: string, digest: string, into: string): PathNode {
  return { key: `mmr:${position}`, title, digest, into };
}

export function pathNodes({ record }: Verified): PathNode[] {
  const path = record?.path;
  if (typeof path !== "object") return [];
  const { leaf, leafIndex, steps, otherPeaks, root, last } = path;
  const above = (level: number): string => (steps[level] ? `mmr:${steps[level].position}` : ROOT_KEY);
  return [
    computed("mmr:leaf", `Leaf ${formatNumber(leafIndex)}`, leaf, above(0)),
    ...steps.flatMap(({ sibling, siblingPosition, parent }, level) => [
      stated(siblingPosition, "Sibling", sibling, above(level)),
      computed(above(level), level === steps.length - 1 ? "Own peak" : "Parent", parent, above(level + 1)),
    ]),
    ...otherPeaks.map(({ position, hash }) => stated(position, "Other peak", hash, ROOT_KEY)),
    { key: ROOT_KEY, title: "Log root", digest: root, hash: last ?? steps.at(-1)?.parent ?? leaf },
  ];
}

export function pathGraph(verified: Verified): Graph {
  const nodes = pathNodes(verified);
  const { record, properties } = verified;
  const isOff = nodes.at(-1)?.digest !== record?.checkpoint?.root;
  const hasFailed = properties.localInclusion.status === "FAIL";
  const [blamed, tag] = isOff ? [ROOT_KEY, "root differs"] : ["mmr:leaf", "not this record"];
  return {
    nodes: nodes.map(({ key, title, digest }): GraphNode => {
      const node = unmarkedNode(key, title, shortHash(digest));
      return hasFailed && key === blamed ? { ...node, mark: "failure", tags: [tag] } : node;
    }),
    edges: nodes.flatMap(({ key, into }) => (into ? unmarkedEdge(`${key}>${into}`, key, into) : [])),
  };
}
