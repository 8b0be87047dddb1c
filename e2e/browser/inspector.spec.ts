import { createHash } from "node:crypto";
import {
  bundleFile,
  edited,
  expectations,
  fixture,
  parseKeepingFloats,
  textOf,
} from "../../fixtures/cases.ts";
import { expect, test } from "../support/page-test.ts";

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

test("the facts give the values, and the inspector says what covers each field", async ({
  workbench,
  page,
}) => {
  await workbench.openVector("paper/01-valid-claim");
  await workbench.tab("Facts");
  const facts = page.getByRole("region", { name: "Facts" });
  for (const words of ["HbA1c panel", "7.0", "120.0", "Check yourself"])
    await expect(facts).toContainText(words);
  await expect(facts.locator("[data-coverage=root]")).toHaveCount(3);
  await workbench.press("Lab result", facts);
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

test("a respelled number is shown as the amount that was sealed", async ({ workbench, page }) => {
  await workbench.open(
    ...["respelled", "manifest"].map((name) => fixture(`field/deliveries/respelled-number/${name}.json`)),
  );
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.tab("Facts");
  const record = page.locator(".record", { has: page.getByText("120.00", { exact: true }) });
  await record.getByRole("button").first().click();
  await expect(workbench.inspector.getByText("120.0", { exact: true }).first()).toBeVisible();
  const report = await workbench.exportReport(true);
  expect(report).toContain("120.0<");
  expect(report).not.toContain("120000.0");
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

test("a finding about a missing step opens that step, and not its one link", async ({ workbench, page }) => {
  await workbench.openVector("paper/02-missing-human-initiation");
  await page.getByTestId("finding").filter({ hasText: "holds no human initiation" }).click();
  await workbench.tab("Selected");
  await expect(workbench.inspector.getByRole("heading", { level: 3 })).toHaveText("Human initiation");
});
