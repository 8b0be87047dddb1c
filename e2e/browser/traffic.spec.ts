import { fixture, textOf } from "../../fixtures/cases.ts";
import { HOSTILE } from "../../fixtures/hostile.ts";
import { card, harOf, jwt, rpc, send, task } from "../../fixtures/traffic.ts";
import { expect, test } from "../support/page-test.ts";

test("a dropped HAR is audited, shown and reported without its credentials", async ({ workbench, page }) => {
  await workbench.drop(fixture("a2a/v1-auth-chain.har"));
  await expect(page.getByTestId("reason-code")).toHaveText(["W8", "W9"]);
  await expect(page.locator("[data-rule]")).toHaveCount(12);
  await workbench.press("Entries 1 and 3", page.locator("[data-rule=W8]"));
  await expect(page.getByTestId("conversation")).toContainText([/billing:read/, /labs:read/]);
  await workbench.expectAccessible("the checklist");

  await workbench.press("Sequence");
  await expect(
    page.getByRole("button", { name: /5 SendMessage ✕ W9 from BrokerAgent to RecordsAgent/ }),
  ).toBeVisible();
  await workbench.expectAccessible("the sequence diagram");
  await workbench.press("Lifecycle");
  await expect(page.locator("[data-standing=seen]")).toHaveText(["AUTH_REQUIRED", "COMPLETED"]);
  await expect(page.locator("[data-standing=unseen]")).toHaveText(["WORKING"]);
  await workbench.expectAccessible("the lifecycle");
  await workbench.press("Delegation");
  await workbench.drawn("node.failure").toHaveLength(2);

  await workbench.tab("Exchanges");
  await workbench.press("Raw JSON of entry 4");
  await expect(workbench.inspector).toContainText("Request headers");
  await expect(page.getByTestId("conversation").nth(4)).toContainText('"access_token": "••••••••"');
  const report = await workbench.exportReport(true);
  for (const words of [
    "Scope grows along an auth chain",
    "elevation of privilege",
    "§7.6.1",
    "Sequence",
    "not seen",
    "Fetch the labs",
  ])
    expect(report).toContain(words);
  expect(report + (await page.locator("#root").innerHTML())).not.toMatch(/FAKE-|eyJ/);
});

test("a finding opens every entry that it names, and its own task", async ({ workbench, page }) => {
  const others = Array.from({ length: 60 }, (_, id) =>
    send(task("COMPLETED", { id: `t${id}` }), {}, { token: jwt("ann") }),
  );
  const intruder = send(task("FAILED", { id: "last" }), { contextId: "c" }, { start: 5, token: jwt("bob") });
  await workbench.drop(harOf([...others, intruder]));
  await workbench.press("Entries 0 and 60");
  await expect(page.getByTestId("conversation")).toContainText([/ann/, /bob/]);
  await workbench.press("Show the task", page.locator("[data-rule=W3]"));
  await expect(page.getByTestId("task-path")).toContainText("FAILED (entry 60)");
});

test("a capture without bodies says how to take a better one", async ({ workbench, page }) => {
  await workbench.drop(fixture("field/captures/py110-mitm-stream-nostore.har"));
  await expect(workbench.decision).toHaveText("NOTHING COULD BE AUDITED");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("store_streamed_bodies=true");
});

test("the reviewer's inputs change the audit", async ({ workbench, page }) => {
  await workbench.drop(fixture("a2a/v1-push-config.har"));
  await expect(page.locator("[data-rule=W7]")).toHaveAttribute("data-status", "INCONCLUSIVE");
  await workbench.press("Your inputs");
  await page.getByLabel("Allowed webhook hosts").fill("our hooks");
  await workbench.press("Audit again");
  await expect(page.getByRole("alert")).toContainText("not a host");
  await page.getByLabel("Allowed webhook hosts").fill("hooks.example, other.example:8443");
  await page.getByLabel("Revoked callers").fill("clinic-a = yesterday");
  await workbench.press("Audit again");
  await expect(page.getByRole("alert")).toContainText("not a time");
  await page.getByLabel("Revoked callers").fill("");
  await workbench.press("Audit again");
  await expect(page.getByTestId("reason-code")).toHaveText(["W7"]);
  expect(textOf(await workbench.download(() => workbench.menu("Export", "JSON")))).toContain("hooks.example");
});

for (const [name, verdict] of [
  ["es256", "valid"],
  ["eddsa", "valid"],
  ["ps256", "valid"],
  ["extra-field-added", "valid-partial"],
  ["altered-after-signing", "invalid"],
]) {
  test(`the card ${name} is ${verdict} once its key is trusted`, async ({ workbench }) => {
    await workbench.drop(fixture(`a2a/cards/${name}.json`));
    await expect(workbench.decision).toHaveText("no-key");
    await workbench.trust(fixture("a2a/cards/keys.jwks.json"));
    await expect(workbench.decision).toHaveText(verdict);
    await workbench.clickElement("card");
    await expect(workbench.inspector.locator("[data-field=name] [data-coverage]")).toHaveAttribute(
      "data-coverage",
      verdict === "invalid" ? "none" : "signature",
    );
  });
}

test("a case's audit stands beside its decision, and a capture is among the samples", async ({
  workbench,
  page,
}) => {
  await workbench.openVector("more/valid-bound");
  await workbench.tab("Protocol");
  await workbench.press("Your inputs");
  await page.getByLabel("Approved agents").fill("DoctorAgent");
  await workbench.press("Audit again");
  await expect(page.locator("[data-rule=W1]")).toHaveAttribute("data-status", "FAIL");
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.menu("Samples", "Captured traffic");
  await expect(page.getByTestId("reason-code")).toHaveText(["W8", "W9"]);
});

test("hostile traffic stays text, and no URL becomes a link", async ({ workbench, page }) => {
  const hostileCard = card();
  hostileCard.response.content.text = hostileCard.response.content.text.replace(
    '"name":"a"',
    () => `"name":${JSON.stringify(HOSTILE)}`,
  );
  const parts = [{ text: HOSTILE }, { url: "https://files.example/a.pdf" }];
  await workbench.drop(
    harOf([
      hostileCard,
      send(task(HOSTILE, { id: HOSTILE }), { parts }, { token: jwt(HOSTILE) }),
      rpc(HOSTILE, {}, -32601),
    ]),
  );
  for (const view of ["Checklist", "Sequence", "Lifecycle", "Delegation"]) {
    await workbench.press(view);
    await expect(page.getByRole("tabpanel")).toContainText("calc");
    await workbench.expectOnlyText();
  }
  await workbench.tab("Exchanges");
  await expect(page.getByRole("tabpanel")).toContainText("https://files.example/a.pdf");
  await workbench.expectOnlyText();
  expect(await workbench.exportReport(true)).not.toMatch(/<img|<script|<a /);
});
