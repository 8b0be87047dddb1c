import type { JsonNode } from "../../json/node.ts";
import { type Context, editionsCovered } from "../context.ts";
import { differing, finding, type Outcome, onAllEvents, onEvent, stated } from "../findings.ts";
import { type MerkleTree, proofOf } from "../format/merkle.ts";
import type { CaseEvent } from "../format/model.ts";
import type { Finding } from "../verdict.ts";

export function checkRoot(context: Context): Outcome {
  const { model, trusted } = context;
  const stale = model.events.flatMap((event) => staleAnnotations(context, event));
  return {
    findings: [...compareRoots(context), ...stale],
    examined: model.tree.leaves.length,
    // Matching a root that the sender supplied proves nothing, so it is not a pass.
    short: !trusted ? "NOT_CHECKED" : trusted.root === model.tree.root ? undefined : "INCONCLUSIVE",
  };
}

function* compareRoots({ model, trust: { given }, trusted }: Context): Generator<Finding> {
  const { tree, bundle } = model;
  // The root of another edition of this case is for editions.ts to judge.
  if (given && given.root !== tree.root && editionsCovered({ model, trusted }) === 0) {
    yield finding(
      trusted ? "CASE_ROOT_MISMATCH" : "STALE_ANNOTATION",
      { kind: "root differs", from: trusted ? "trusted root" : "sender's root" },
      differing(onAllEvents(bundle), given.root, tree.root),
    );
  }
  const own = bundle.document?.get("case_merkle_root");
  if (own && !own.is(tree.root)) {
    yield finding(
      trusted ? "STALE_ANNOTATION" : "CASE_ROOT_MISMATCH",
      { kind: "root differs", from: "own statement" },
      differing({ input: bundle.inputs[0], path: "/case_merkle_root" }, stated(own), tree.root),
    );
  }
}

/** Facts about the tree that sealing copies into each event. No hash covers them, so a wrong one is only a notice. */
const AGREES: Record<string, (stored: JsonNode, tree: MerkleTree, leafIndex: number) => boolean> = {
  case_merkle_root: (stored, tree) => stored.is(tree.root),
  case_root_leaf_count: (stored, tree) => stored.integer === tree.leaves.length,
  merkle_leaf_index: (stored, _, leafIndex) => stored.integer === leafIndex,
  merkle_proof: proofAgrees,
};
const ANNOTATIONS = Object.entries(AGREES);

function proofAgrees(stored: JsonNode, tree: MerkleTree, leafIndex: number): boolean {
  const steps = stored.items();
  const expected = proofOf(tree, leafIndex);
  return (
    stored.type === "array" &&
    steps.length === expected.length &&
    expected.every(
      ({ position, hash }, index) =>
        steps[index]?.member("position")?.is(position) && steps[index]?.member("hash")?.is(hash),
    )
  );
}

function staleAnnotations({ model }: Context, event: CaseEvent): Finding[] {
  const stale = ANNOTATIONS.filter(([name, agrees]) => {
    const stored = event.node.get(name);
    return stored && !agrees(stored, model.tree, event.leafIndex);
  }).map(([name]) => name);
  if (stale[0] === undefined) return [];
  return [
    finding("STALE_ANNOTATION", { kind: "annotations stale", fields: stale }, onEvent(event, stale[0])),
  ];
}
