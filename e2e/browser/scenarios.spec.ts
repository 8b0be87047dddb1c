import { expectations } from "../../fixtures/cases.ts";
import { expectLegibleGraph } from "../support/graph.ts";
import { expect, test } from "../support/page-test.ts";

const [HUMAN, ORDER, LAB, CLAIM] = ["human_initiation", "doctor_order", "lab_result", "insurance_claim"].map(
  (type) => `evt-${type}`,
);
const [NO_HUMAN, NO_ORDER, NO_LAB] = ["human_initiation", "doctor_order", "lab_result"].map(
  (type) => `#missing:${type}`,
);
const link = (from, to) => `${from}->${to}`;
const gap = (from, to) => `${link(from, to)}#missing`;
const PROTECTION = [
  "A2A_ENVELOPE_MISMATCH",
  "EVENT_COMMITMENT_MISMATCH",
  "EDGE_COMMITMENT_MISMATCH",
  "CASE_ROOT_MISMATCH",
];

// Vector, sample title, failing nodes, failing edges.
const SCENARIOS = [
  ["01-valid-claim", "Valid claim", [], []],
  ["02-missing-human-initiation", "Missing human initiation", [NO_HUMAN], [gap(NO_HUMAN, ORDER)]],
  ["03-missing-doctor-order", "Missing doctor order", [NO_ORDER], [gap(HUMAN, NO_ORDER), gap(NO_ORDER, LAB)]],
  ["04-missing-lab-result", "Missing lab result", [NO_LAB], [gap(ORDER, NO_LAB), gap(NO_LAB, CLAIM)]],
  ["05-missing-receipt", "Missing receipt", [CLAIM], []],
  ["06-case-id-changed", "Case id changed", [LAB, CLAIM], [link(ORDER, LAB), link(LAB, CLAIM)]],
  ["07-cross-case-event", "Event from another case", [LAB, CLAIM], [link(ORDER, LAB), link(LAB, CLAIM)]],
  ["08-wrong-order", "Wrong order", [LAB, CLAIM], [link(LAB, CLAIM)]],
  [
    "09-broken-predecessor",
    "Broken predecessor",
    [HUMAN, ORDER, LAB, "#unresolved:evt-unknown"],
    [link("#unresolved:evt-unknown", LAB), gap(ORDER, LAB)],
  ],
  ["10-payload-tampering", "Payload tampering", [LAB], []],
  ["11-link-tampering", "Link tampering", [LAB, CLAIM], [link(ORDER, CLAIM), gap(LAB, CLAIM)]],
  [
    "12-event-removed",
    "Event removed",
    [HUMAN, ORDER, CLAIM, NO_LAB],
    [link(`#unresolved:${LAB}`, CLAIM), gap(ORDER, NO_LAB)],
  ],
  ["13-sequence-tampering", "Sequence tampering", [CLAIM], []],
  ["14-envelope-tampering", "Envelope tampering", [LAB], []],
];

// The loud nodes, where the other failing ones only follow from them.
const CAUSES = {
  "06-case-id-changed": [LAB],
  "07-cross-case-event": [LAB],
  "09-broken-predecessor": [LAB, "#unresolved:evt-unknown"],
  "11-link-tampering": [CLAIM],
  "12-event-removed": [NO_LAB],
};

async function expectOutcome({ page, decision }, name) {
  const expected = expectations[`paper/${name}`];
  await expect(decision).toHaveText(expected.decision);
  for (const layer of ["Protection", "Reconstruction"]) {
    const codes = page.getByRole("region", { name: `${layer} checks` }).getByTestId("reason-code");
    const wanted = expected.reason_codes.filter(
      (code) => PROTECTION.includes(code) === (layer === "Protection"),
    );
    await expect.poll(async () => (await codes.allTextContents()).sort()).toEqual(wanted);
  }
  await expect(page.locator("[data-check]")).toHaveCount(13);
}

test("each of the paper's scenarios is decided and drawn when it is dropped", async ({ workbench, page }) => {
  for (const [name, , nodes, edges] of SCENARIOS)
    await test.step(name, async () => {
      await workbench.openVector(`paper/${name}`);
      await expectOutcome(workbench, name);
      await workbench.expectFrame(expectations[`paper/${name}`], name);
      await workbench.drawn("node").toContain(CLAIM);
      await workbench.drawn("node.failure, node.knock-on").toEqual(nodes.toSorted());
      await workbench.drawn("edge.failure, edge.knock-on").toEqual(edges.toSorted());
      await workbench.drawn("node.failure").toEqual((CAUSES[name] ?? nodes).toSorted());
      await expectLegibleGraph(page, name);
      for (const part of [
        workbench.decision,
        page.getByTestId("graph"),
        ...(await page.getByTestId("reason-code").all()),
      ])
        await expect(part).toBeInViewport();
      await workbench.menu("Open", "Close everything");
    });
});

test("every sample gives its scenario's outcome, and touches nothing of the reviewer's", async ({
  workbench,
  page,
}) => {
  await workbench.openVector("more/orphan");
  for (const [name, title] of SCENARIOS) {
    await workbench.menu("Samples", title);
    await expect(page.getByText(`(${name}.manifest.json)`).first()).toBeVisible();
    await expectOutcome(workbench, name);
  }
  await workbench.press("Close the sample");
  await expect(page.getByTestId("reason-code")).toHaveText(["ORPHANED_EVIDENCE"]);
});

test("a repeated id is drawn twice, and a cycle is drawn whole", async ({ workbench }) => {
  await workbench.openVector("more/duplicate-id");
  await workbench.drawn("node.failure").toEqual([HUMAN, `${HUMAN}#2`]);
  await workbench.menu("Open", "Close everything");
  await workbench.openVector("more/valid-cycle");
  await workbench.drawn("edge.notice").toEqual([link(CLAIM, ORDER)]);
});

test("a finding selects its place in the graph, and the reverse", async ({ workbench, page }) => {
  await workbench.openVector("paper/11-link-tampering");
  await page.getByText("ORPHANED_EVIDENCE").click();
  await workbench.press("does not rest on the lab result");
  await workbench.drawn(".lit").toEqual([LAB]);
  await workbench.tab("Selected");
  await expect(workbench.inspector).toContainText(LAB);
  await workbench.clickElement(link(ORDER, CLAIM));
  await expect(page.getByTestId("finding").and(page.locator("[aria-pressed=true]"))).toHaveText([
    /link hashes do not match/,
  ]);
  await expect(workbench.inspector.locator("[data-hash=edge]")).toContainText("Recomputed");
});
