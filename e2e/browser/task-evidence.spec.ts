import { seal } from "../../dist/index.js";
import { draft, fixture, jsonFile, textOf } from "../../fixtures/cases.ts";
import { plainTask, produce } from "../../fixtures/task-producer.ts";
import { expect, test } from "../support/page-test.ts";

const vector = (name) => fixture(`task-evidence/generated/${name}.json`);
const statusOf = (page, check) => expect(page.locator(`[data-check="${check}"]`));

test("a Task shows its ten properties, without and then with trust settings", async ({ workbench, page }) => {
  await workbench.drop(vector("ok-multi-turn"));
  await expect(workbench.decision).toHaveText("SEE PROPERTIES");
  await statusOf(page, "producerSignature").toHaveAttribute("data-status", "PASS");
  await statusOf(page, "identityAuthorityBinding").toHaveAttribute("data-status", "NOT_CHECKED");
  await statusOf(page, "externalRegistration").toHaveAttribute("data-status", "INCONCLUSIVE");
  await workbench.trust(vector("trust"));
  await statusOf(page, "identityAuthorityBinding").toHaveAttribute("data-status", "PASS");
  await statusOf(page, "externalRegistration").toHaveAttribute("data-status", "PASS");
  await expect(workbench.decision).toHaveText("SEE PROPERTIES");
  await workbench.expectAccessible("graph");
  await workbench.tab("Properties and transcript");
  await expect(page.locator(".timeline .party-none").first()).toContainText(/pause/i);
  await workbench.expectAccessible("properties");
  expect(await workbench.exportReport()).toContain("Task Evidence for task");
});

test("trust settings that arrive with a Task are only offered", async ({ workbench, page }) => {
  await workbench.drop(
    jsonFile("task.json", { ...produce().wrapper, trustConfig: JSON.parse(textOf(vector("trust"))) }),
  );
  await statusOf(page, "identityAuthorityBinding").toHaveAttribute("data-status", "NOT_CHECKED");
  await workbench.press("Our own records", page.getByTestId("offer"));
  await statusOf(page, "identityAuthorityBinding").toHaveAttribute("data-status", "PASS");
});

test("a swapped payload fails on the link to its signature", async ({ workbench, page }) => {
  await workbench.menu("Samples", "Task record swapped");
  await expect(workbench.decision).toHaveText("FAULTS OBSERVED");
  await statusOf(page, "contentBinding").toHaveAttribute("data-status", "PASS");
  await statusOf(page, "producerSignature").toHaveAttribute("data-status", "FAIL");
  await workbench.drawn("edge.failure").toContainEqual(expect.stringMatching(/^evidence-id/));
});

test("sealing attaches a Task, and the event leads to its checks", async ({ workbench, page }) => {
  const claim = JSON.parse(textOf(draft("more/valid-bound"))).events[3];
  const task = jsonFile(
    "task.json",
    produce({}, { ...plainTask(claim.a2a_task_id), contextId: claim.a2a_context_id }).final,
  );
  const [{ bundle, manifest }] = await seal([draft("more/valid-bound"), task], {
    profile: "healthcare-claim-receipt",
  });
  await workbench.open({ name: "bundle.json", bytes: bundle }, { name: "manifest.json", bytes: manifest });
  await expect(page.getByTestId("qualifier")).toContainText("RECEIPT_NOT_VERIFIED");
  await workbench.trust(vector("trust"));
  await expect(page.getByTestId("graph")).toContainText("receipt verified");
  await workbench.clickElement("evt-insurance_claim");
  await workbench.press("Open the receipt's own checks");
  await statusOf(page, "taskBinding").toHaveAttribute("data-status", "PASS");
});
