// The chain from the request to the registration. What is absent is drawn as a ghost.
import { formatNumber, shortHash, truncate } from "../../../base/text.ts";
import type { Graph, GraphEdge, GraphElement, GraphNode } from "../../../graph/graph.ts";
import type { Marking } from "../../../views/marking.ts";
import { shown } from "../read/located-json.ts";
import { type Edge, edgeKey, type NodeKey, type Verdict } from "../verify/outcome.ts";
import { termOf } from "../verify/terms.ts";
import type { Verified } from "../verify/verify.ts";

/** A part with no detail is absent. */
type Part = [key: NodeKey, title: string, detail: string | undefined];

const LINKS: readonly Edge[] = [
  ["request", "task"],
  ["task", "payload"],
  ["payload", "evidence-id"],
  ["payload", "manifest"],
  ["evidence-id", "capsule"],
  ["capsule", "envelope"],
  ["envelope", "signer"],
  ["capsule", "leaf"],
  ["leaf", "checkpoint"],
  ["prior", "checkpoint"],
];

function short(hash: string | undefined): string {
  return hash ? shortHash(hash) : "malformed";
}

function partsOf(
  { evidence: { task, bundles }, record, terms: { asked } }: Verified,
  isNamed: (key: string) => boolean,
  registrations: readonly Part[],
): Part[] {
  const { payload, bundle, capsule, manifest, proof, path, checkpoint, prior, authority } = record ?? {};
  const size = (nodes: number | undefined): string =>
    nodes === undefined ? "malformed" : `log size ${formatNumber(nodes)}`;
  const unread = !record && bundles.length > 0 ? "not read" : undefined;
  const leaf = typeof path === "object" ? `leaf ${formatNumber(path.leafIndex)}` : "malformed";
  const parts: Part[] = [
    ["request", "Request", asked && shown(termOf(asked, "minimumEvidence"))],
    ["task", "Task", task?.state],
    ["payload", "Payload", payload ? short(payload.hash?.digest) : unread],
    ["evidence-id", "Evidence id", bundle?.get("evidenceId") && short(record?.evidenceId)],
    ["capsule", "Capsule", capsule && short(capsule.hash?.digest)],
    ["envelope", "Producer envelope", capsule?.located.get("signature") && `key ${short(capsule.key)}`],
    ["signer", "Authority", authority && shown(authority)],
    ["leaf", "Log leaf", proof && leaf],
    ["checkpoint", "Checkpoint", checkpoint && size(checkpoint.size)],
    ...registrations,
  ];
  if (manifest) parts.push(["manifest", "Manifest", short(manifest.hash?.digest)]);
  if (prior || isNamed("prior")) parts.push(["prior", "Prior checkpoint", prior && size(prior.size)]);
  return parts;
}

/** Tags for the parts that neither passed nor failed, so that they are not drawn as if they had passed. */
function doubtsOf({ properties, stamps, record }: Verified): Map<string, string> {
  const tagged: [string, Verdict, string][] = [
    [edgeKey(["task", "payload"]), properties.taskBinding, "unproven"],
    ["signer", properties.identityAuthorityBinding, "not confirmed"],
    ["checkpoint", properties.checkpointSignature, "key not trusted"],
    ...stamps.map((stamp, index): [string, Verdict, string] => [
      `stamp:${index}`,
      stamp,
      stamp.status === "FAIL" ? "invalid" : "unverified",
    ]),
  ];
  const open = tagged.filter(([, { status }]) => record && status !== "PASS" && status !== "NOT_PRESENT");
  return new Map(open.map(([key, , tag]) => [key, tag]));
}

export function chainGraph(verified: Verified, byFindings: Marking): Graph {
  const doubts = doubtsOf(verified);
  const element = (key: string, ghost: boolean): GraphElement => {
    const [marking, doubt] = [byFindings(key), doubts.get(key)];
    return {
      key,
      ghost,
      ...(marking.mark === "none" && doubt && !ghost ? { mark: "notice", tags: [doubt] } : marking),
    };
  };
  const isNamed = (key: string): boolean => byFindings(key).mark !== "none";
  const stamps = verified.record?.stamps.length ? verified.record.stamps : [undefined];
  const registrations = stamps.map(
    (stamp, index): Part => [`stamp:${index}`, "Registration", stamp && shown(stamp.service)],
  );
  // Of the Messages and Artifacts, only those with a finding are drawn.
  const contents = verified.contents
    .map(({ kind, name }, index): Part => [`content:${index}`, kind, name])
    .filter(([key]) => isNamed(key));
  const chain = partsOf(verified, isNamed, registrations);
  const absent = verified.record || verified.evidence.bundles.length === 0 ? "not present" : "not read";
  const nodes = new Map(
    [...chain, ...contents].map(([key, title, detail], index): [NodeKey, GraphNode] => [
      key,
      {
        ...element(key, detail === undefined),
        title,
        detail: truncate(detail ?? absent, 60),
        landmark: index < chain.length,
      },
    ]),
  );
  const links = [
    ...LINKS,
    ...registrations.map(([key]): Edge => ["checkpoint", key]),
    ...contents.map(([key]): Edge => [key, "task"]),
  ];
  const edges = links.flatMap(([from, to]): GraphEdge[] => {
    const [start, end] = [nodes.get(from), nodes.get(to)];
    return start && end ? [{ ...element(edgeKey([from, to]), start.ghost || end.ghost), from, to }] : [];
  });
  return { nodes: [...nodes.values()], edges };
}
