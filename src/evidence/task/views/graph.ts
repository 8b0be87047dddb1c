// The chain from the request to the registration. What is absent is drawn as a ghost.
import { formatNumber, shortHash, truncate } from "../../../base/text.ts";
import type { Graph, GraphEdge, GraphElement, GraphNode } from "../../../graph/graph.ts";
import type { ResultDetails } from "../../../views/details.ts";
import { markingBy } from "../../../views/marking.ts";
import { findingsByElement } from "../../../views/overview.ts";
import { describeTaskCode } from "../catalogue.ts";
import { shown } from "../read/located-json.ts";
import type { Element, NodeKey, Verdict } from "../verify/outcome.ts";
import { termOf } from "../verify/terms.ts";
import type { Verified } from "../verify/verify.ts";

/** A part with no detail is absent. */
type Part = [key: NodeKey, title: string, detail: string | undefined];

const LINKS: readonly (readonly [NodeKey, NodeKey])[] = [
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
  { evidence: { task, bundles }, record, terms: { asked }, contents }: Verified,
  isNamed: (key: string) => boolean,
): Part[] {
  const {
    payload,
    bundle,
    capsule,
    manifest,
    proof,
    path,
    checkpoint,
    prior,
    authority,
    stamps = [],
  } = record ?? {};
  const size = (nodes: number | undefined): string =>
    nodes === undefined ? "malformed" : `log size ${formatNumber(nodes)}`;
  const parts: Part[] = [
    ["request", "Request", asked && shown(termOf(asked, "minimumEvidence"))],
    ["task", "Task", task?.state],
    [
      "payload",
      "Payload",
      payload ? short(payload.hash?.digest) : !record && bundles.length > 0 ? "not read" : undefined,
    ],
    ["evidence-id", "Evidence id", bundle?.get("evidenceId") && short(record?.evidenceId)],
    ["capsule", "Capsule", capsule && short(capsule.hash?.digest)],
    ["envelope", "Producer envelope", capsule?.located.get("signature") && `key ${short(capsule.key)}`],
    ["signer", "Authority", authority && shown(authority)],
    [
      "leaf",
      "Log leaf",
      proof && (typeof path === "object" ? `leaf ${formatNumber(path.leafIndex)}` : "malformed"),
    ],
    ["checkpoint", "Checkpoint", checkpoint && size(checkpoint.size)],
    ...(stamps.length > 0 ? stamps : [undefined]).map(
      (stamp, index): Part => [`stamp:${index}`, "Registration", stamp && shown(stamp.service)],
    ),
  ];
  if (manifest) parts.push(["manifest", "Manifest", short(manifest.hash?.digest)]);
  if (prior || isNamed("prior")) parts.push(["prior", "Prior checkpoint", prior && size(prior.size)]);
  return parts.concat(
    contents.flatMap(({ kind, name }, index): Part[] =>
      isNamed(`content:${index}`) ? [[`content:${index}`, kind, name]] : [],
    ),
  );
}

/** What is neither shown nor refuted must not look sound. */
function doubtsOf({ properties, stamps, record }: Verified): Map<string, string> {
  const tagged: [Element, Verdict, string][] = [
    ["task>payload", properties.taskBinding, "unproven"],
    ["signer", properties.identityAuthorityBinding, "not confirmed"],
    ["checkpoint", properties.checkpointSignature, "key not trusted"],
    ...stamps.map((stamp, index): [Element, Verdict, string] => [
      `stamp:${index}`,
      stamp,
      stamp.status === "FAIL" ? "invalid" : "unverified",
    ]),
  ];
  const open = tagged.filter(([, { status }]) => record && status !== "PASS" && status !== "NOT_PRESENT");
  return new Map(open.map(([key, , tag]) => [key, tag]));
}

export function chainGraph(verified: Verified, findings: ResultDetails["findings"]): Graph {
  const byFindings = markingBy(findings, describeTaskCode);
  const doubts = doubtsOf(verified);
  const element = (key: string, ghost: boolean): GraphElement => {
    const [marking, doubt] = [byFindings(key), doubts.get(key)];
    return {
      key,
      ghost,
      ...(marking.mark === "none" && doubt && !ghost ? { mark: "notice", tags: [doubt] } : marking),
    };
  };
  const parts = partsOf(verified, (key) => findingsByElement(findings).has(key));
  const absent = verified.record || verified.evidence.bundles.length === 0 ? "not present" : "not read";
  const nodes = new Map(
    parts.map(([key, title, detail]): [NodeKey, GraphNode] => [
      key,
      {
        ...element(key, detail === undefined),
        title,
        detail: truncate(detail ?? absent, 60),
        landmark: !key.startsWith("content:"),
      },
    ]),
  );
  const links = LINKS.concat(
    parts.flatMap(([key]): [NodeKey, NodeKey][] =>
      key.startsWith("stamp:") ? [["checkpoint", key]] : key.startsWith("content:") ? [[key, "task"]] : [],
    ),
  );
  const edges = links.flatMap(([from, to]): GraphEdge[] => {
    const [start, end] = [nodes.get(from), nodes.get(to)];
    return start && end ? [{ ...element(`${from}>${to}`, start.ghost || end.ghost), from, to }] : [];
  });
  return { nodes: [...nodes.values()], edges };
}
