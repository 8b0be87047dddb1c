import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fixture, fixturePath, textFile, textOf } from "../../fixtures/cases.ts";
import { runCase } from "../../fixtures/workflow/case.js";
import { caseverify } from "../support/command.ts";
import { expect, test } from "../support/page-test.ts";

async function sealAndOpen(workbench, acceptWarning = false) {
  const { page } = workbench;
  await page.getByRole("dialog").getByRole("button", { name: "Seal", exact: true }).click();
  if (acceptWarning) {
    await expect(page.getByTestId("sealed")).toContainText("A reviewer will reject this case");
    await expect(page.getByRole("button", { name: "Save the bundle" })).toBeDisabled();
    await page.getByLabel("Seal it although").check();
  }
  await saveAndOpen(workbench);
}

async function saveAndOpen(workbench) {
  const { page } = workbench;
  const bundle = await workbench.download(() => workbench.press("Save the bundle"));
  const manifest = await workbench.download(() => workbench.press("Save the manifest"));
  await workbench.expectAccessible("the seal dialog");
  await page.keyboard.press("Escape");
  await workbench.open(bundle, manifest);
}

test("three live agents' logs seal into a supported case, which fails without the lab's", async ({
  workbench,
  page,
}, testInfo) => {
  mkdirSync(testInfo.outputPath("logs"), { recursive: true });
  const [clinic, lab, insurer] = await runCase(testInfo.outputPath("logs"));
  await workbench.menu("Tools", "Seal…");
  await page.getByTestId("seal-input").setInputFiles([clinic, lab, insurer]);
  await sealAndOpen(workbench);
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await expect(page.getByTestId("qualifier")).toHaveCount(0);
  await workbench.tab("Compare");
  await page.getByTestId("part-input").setInputFiles(lab);
  await expect(page.getByTestId("part-check")).toContainText("INCLUDED");

  await workbench.menu("Open", "Close everything");
  await workbench.menu("Tools", "Seal…");
  await workbench.drop(clinic, insurer);
  await sealAndOpen(workbench, true);
  await expect(page.getByRole("region", { name: "Decision" })).toContainText(
    "intact, but the lab result is missing",
  );
  await expect(page.getByTestId("reason-code")).toHaveText([
    "MISSING_LAB_RESULT",
    "BROKEN_PREDECESSOR",
    "ORPHANED_EVIDENCE",
  ]);
});

test("a HAR is mapped and sealed on the page, and its mapping seals the next capture", async ({
  workbench,
  page,
}) => {
  await workbench.menu("Tools", "Seal…");
  await workbench.drop(fixture("a2a/v1-three-agent-flow.har"));
  await workbench.press("Add a person's step");
  await page.getByLabel("Who did initiation").fill("clinician-17");
  const steps = [
    ["task-1", "Doctor order", "initiation"],
    ["task-2", "Lab result", "task-1"],
    ["task-3", "Insurance claim", "task-2"],
  ];
  for (const [id, label, before] of steps) {
    await page.getByLabel(`Type of ${id}`).selectOption({ label });
    await page.locator(`[data-step=${id}]`).getByLabel(`(${before})`).check();
  }
  const mapping = workbench.onDisk(await workbench.download(() => workbench.press("Save the mapping")));
  await sealAndOpen(workbench);
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await expect(page.getByTestId("graph")).toContainText("asserted at sealing");

  const folder = dirname(mapping);
  expect(
    caseverify(
      ["seal", fixturePath("a2a/v03-three-agent-flow.har"), "--map", mapping, "--out", "next"],
      folder,
    ).status,
  ).toBe(0);
  expect(caseverify(["verify", "next/bundle.json", "--manifest", "next/manifest.json"], folder).status).toBe(
    0,
  );
  expect(readFileSync(join(folder, "next/bundle.json"), "utf8")).toContain("clinician-17");
});

test("a capture with metadata needs no mapping, and another case's conflict does not stop it", async ({
  workbench,
  page,
}) => {
  const server = fixture("field/logs/drop-then-get/server.jsonl");
  const client = textOf(fixture("field/logs/drop-then-get/client.jsonl")).replaceAll("6.1", "9.9");
  const start = { event_id: "start", case_id: "case-py-1", event_type: "human_initiation" };
  await workbench.menu("Tools", "Seal…");
  await workbench.drop(
    fixture("field/captures/py110-flow-meta.har"),
    textFile("clinic.jsonl", JSON.stringify(start)),
    server,
    textFile("client.jsonl", client),
  );
  await page.getByRole("dialog").getByRole("button", { name: "Seal", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Case “c1” was not sealed");
  await expect(page.getByTestId("sealed")).toContainText("case-py-1");
  await expect(page.getByRole("button", { name: "Save the mapping" })).toHaveCount(0);
  await saveAndOpen(workbench);
  await expect(workbench.decision).toHaveText("SUPPORTED");
});
