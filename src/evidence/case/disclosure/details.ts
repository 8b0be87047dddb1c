import { unique } from "../../../base/collections.ts";
import { count, listOf, quote, shortHash } from "../../../base/text.ts";
import { answerOf } from "../../../core/format/answer.ts";
import type { Graph, GraphElement, GraphNode } from "../../../graph/graph.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { codesOf, findingsByCheck, findingsIn, reportedCheck } from "../../../report/check.ts";
import type { Result } from "../../../report/report.ts";
import { detailsOf, type ResultDetails } from "../../../views/details.ts";
import { fieldsOf } from "../../../views/fields.ts";
import { type Coverage, type Inspection, preimageOf, type Section } from "../../../views/inspection.ts";
import { type Marking, unmarkedNode } from "../../../views/marking.ts";
import { DISCLOSURE_CATALOGUE } from "./catalogue.ts";
import {
  type CheckedEntry,
  type DisclosureVerdict,
  exchangeHolds,
  isCaseKnown,
  isTrustedRoot,
} from "./verify.ts";

const ANSWERS_SHOWN = 3;

/** `rootProblems` say why a root that was given for the case is not trusted. */
export function disclosureDetails(
  id: string,
  verdict: DisclosureVerdict,
  rootProblems: readonly string[],
): ResultDetails {
  const { checks, context } = verdict;
  const { entries, targetCase, disclosure, given, trusted } = context;
  const result: Result = {
    id,
    inputs: disclosure.inputs,
    advisory: false,
    anchored: trusted !== undefined,
    kind: "disclosure",
    subject: targetCase,
    decision: verdict.decision,
    summary: [headline(verdict), ...(trusted ? [] : rootProblems)].join(" "),
    ...codesOf(findingsIn(checks)),
    checks: checks.map(reportedCheck),
    computed_root: entries.find(({ root }) => root !== disclosure.statedRoot)?.root ?? disclosure.statedRoot,
    ...(given && { given_root: { value: given.root, source: given.source, origin: given.origin } }),
  };
  const entryAt = (key: string): CheckedEntry | undefined => entries.find((entry) => entry.path === key);
  return detailsOf(DISCLOSURE_CATALOGUE, { result, findings: findingsByCheck(checks) }, (marking) => ({
    graph: () => graphOf(entries, marking),
    inspect: (key) => {
      const entry = entryAt(key);
      return entry && inspect(entry, isTrustedRoot(context, entry.root));
    },
    preimage: (key) => {
      const entry = entryAt(key);
      return entry?.preimage && preimageOf(entry.preimage, entry.node);
    },
  }));
}

function headline(verdict: DisclosureVerdict): string {
  const { context } = verdict;
  const caveat = ` The case id ${quote(context.targetCase)} is the sender's word: no link commits to it.`;
  return sentenceOn(verdict) + (isCaseKnown(context) ? "" : caveat);
}

function sentenceOn({ decision, context: { entries } }: DisclosureVerdict): string {
  const kinds = entries.flatMap(({ kind, node }) => (node.member("exchange") ? [kind, "exchange"] : kind));
  const totals = ["event", "exchange", "link"].map(
    (kind) => [kinds.filter((one) => one === kind).length, kind] as const,
  );
  const what = listOf(totals.filter(([total]) => total > 0).map(([total, kind]) => count(total, kind)));
  if (decision === "REJECTED")
    return "The disclosure does not prove that its content was part of the sealed case.";
  return decision === "INCLUDED"
    ? `The sealed case includes the disclosed ${what}. That is not support for the claim.`
    : "The disclosure agrees with itself, but without a trusted root it shows nothing.";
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
  const events = entries.filter(({ ends }) => !ends);
  const nodes = events.map((one): GraphNode => ({ key: one.path, ...labelOf(one), ...marking(one.path) }));
  const keys = new Map(events.map(({ hash, path }) => [hash, path]));
  const withheld = unique(entries.flatMap(({ ends }) => ends ?? [])).filter((hash) => !keys.has(hash));
  return {
    nodes: [...nodes, ...withheld.map((hash) => unmarkedNode(hash, "Not disclosed", shortHash(hash), true))],
    edges: entries.flatMap(({ path: key, ends }) =>
      ends
        ? [{ key, from: keys.get(ends[0]) ?? ends[0], to: keys.get(ends[1]) ?? ends[1], ...marking(key) }]
        : [],
    ),
  };
}

/** What the agent answered comes first: it is what the event was disclosed for. */
function exchangeSections(entry: CheckedEntry, included: boolean): Section[] {
  const exchange = entry.node.get("exchange");
  if (!exchange) return [];
  const isCovered = included && exchangeHolds(entry);
  const note = isCovered
    ? "The disclosed event commits to this exchange."
    : "Nothing ties this to a trusted root.";
  const section = (id: string, title: string, node: JsonNode): Section => ({
    id,
    title,
    note,
    ...fieldsOf(node, () => (isCovered ? "root" : "none")),
  });
  const answers = exchangeHolds(entry)
    ? answerOf(exchange)
        .flatMap(({ data }) => data ?? [])
        .slice(0, ANSWERS_SHOWN)
    : [];
  return [
    ...answers.map((data, index) => section(`answer-${index}`, "What the agent answered", data)),
    section("exchange", "Disclosed A2A exchange", exchange),
  ];
}

function inspect(entry: CheckedEntry, included: boolean): Inspection {
  const { path: key, kind, node, hash, ends } = entry;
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
      ...exchangeSections(entry, included),
      { id: kind, title: `Disclosed ${kind}`, note, ...fieldsOf(node.get("event") ?? node, coverageAt) },
    ],
  };
}
