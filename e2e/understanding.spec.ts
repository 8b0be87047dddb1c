import { createHash } from "node:crypto";
import {
  bundleFile,
  edited,
  expectations,
  jsonFile,
  manifestFile,
  parseKeepingFloats,
  textOf,
} from "../fixtures/cases.ts";
import { expect, test } from "./workbench.ts";

const VALID = "more/valid-bound";
const sha256 = ({ bytes }) => createHash("sha256").update(bytes).digest("hex");

async function savedBytes(workbench, name) {
  await workbench.press(`${name}: show the exact bytes`);
  const file = await workbench.download(() => workbench.press("Save", workbench.page.getByRole("dialog")));
  await workbench.page.keyboard.press("Escape");
  return file;
}

test("an event's saved bytes hash, step by step, to the trusted root", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.clickElement("evt-lab_result");
  const { a2a_envelope_hash, payload_sha256, event_hash } = parseKeepingFloats(bundleFile(VALID)).events[2];
  expect(sha256(await savedBytes(workbench, "Envelope hash"))).toBe(a2a_envelope_hash);
  expect(sha256(await savedBytes(workbench, "Payload digest"))).toBe(payload_sha256);
  let hash = sha256(await savedBytes(workbench, "Event hash"));
  expect(hash).toBe(event_hash);

  await workbench.tab("Merkle tree");
  await expect(page.getByTestId("merkle-tree").locator("[data-role=path]")).toHaveCount(4);
  await expect(page.getByTestId("path-step")).toHaveCount(3);
  for (const step of [1, 2, 3]) {
    const file = await savedBytes(workbench, `Step ${step}`);
    expect(textOf(file)).toContain(hash);
    hash = sha256(file);
  }
  expect(hash).toBe(expectations[VALID].computed_root);

  await page.getByRole("button", { name: /link leaf.*paired with itself/ }).click();
  await expect(page.getByTestId("path-step").first()).toContainText("paired with itself");
  await workbench.tab("Graph");
  await workbench.drawn(".lit").toEqual(["evt-lab_result->evt-insurance_claim"]);
});

test("the story tells the values, and the inspector says what covers each field", async ({
  workbench,
  page,
}) => {
  await workbench.openVector("paper/01-valid-claim");
  await workbench.tab("What it says");
  const story = page.getByRole("region", { name: "What the evidence says" });
  for (const words of ["HbA1c panel", "7.0", "120.0", "invoice"]) await expect(story).toContainText(words);
  await expect(story.locator("[data-coverage=root]")).toHaveCount(3);
  await workbench.press("Lab result", story);
  const coverage = (field) => workbench.inspector.locator(`[data-field="${field}"] [data-coverage]`).first();
  const expected = {
    actor: "root",
    merkle_proof: "none",
    agent_card: "none",
    a2a_task_response: "partly",
    "a2a_task_response.artifacts.0.parts.0.data.hba1c_percent": "root",
  };
  for (const [field, mark] of Object.entries(expected))
    await expect(coverage(field)).toHaveAttribute("data-coverage", mark);
});

test("a removed event's five codes are told as one cause", async ({ workbench, page }) => {
  await workbench.openVector("paper/12-event-removed");
  await workbench.tab("Why it fails");
  await expect(page.getByTestId("cause")).toContainText([
    /removed after sealing.*Ask for the complete bundle.*4 more codes/,
  ]);
  await expect(page.getByTestId("scopes").locator("tfoot td")).toHaveText([
    /misses/,
    /catches/,
    /catches/,
    /catches/,
  ]);
});

test("a bundle saved again through JSON.parse is recognized, and stays rejected", async ({
  workbench,
  page,
}) => {
  await workbench.open(jsonFile("resaved.json", JSON.parse(textOf(bundleFile(VALID)))), manifestFile(VALID));
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("by accident");
  await expect(page.getByText("“hba1c_percent” lost its “.0”").first()).toBeVisible();
});

