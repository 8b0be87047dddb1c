// Compares the rebuilt Merkle root with the trusted root. Without a trusted root, the root that the
// bundle states is compared instead: a difference still fails, but agreement proves nothing.
import { count, listOf } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import type { Finding } from "../../report/report.ts";
import { type Context, finding, nameOf, type Outcome, onEvent, stated } from "../context.ts";
import { type MerkleTree, proofOf } from "../format/merkle.ts";
import type { CaseEvent } from "../format/model.ts";

export function checkRoot(context: Context): Outcome {
  const { model, trusted } = context;
  const rebuilt = `Rebuilt from ${count(model.tree.leaves.length, "leaf", "leaves")}`;
  return {
    findings: [
      ...compareRoots(context),
      ...model.events.flatMap((event) => staleAnnotations(context, event)),
    ],
    summary: trusted
      ? `${rebuilt} and compared with the trusted root`
      : `${rebuilt}, with no trusted root to compare`,
    // Matching a root that the sender supplied proves nothing, so it is not a pass.
    short: trusted ? undefined : "NOT_CHECKED",
  };
}

function* compareRoots({ model: { tree, bundle }, given, trusted }: Context): Generator<Finding> {
  if (given && given.root !== tree.root) {
    const which = trusted ? "the trusted root" : "the root that the sender gave";
    yield finding(
      trusted ? "CASE_ROOT_MISMATCH" : "STALE_ANNOTATION",
      `The root rebuilt from this bundle is not ${which} (${given.source}).`,
      {
        input: bundle.inputs[0],
        path: bundle.document ? "/events" : "",
        recorded: given.root,
        recomputed: tree.root,
      },
    );
  }
  const own = bundle.document?.get("case_merkle_root");
  if (own && !own.is(tree.root)) {
    yield finding(
      trusted ? "STALE_ANNOTATION" : "CASE_ROOT_MISMATCH",
      "The root rebuilt from this bundle is not the root that the bundle itself states.",
      {
        input: bundle.inputs[0],
        path: "/case_merkle_root",
        recorded: stated(own),
        recomputed: tree.root,
      },
    );
  }
}

type Agreement = (stored: JsonNode, tree: MerkleTree, leafIndex: number) => boolean;

/** Facts about the tree that sealing copies into each event. No hash covers them, so a wrong one is only a notice. */
const ANNOTATIONS: readonly [string, Agreement][] = [
  ["case_merkle_root", (stored: JsonNode, tree: MerkleTree): boolean => stored.is(tree.root)],
  [
    "case_root_leaf_count",
    (stored: JsonNode, tree: MerkleTree): boolean => stored.integer === tree.leaves.length,
  ],
  [
    "merkle_leaf_index",
    (stored: JsonNode, _: MerkleTree, leafIndex: number): boolean => stored.integer === leafIndex,
  ],
  ["merkle_proof", proofAgrees],
];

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

function staleAnnotations({ model, profile }: Context, event: CaseEvent): Finding[] {
  const stale = ANNOTATIONS.filter(([name, agrees]) => {
    const stored = event.node.get(name);
    return stored && !agrees(stored, model.tree, event.leafIndex);
  }).map(([name]) => name);
  if (stale[0] === undefined) return [];
  return [
    finding(
      "STALE_ANNOTATION",
      `The rebuilt tree disagrees with the ${listOf(stale, 4)} stored on the ${nameOf(profile, event)}.`,
      onEvent(event, stale[0]),
    ),
  ];
}
