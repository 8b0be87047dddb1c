import fc from "fast-check";
import { expect, test } from "vitest";
import { faultsOf } from "../../fixtures/geometry.ts";
import { fold } from "./fold.ts";
import { isLoud } from "./graph.ts";
import { impliedEdges } from "./implied.ts";
import { layOut } from "./layout.ts";

const SEEDED = { seed: 16, numRuns: 120 };
const node = (key, more = {}) => ({
  key,
  title: key,
  detail: "",
  mark: "none",
  ghost: false,
  tags: [],
  ...more,
});
const edge = (from, to, more = {}) => ({
  key: `${from}>${to}`,
  from,
  to,
  mark: "none",
  ghost: false,
  tags: [],
  ...more,
});
const chain = (nodes) => ({ nodes, edges: nodes.slice(1).map(({ key }, at) => edge(nodes[at].key, key)) });
const titlesOf = (graph, pinned) => fold(graph, { pinned }).nodes.map(({ title }) => title);

const marks = fc.oneof({ weight: 9, arbitrary: fc.constant("none") }, fc.constantFrom("failure", "notice"));
const graphs = (hasCycles) =>
  fc
    .array(fc.tuple(fc.nat(7), fc.nat(8), marks, fc.array(fc.tuple(fc.nat(), marks), { maxLength: 3 })), {
      minLength: 1,
      maxLength: 60,
      size: "max",
    })
    .map((events) => ({
      nodes: events.map(([type, lane, mark], at) =>
        node(`n${at}`, {
          type: `t${type}`,
          title: "Step ".repeat(1 + (type % 3)),
          lane: `Party ${lane}`,
          mark,
        }),
      ),
      edges: events.flatMap(([, , , links], at) =>
        (at > 0 || hasCycles ? links : []).map(([from, mark], copy) =>
          edge(`n${from % (hasCycles ? events.length : at)}`, `n${at}`, {
            key: `e${at}.${copy}`,
            mark,
            tags: [mark],
          }),
        ),
      ),
    }));

function reaches({ edges }, from, to) {
  const reached = new Set([from]);
  for (const key of reached) for (const one of edges) if (one.from === key) reached.add(one.to);
  return reached.has(to);
}

test("no box overlaps another, and every edge goes round the boxes from one of its ends to the other", () => {
  fc.assert(
    fc.property(fc.boolean().chain(graphs), fc.boolean(), (graph, showsAll) => {
      const drawing = layOut(fold(graph), { width: 915, height: 548, showsImplied: () => showsAll });
      expect(faultsOf(drawing)).toEqual([]);
      const touches = (key, { x, y }) => {
        const box = drawing.nodes.find((one) => one.key === key);
        return Math.abs(x - box.x) <= box.width / 2 && Math.abs(y - box.y) <= box.height / 2;
      };
      const astray = drawing.edges.filter(
        ({ from, to, points }) => !touches(from, points[0]) || !touches(to, points.at(-1)),
      );
      expect(astray).toEqual([]);
    }),
    SEEDED,
  );
});

test("stacks hold every node once, leave failures alone, and make no cycle", () => {
  fc.assert(
    fc.property(graphs(false), (graph) => {
      const folded = fold(graph);
      expect(folded.nodes.flatMap(({ key, opens }) => opens ?? key).sort()).toEqual(
        graph.nodes.map(({ key }) => key).sort(),
      );
      for (const kind of ["nodes", "edges"])
        expect(folded[kind].filter(isLoud)).toMatchObject(graph[kind].filter(isLoud));
      expect(folded.edges.filter(({ from, to }) => reaches(folded, to, from))).toEqual([]);
    }),
    SEEDED,
  );
});

test("hiding implied links loses no connection and no marked link", () => {
  fc.assert(
    fc.property(fc.boolean().chain(graphs), (graph) => {
      const implied = impliedEdges(graph);
      const kept = { edges: graph.edges.filter((one) => !implied.has(one)) };
      expect(
        [...implied].filter(({ from, to, mark }) => mark !== "none" || !reaches(kept, from, to)),
      ).toEqual([]);
    }),
    SEEDED,
  );
  const { nodes, edges } = chain(["a", "b", "c"].map((key) => node(key)));
  expect([...impliedEdges({ nodes, edges: [...edges, edge("a", "c")] })]).toEqual([edge("a", "c")]);
});

test("what rests on a node follows the evidence, and not the way through a stack", () => {
  const nodes = ["order", "sample", "result"].flatMap((type) =>
    [1, 2].map((n) => node(`${type}${n}`, { type })),
  );
  const edges = [1, 2].flatMap((n) => [edge(`order${n}`, `sample${n}`), edge(`sample${n}`, `result${n}`)]);
  const folded = fold({ nodes, edges }, { pinned: ["order1", "order2", "result1", "result2"] });
  expect(folded.nodes[0]).toMatchObject({
    leadsTo: ["#box:sample1", "result1"],
    closes: ["order1", "order2"],
  });
});

test("a long stack opens at the neighbours of its failure", () => {
  const notes = Array.from({ length: 5000 }, (_, at) =>
    node(`${at}`, { type: "note", mark: at === 2500 ? "failure" : "none" }),
  );
  const graph = chain(notes);
  expect(titlesOf(graph)).toEqual(["0 ×2,500", "2500", "2501 ×2,499"]);
  expect(titlesOf(graph, fold(graph).nodes[0].opens).slice(0, 8).join()).toBe(
    "0 ×2,494,2494,2495,2496,2497,2498,2499,2500",
  );
});

test("what cannot be stacked is grouped, around its failure", () => {
  const folded = fold(
    chain(Array.from({ length: 900 }, (_, at) => node(`${at}`, { mark: at === 500 ? "failure" : "none" }))),
  );
  expect(folded.nodes.map(({ title }) => title)).toEqual(["499", "500", "501", "499 more", "398 more"]);
  expect(folded.note).toBe("900 nodes in 5 boxes, most of them folded");
});

test("a caption wraps only where the lanes would not fit otherwise", () => {
  const tags = ["claim exceeds invoice total"];
  const graph = fold(chain([..."abcd"].map((key) => node(key, { lane: key, mark: "failure", tags }))));
  const drawn = (width) => layOut(graph, { width, height: 500, mayWrap: true });
  expect(drawn(1200).nodes[0].label.caption).toBe("✕ claim exceeds invoice total");
  expect(drawn(650).nodes[0].label.caption).toBe("✕ claim exceeds\ninvoice total");
  expect(drawn(650).width).toBeLessThanOrEqual(650);
});