test("comparing finds the one altered field, and the copy that matches", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.drop(
    edited(VALID, ({ events }) => Object.assign(events[2], { actor: "OtherLab" }), "second.json"),
  );
  await expect(workbench.decision).toHaveText("REJECTED");
  await workbench.tab("Compare");
  await expect(page.getByTestId("change").locator("tbody td")).toHaveText([
    "actor (event)",
    '"LabAgent"',
    '"OtherLab"',
  ]);
  await expect(page.getByTestId("standing")).toHaveText([
    /valid-bound.bundle.json matches/,
    /second.json does not match/,
  ]);
  await workbench.drawn(".altered, .added, .removed", "comparison-graph").toEqual(["evt-lab_result"]);
});

test("what-if changes a copy, is marked everywhere, and leaves the evidence alone", async ({
  workbench,
  page,
}) => {
  const codes = page.getByRole("region", { name: / checks/ }).getByTestId("reason-code");
  await workbench.openVector(VALID);
  await workbench.press("What if");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await workbench.clickElement("evt-lab_result");
  await page.getByRole("button", { name: "Change actor", exact: true }).click();
  await page.getByLabel("New text").fill("OtherLab");
  await page.keyboard.press("Enter");
  await expect(codes).toHaveText(["EVENT_COMMITMENT_MISMATCH"]);
  await page.getByLabel("Reseal").click();
  await expect(codes).toHaveText(["CASE_ROOT_MISMATCH"]);

  const json = await workbench.download(() => workbench.menu("Export", "JSON"));
  expect(JSON.parse(textOf(json)).results).toMatchObject([
    { simulation: [expect.stringContaining("actor"), expect.stringContaining("Sealed")] },
  ]);
  await workbench.menu("Export", "Report to print");
  const html = await workbench.download(() => workbench.press("Save the report"));
  expect(textOf(html)).toContain("<h1>SIMULATION");
  const png = await workbench.download(() => workbench.menu("Export", "PNG"));
  for (const { name } of [json, html, png]) expect(name).toMatch(/^SIMULATION-/);

  await page.getByLabel("Reseal").click();
  await workbench.press("Undo");
  await expect(workbench.decision).toHaveText("SUPPORTED (simulated)");
  await workbench.clickElement("evt-doctor_order->evt-lab_result");
  await workbench.press("Cut this link");
  await expect(codes).toContainText(["EDGE_COMMITMENT_MISMATCH", "BROKEN_PREDECESSOR"]);
  await workbench.clickElement("evt-human_initiation");
  await workbench.press("Remove this event");
  await expect(codes).toContainText(["MISSING_HUMAN_INITIATION"]);
  await workbench.press("Back to the evidence");
  await expect(workbench.decision).toHaveText("SUPPORTED");
});

test("the events table finds by id, hash, actor and text", async ({ workbench, page }) => {
  await workbench.openVector(VALID);
  await workbench.tab("Events");
  const { event_hash } = parseKeepingFloats(bundleFile(VALID)).events[1];
  const searches = [
    ["evt-insurance", "Insurance claim"],
    [event_hash.toUpperCase(), "Doctor order"],
    ["clinician-17", "Human initiation"],
    ["mmol/L", "Lab result"],
  ];
  for (const [text, found] of searches) {
    await page.getByRole("searchbox").fill(text);
    await expect(page.getByRole("rowheader")).toHaveText([new RegExp(found)]);
  }
});

test("credentials are masked, and exact bytes warn first", async ({ workbench, page }) => {
  await workbench.drop(
    edited(VALID, ({ events }) =>
      Object.assign(events[0], { payload: { api_key: "hunter2", note: "Bearer abc.def.123456" } }),
    ),
  );
  await workbench.clickElement("evt-human_initiation");
  await expect(workbench.inspector).toContainText("api_key");
  await workbench.press("Event hash: show the exact bytes");
  await expect(page.getByRole("dialog")).toContainText("credential");
  await expect(page.locator("body")).not.toContainText(/hunter2|abc\.def/);
  await workbench.press("Show them unmasked");
  await expect(page.getByRole("dialog")).toContainText("hunter2");
});
