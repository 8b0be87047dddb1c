/** Shows a pane by its tab, or else from the More menu. */
export async function showPane(page, name) {
  const tab = page.getByRole("tab", { name });
  const more = page.getByRole("button", { name: "More", exact: true });
  const item = page.getByRole("menuitem", { name });
  await tab.or(more).first().waitFor();
  if (await tab.isVisible()) return await tab.click();
  await more.click();
  // A result that is still coming may yet give it a tab.
  await item
    .or(page.getByRole("tab", { name, includeHidden: true }))
    .first()
    .waitFor();
  if (await item.isVisible()) return await item.click();
  await page.mouse.click(2, 2);
  await tab.click();
}
