// Whether each edition extends the one before, and whether the reviewer's root is that of the last.

import { type Context, editionsCovered } from "../context.ts";
import { differing, finding, type Outcome, onEvent, stated } from "../findings.ts";
import { EXTENDS_ROOT, editionWithRoot } from "../format/editions.ts";
import type { Finding } from "../verdict.ts";

export function checkEditions(context: Context): Outcome | undefined {
  const { model, trusted } = context;
  const { editions, tree } = model;
  if (editions.length === 1 && !trusted?.extends?.length) return undefined;
  const broken = [...strays(context), ...notExtended(context)];
  const covered = editionsCovered(context);
  const later = editions.slice(Math.max(covered, 1)).flatMap(({ added }) => added.map(({ key }) => key));
  const standing = (): Finding[] => {
    if (trusted?.extends?.includes(tree.root))
      return [finding("EDITION_SUPERSEDED", { kind: "edition superseded" }, { recorded: trusted.root })];
    if (covered > 0 && covered < editions.length)
      return [finding("EDITION_NOT_ANCHORED", { kind: "edition not anchored", covered }, { nodes: later })];
    const nodes = model.events.filter(({ edition }) => edition > 1).map(({ key }) => key);
    return nodes.length > 0 ? [finding("CASE_EXTENDED", { kind: "extended" }, { nodes })] : [];
  };
  return { findings: broken.length > 0 ? broken : standing(), examined: editions.length };
}

function strays({ model: { editions } }: Context): Finding[] {
  const last = editions.at(-1);
  return (last?.isStray ? last.added : []).map((event) =>
    finding(
      "EDITION_MISMATCH",
      { kind: "extends no edition" },
      differing(onEvent(event, EXTENDS_ROOT), stated(event.node.get(EXTENDS_ROOT)), editions.at(-2)?.root),
    ),
  );
}

/** A manifest that lists an earlier root lifts the conflict with it, so a rewritten case must not get by on that word. */
function notExtended({ model: { editions }, trusted }: Context): Finding[] {
  const own = trusted ? editionWithRoot(editions, trusted.root) : 0;
  if (own === 0 || editions.at(-1)?.isStray) return [];
  return (trusted?.extends ?? [])
    .filter((root) => editionWithRoot(editions.slice(0, own - 1), root) === 0)
    .map((recorded) => finding("EDITION_MISMATCH", { kind: "earlier root not held" }, { recorded }));
}
