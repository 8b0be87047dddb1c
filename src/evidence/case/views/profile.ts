// A profile as a picture, and two versions as a list of what differs.

import { quote } from "../../../base/text.ts";
import type { NodeType, Profile } from "../../../core/rules/profile/profile.ts";
import type { Graph } from "../../../graph/graph.ts";
import { unmarkedEdge, unmarkedNode } from "../../../views/marking.ts";

function boundsOf({ min, max }: NodeType): string {
  if (max === undefined) return min === 0 ? "optional" : `at least ${min}`;
  return min === max ? `exactly ${min}` : `${min} to ${max}`;
}

export function profileGraph({ types, edges, claimType }: Profile): Graph {
  return {
    nodes: [...types.values()].map((type) => ({
      ...unmarkedNode(type.type, type.label, boundsOf(type), type.min === 0),
      tags: [type.type === claimType && "claim", type.envelope && "A2A", type.receipt && "receipt"].filter(
        (tag) => tag !== false,
      ),
    })),
    edges: edges.map(({ from, to }, index) => unmarkedEdge(`#edge:${index}`, from, to)),
  };
}

/** Everything that a profile says, as named statements. */
function statementsOf(profile: Profile): Map<string, string> {
  const ofType = (type: NodeType): [string, string][] => {
    const name = `the type ${quote(type.type)}`;
    const needs = (required: boolean): string => (required ? "required" : "not required");
    return [
      [`Label of ${name}`, quote(type.label)],
      [`Number of ${name}`, boundsOf(type)],
      [`A2A exchange for ${name}`, needs(type.envelope)],
      [`Receipt for ${name}`, needs(type.receipt)],
      [`Code for lack of ${name}`, type.missingCode],
    ];
  };
  return new Map([
    ["Id", quote(profile.id)],
    ["Version", quote(profile.version)],
    ["Title", quote(profile.title)],
    ["Claim type", quote(profile.claimType)],
    ["Records beside the claim", profile.allowsAside ? "allowed" : "rejected"],
    ...[...profile.types.values()].flatMap(ofType),
    ...profile.edges.map(({ from, to }): [string, string] => [
      `Link from ${quote(from)} to ${quote(to)}`,
      "required",
    ]),
    ...Object.entries(profile.names).map(([role, name]): [string, string] => [
      `Field name for ${role}`,
      quote(name),
    ]),
  ]);
}

export function profileDifferences(before: Profile, after: Profile): string[] {
  const [old, current] = [statementsOf(before), statementsOf(after)];
  const changed = [...new Set([...old.keys(), ...current.keys()])].filter(
    (name) => old.get(name) !== current.get(name),
  );
  if (changed.length === 0 && before.digest !== after.digest)
    return ["The rules are the same, but they are written differently, so the digests differ."];
  return changed.map((name) => `${name}: ${old.get(name) ?? "absent"} → ${current.get(name) ?? "absent"}`);
}
