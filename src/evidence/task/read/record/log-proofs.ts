// The local log's inclusion and consistency proofs. One function computes a root, and another compares it.
import { isDefined } from "../../../../base/collections.ts";
import type { JsonNode } from "../../../../json/node.ts";
import { countIn, digestIn, type Hashed } from "./hashing.ts";
import { climb, leafHash, leafPosition, type Place, peaksOf, rootOf, type Step } from "./mmr.ts";

/** Where an inclusion proof leads. */
export interface InclusionPath {
  size: number;
  leafIndex: number;
  leaf: Hashed;
  steps: Step[];
  otherPeaks: { position: number; hash: string }[];
  root: string;
  last: Hashed | undefined;
}

/** What a checkpoint says of the log. */
export interface LogState {
  size: number | undefined;
  root: string | undefined;
}

function digestsIn(list: JsonNode | undefined): string[] | undefined {
  const digests = list?.type === "array" ? list.items().map(digestIn) : undefined;
  return digests?.every(isDefined) ? digests : undefined;
}

function isProof(proof: JsonNode, kind: string): boolean {
  return countIn(proof.get("v")) === 1 && proof.get("kind")?.string === kind;
}

/** Returns the path to the root or, for a malformed proof, a sentence that says what is wrong. */
export function followInclusion(proof: JsonNode, entry: string): InclusionPath | string {
  const [size, leafIndex] = ["size", "leafIndex"].map((name) => countIn(proof.get(name)));
  const [witness, left, right] = ["witness", "peaksLeft", "peaksRight"].map((name) =>
    digestsIn(proof.get(name)),
  );
  const isComplete = size !== undefined && leafIndex !== undefined && witness && left && right;
  if (!isProof(proof, "inclusion") || !isComplete) return "The inclusion proof is malformed.";
  const peaks = peaksOf(size);
  if (!peaks) return "The inclusion proof states a size that no log can have.";
  const start = leafPosition(leafIndex);
  const own = peaks.findIndex(({ position }) => position >= start);
  if (own < 0) return "The inclusion proof names a leaf beyond the end of the log.";
  const leaf = leafHash(entry);
  const steps = climb(peaks[own] as Place, start, leaf.digest, witness);
  if (!steps || left.length !== own || right.length !== peaks.length - own - 1)
    return "The inclusion proof has the wrong number of hashes for its leaf.";
  const hashes = [...left, (steps.at(-1)?.parent ?? leaf).digest, ...right];
  const otherPeaks = peaks.flatMap(({ position }, index) =>
    index === own ? [] : { position, hash: hashes[index] as string },
  );
  return { size, leafIndex, leaf, steps, otherPeaks, ...rootOf(hashes) };
}

export function inclusionFault(path: InclusionPath | string, { size, root }: LogState): string | undefined {
  if (typeof path === "string") return path;
  if (path.size !== size) return "The inclusion proof is for a log of another size than the checkpoint's.";
  return path.root === root
    ? undefined
    : "The inclusion proof does not lead from this capsule to the checkpoint's root.";
}

/** Undefined if the proof shows that `newer` only appends to `older`. Otherwise, what is wrong. */
export function consistencyFault(proof: JsonNode, older: LogState, newer: LogState): string | undefined {
  const [from, to] = ["size_a", "size_b"].map((name) => countIn(proof.get(name)));
  const [oldHashes, newHashes] = ["old_peaks", "new_peaks"].map((name) => digestsIn(proof.get(name)));
  const witness = proof.get("witness");
  if (!isProof(proof, "consistency") || from === undefined || to === undefined || !oldHashes || !newHashes)
    return "The consistency proof is malformed.";
  if (from !== older.size || to !== newer.size || from > to)
    return "The consistency proof is for other sizes of the log.";
  const [oldPeaks, newPeaks] = [peaksOf(from), peaksOf(to)];
  const paths = witness?.type === "array" ? witness.items().map(digestsIn) : undefined;
  if (
    oldPeaks?.length !== oldHashes.length ||
    newPeaks?.length !== newHashes.length ||
    paths?.length !== oldPeaks.length
  )
    return "The consistency proof has the wrong number of hashes for its sizes.";
  if (rootOf(oldHashes).root !== older.root || rootOf(newHashes).root !== newer.root)
    return "The consistency proof's peaks do not give the roots of the two checkpoints.";
  const arrives = oldPeaks.every(({ position }, index) => {
    const above = newPeaks.findIndex((peak) => peak.position >= position);
    const [hash, siblings] = [oldHashes[index] as string, paths[index]];
    const steps = siblings && climb(newPeaks[above] as Place, position, hash, siblings);
    return steps !== undefined && (steps.at(-1)?.parent.digest ?? hash) === newHashes[above];
  });
  return arrives ? undefined : "The consistency proof does not lead from the earlier log to the later one.";
}
