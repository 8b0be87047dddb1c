// Receipt → spine → journal → audit: a row for each message, above a row for the records as wholes.
import { count, formatNumber } from "../../../base/text.ts";
import type { Graph, GraphNode } from "../../../graph/graph.ts";
import type { Marking } from "../../../views/marking.ts";
import { textAt } from "../read/receipt.ts";
import { type Step, stepsOf } from "../read/thread.ts";
import { type Context, recordIn } from "../verify/context.ts";
import { HEAD_KEY, HEAD_LINK, LANES, type Lane, linkTo, stepKey } from "../verify/keys.ts";

export const RECORD_TITLES: Record<Lane, string> = {
  receipt: "Receipt",
  spine: "Spine row",
  journal: "Journal row",
  audit: "Audit mirror",
};

const LANE_TITLES: Record<Lane, string> = {
  receipt: "Receipts",
  spine: "Spine",
  journal: "Journal",
  audit: "Audit log",
};

type Whole = Lane | typeof HEAD_KEY;
type Label = Pick<GraphNode, "title" | "detail" | "ghost">;

export function wholeLabels({ store, signed, journal }: Context): Record<Whole, Label> {
  const label = (title: string, detail: string | undefined): Label => ({
    title,
    detail: detail ?? "not in the folder",
    ghost: !detail,
  });
  const counted = (size: number | undefined, unit: string): string | undefined =>
    size ? count(size, unit) : undefined;
  return {
    receipt: label("Thread's folder", counted(signed.length, "receipt")),
    spine: label("Whole spine", counted(store.spine.rows.length, "row")),
    journal: label("Whole journal", counted(journal?.rows.length, "row")),
    audit: label("Whole audit log", counted(store.audit.lines.length, "line")),
    head: label("Spine head", store.head && "the spine's end"),
  };
}

export function stepLabel(lane: Lane, step: Step): Label {
  const { receipt, seq = "?" } = step;
  if (lane === "receipt") {
    const detail = receipt ? `${textAt(receipt.node, "direction")} · ${receipt.state}` : "not in the thread";
    return { title: `Receipt ${seq}`, detail, ghost: !receipt };
  }
  const line = recordIn(lane, step);
  const detail =
    lane === "journal" ? textAt(line?.node, "journal_state") : `line ${formatNumber(line?.number ?? 0)}`;
  return { title: RECORD_TITLES[lane], detail: line ? detail : "none", ghost: !line };
}

export function threadGraph(context: Context, marking: Marking): Graph {
  const graph: Graph = { nodes: [], edges: [], noun: "record" };
  // A folder with no mirror of this task is normal, and a lane of ghosts would suggest otherwise.
  const lanes = LANES.filter((lane) => lane !== "audit" || context.mirrors.size > 0);
  const addRow = (nodes: readonly GraphNode[]): void => {
    for (const [index, node] of nodes.entries()) {
      graph.nodes.push({ ...node, lane: LANE_TITLES[lanes[index] as Lane] });
      const from = nodes[index - 1]?.key;
      const key = from === HEAD_KEY ? HEAD_LINK : linkTo(node.key);
      if (from)
        graph.edges.push({ key, from, to: node.key, ghost: node.ghost, isLevel: true, ...marking(key) });
    }
  };
  const steps = stepsOf(context);
  for (const [index, step] of steps.entries()) {
    const landmark = index === 0 || index === steps.length - 1;
    const nodes = lanes.map((lane) => {
      const key = stepKey(lane, step);
      return { key, landmark, ...stepLabel(lane, step), ...marking(key) };
    });
    addRow(nodes);
  }
  const labels = wholeLabels(context);
  const whole = (key: Whole): GraphNode => ({ key, landmark: true, ...labels[key], ...marking(key) });
  addRow([whole(HEAD_KEY), ...lanes.slice(1).map(whole)]);
  // What has no place in that row is drawn only for faults that belong to no one message.
  const others = LANES.filter((lane) => lane === "receipt" || !lanes.includes(lane)).map((lane) => ({
    ...whole(lane),
    lane: LANE_TITLES[lane],
  }));
  graph.nodes.push(...others.filter(({ mark }) => mark !== "none"));
  return graph;
}
