import { unique } from "../../../base/collections.ts";
import { shortHash } from "../../../base/text.ts";
import type { Graph, GraphElement, GraphNode } from "../../../graph/graph.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { findingsByCheck } from "../../../report/check.ts";
import { detailsOf, type ResultDetails } from "../../../views/details.ts";
import { fieldsOf } from "../../../views/fields.ts";
import { type Coverage, type Inspection, preimageOf } from "../../../views/inspection.ts";
import { type Marking, unmarkedNode } from "../../../views/marking.ts";
import type { VerifiedDisclosure } from "../result.ts";
import { DISCLOSURE_CATALOGUE } from "./catalogue.ts";
import type { CheckedEntry } from "./verify.ts";

export function disclosureDetails({ result, checks, entries }: VerifiedDisclosure): ResultDetails {
  const entryAt = (key: string): CheckedEntry | undefined => entries.find((entry) => entry.key === key);
  return detailsOf(DISCLOSURE_CATALOGUE, { result, findings: findingsByCheck(checks) }, (marking) => ({
    graph: () => graphOf(entries, marking),
    inspect: (key) => {
      const entry = entryAt(key);
      return entry && inspect(entry, result.anchored && entry.root === result.given_root?.value);
    },
    preimage: (key) => {
      const entry = entryAt(key);
      return entry?.preimage && preimageOf(entry.preimage, entry.node);
    },
  }));
}

function labelOf({ node, kind }: CheckedEntry): Pick<GraphNode, "title" | "detail"> {
  const stated = (name: string): string | undefined => node.get("event")?.get(name)?.string;
  return {
    title: stated("event_type") ?? `Disclosed ${kind}`,
    detail: stated("actor") ?? stated("event_id") ?? "",
  };
}

function graphOf(entries: readonly CheckedEntry[], marked: Marking): Graph {
  const marking = (key: string): Omit<GraphElement, "key"> => ({ ...marked(key), ghost: false });
  const nodes = entries
    .filter(({ ends }) => !ends)
    .map((entry): GraphNode => ({ key: entry.key, ...labelOf(entry), ...marking(entry.key) }));
  const keys = new Map(entries.filter(({ ends }) => !ends).map(({ hash, key }) => [hash, key]));
  const withheld = unique(entries.flatMap(({ ends }) => ends ?? [])).filter((hash) => !keys.has(hash));
  return {
    nodes: [...nodes, ...withheld.map((hash) => unmarkedNode(hash, "Not disclosed", shortHash(hash), true))],
    edges: entries.flatMap(({ key, ends }) =>
      ends
        ? [{ key, from: keys.get(ends[0]) ?? ends[0], to: keys.get(ends[1]) ?? ends[1], ...marking(key) }]
        : [],
    ),
  };
}

function inspect(entry: CheckedEntry, included: boolean): Inspection {
  const { key, kind, node, hash, ends } = entry;
  const note = included ? "Its proof leads to the trusted root." : "No proof ties this to a trusted root.";
  const coverageAt = ([name]: JsonPath): Coverage =>
    included && !(ends && name === "proof") ? "root" : "none";
  return {
    key,
    kind: ends ? "edge" : "node",
    title: labelOf(entry).title,
    subtitle: key,
    related: [],
    hashes: hash ? [{ id: "leaf", label: "Leaf hash", recomputed: hash }] : [],
    sections: [
      { id: kind, title: `Disclosed ${kind}`, note, ...fieldsOf(node.get("event") ?? node, coverageAt) },
    ],
  };
}
