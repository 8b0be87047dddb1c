import { REFUSED_SHAPES, VERIFIED_SHAPES } from "../../fixtures/lopsided-cases.ts";
import { expect, test } from "../support/page-test.ts";

test("5,000 events and exchanges with one id open in every pane, beside a refused bundle", async ({
  workbench,
}) => {
  const refused = REFUSED_SHAPES["predecessors of an event with a long id"](10_000);
  await workbench.drop(VERIFIED_SHAPES["events and exchanges with one id"](5000));
  await expect(workbench.decision).toHaveText("REJECTED");
  for (const name of await workbench.paneNames()) {
    await workbench.tab(name);
    await expect(workbench.pane).not.toBeEmpty();
  }
  await workbench.drop({ ...refused, name: "long.json" });
  await expect(workbench.errors).toContainText("the limit of 256 characters");
});
