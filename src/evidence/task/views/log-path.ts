// The way from the record's leaf, through the Merkle Mountain Range, to the root.
import { formatNumber, shortHash } from "../../../base/text.ts";
import type { Graph, GraphEdge, GraphNode } from "../../../graph/graph.ts";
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

export function pathNodes({ record }: Verified): PathNode[] {
  const path = record?.path;
  if (typeof path !== "object") return [];
  const { leaf, leafIndex, steps, otherPeaks, root, last } = path;
  const above = (level: number): string => (steps[level] ? `mmr:${steps[level].position}` : ROOT_KEY);
  return [
    {
      key: "mmr:leaf",
      title: `Leaf ${formatNumber(leafIndex)}`,
      digest: leaf.digest,
      hash: leaf,
      into: above(0),
    },
    ...steps.flatMap(({ sibling, siblingPosition, parent }, level): PathNode[] => [
      { key: `mmr:${siblingPosition}`, title: "Sibling", digest: sibling, into: above(level) },
      {
        key: above(level),
        title: level === steps.length - 1 ? "Own peak" : "Parent",
        digest: parent.digest,
        hash: parent,
        into: above(level + 1),
      },
    ]),
    ...otherPeaks.map(({ position, hash }) => ({
      key: `mmr:${position}`,
      title: "Other peak",
      digest: hash,
      into: ROOT_KEY,
    })),
    { key: ROOT_KEY, title: "Log root", digest: root, hash: last ?? steps.at(-1)?.parent ?? leaf },
  ];
}

export function pathGraph(verified: Verified): Graph {
  const nodes = pathNodes(verified);
  const { record, properties } = verified;
  const isOff = nodes.at(-1)?.digest !== record?.checkpoint?.root;
  const faults = new Map<string, string>();
  if (properties.localInclusion.status === "FAIL")
    faults.set(isOff ? ROOT_KEY : "mmr:leaf", isOff ? "root differs" : "not this record");
  return {
    nodes: nodes.map(({ key, title, digest }): GraphNode => {
      const tag = faults.get(key);
      return {
        key,
        title,
        detail: shortHash(digest),
        ghost: false,
        mark: tag ? "failure" : "none",
        tags: tag ? [tag] : [],
      };
    }),
    edges: nodes.flatMap(({ key, into }): GraphEdge[] =>
      into ? [{ key: `${key}>${into}`, from: key, to: into, ghost: false, mark: "none", tags: [] }] : [],
    ),
  };
}
