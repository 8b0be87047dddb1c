import { expect, test } from "vitest";
import { bundleFile, edited, manifestFile } from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { detailsOf } from "../../../../fixtures/judge.ts";
import { fold } from "../../../graph/fold.ts";
import { OFFICE, SCREEN } from "../../../report/audience.ts";

async function disputeGraph(name, hasRulebook = true, audience = OFFICE) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return (await detailsOf(files, [manifest, profile, ...(hasRulebook ? [rulebook] : [])]))
    .wordedFor(audience)
    .graph();
}

const marked = (elements) =>
  Object.fromEntries(elements.filter(({ mark }) => mark !== "none").map(({ key, mark }) => [key, mark]));
const detailOf = (graph, key) => fold(graph, { pinned: [key] }).nodes.find((node) => node.key === key).detail;

test("a sound case is stacked by type and organization, and has no colour", async () => {
  const { nodes, edges, note } = fold(await disputeGraph("lab/clean"));
  expect(note).toBe("29 events in 16 boxes");
  expect(marked([...nodes, ...edges])).toEqual({});
  expect(
    nodes.filter(({ size }) => size > 1).map(({ title, detail, lane }) => [title, detail, lane]),
  ).toEqual([
    ["Lab order ×5", "1 Jul", "Example Clinic"],
    ["Specimen taken ×5", "4–7 Jul", "Example Lab"],
    ["Lab result ×6", "4–7 Jul", "Example Lab"],
  ]);
});

test("a broken rule marks the blamed event, the other value and the line between them", async () => {
  const graph = await disputeGraph("lab/denied");
  expect(marked([...graph.nodes, ...graph.edges])).toEqual({
    claim: "failure",
    "auth-decision": "compared",
    "auth-decision->claim": "failure",
  });
  expect(detailOf(graph, "auth-decision")).toBe("Decision DENIED");
});

test.each([
  ["lab/clean", true, "order-2", "Lipid panel · 1 Jul", "Lipid panel · 1 Jul"],
  ["lab/clean", false, "order-2", "Lipid panel · 1 Jul", "#2 · 1 Jul"],
  ["lab/other-member", true, "visit", /^Member M-\d+$/, "1 Jul"],
])(
  "%s, with a rulebook %s: %s reads %s, and %s in an export",
  async (name, hasRulebook, key, onScreen, exported) => {
    expect(detailOf(await disputeGraph(name, hasRulebook, SCREEN), key)).toMatch(onScreen);
    expect(detailOf(await disputeGraph(name, hasRulebook), key)).toBe(exported);
  },
);

test("a removed event is drawn once, and is the only loud node", async () => {
  const vector = "paper/12-event-removed";
  const { nodes } = (await detailsOf(bundleFile(vector), [manifestFile(vector)])).graph();
  expect(marked(nodes)).toEqual({
    "#missing:lab_result": "failure",
    "evt-human_initiation": "knock-on",
    "evt-doctor_order": "knock-on",
    "evt-insurance_claim": "knock-on",
  });
});

test.each([
  ["specimen_collection", "Specimen collection"],
  ["peerReview", "Peer review"],
  ["Lab result", "“Lab result” event"],
  ["lab-resu1ts", "“lab-resu1ts” event"],
  ["lab_r\u0435sult", "“lab_r\u0435sult” event"],
])("the type %s is named %s", async (type, title) => {
  const bundle = edited("paper/01-valid-claim", ({ events }) => {
    events[0].event_type = type;
  });
  expect((await detailsOf(bundle)).graph().nodes[0]).toMatchObject({ title, isMinor: true });
});
