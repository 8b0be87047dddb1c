import { expect, test } from "../support/page-test.ts";

test("the tree opens on the failing leaf with the root in view", async ({ workbench, page }) => {
  await workbench.openDispute("lab/altered");
  await workbench.tab("Merkle tree");
  const tree = page.getByTestId("merkle-tree");
  const leaf = tree.getByRole("button", { pressed: true });
  await expect(leaf).toContainText("Invoice");
  for (const box of [leaf, tree.getByText("Root", { exact: true })])
    await expect(box).toBeInViewport({ ratio: 1 });
  await expect(workbench.pane).toContainText("The content below them is not as it was sealed");
  await workbench.press("Previous page");
  await workbench.press(/a failure among/, tree);
  await expect(leaf).toContainText("Invoice");
  await workbench.expectAccessible("the tree of an altered case");
});
