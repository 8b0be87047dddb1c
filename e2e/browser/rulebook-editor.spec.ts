import { seal } from "../../dist/index.js";
import { draft, fixturePath, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { expect, test } from "../support/workbench.ts";

async function openCases(workbench, ...names) {
  const all = names.map(dispute);
  await workbench.trust(
    all[0].profile,
    ...all.map(({ manifest }, index) => ({ ...manifest, name: `manifest-${index}.json` })),
  );
  await workbench.drop(...names.map((name) => fixturePath(`disputes/${name}/delivery`)));
}

function editorIn(page) {
  const dialog = page.getByRole("dialog", { name: "Rulebook" });
  return {
    dialog,
    button: (name) => dialog.getByRole("button", { name, exact: true }),
    value: (record, name) =>
      dialog.getByRole("group", { name: record, exact: true }).getByRole("checkbox", { name }),
    choose: (name, label) =>
      dialog.getByRole("combobox", { name, exact: true }).last().selectOption({ label }),
    outcomes: dialog.getByTestId("rule-outcome"),
    async addRule(kind) {
      await this.button("Add a rule").click();
      await page.getByRole("menuitem", { name: kind }).click();
    },
    async addCondition(first, comparison, second) {
      await this.button("Condition").click();
      await this.choose("First value", first);
      await this.choose("Comparison", comparison);
      await this.choose("Second value", second);
    },
  };
}

test("the three-way match is written by pointing and choosing, and catches a short delivery", async ({
  workbench,
  page,
}) => {
  const editor = editorIn(page);
  await openCases(workbench, "purchase/short-delivery");
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.menu("Tools", /rulebook/);
  for (const record of ["Purchase order line", "Goods receipt line", "Invoice line"])
    for (const name of ["SKU", "Quantity"]) await editor.value(record, name).check();

  for (const partner of ["purchase order line", "goods receipt line"]) {
    await editor.addRule(/Compare or match/);
    await expect(editor.button("Save and use")).toBeDisabled();
    await editor.choose("For every", "invoice line");
    await editor.choose("Other record", partner);
    await editor.addCondition(
      "the invoice line's quantity",
      "is at most",
      `the summed quantity of those ${partner}s`,
    );
  }
  await expect(editor.outcomes).toHaveText(["Holds here", "Fails here"]);
  await expect(editor.dialog.getByRole("listitem", { name: "Rule 2" })).toContainText("4,000");
  await editor.button("Settings of SKU").last().click();
  await workbench.expectAccessible("the editor");

  await editor.button("Close").click();
  await workbench.press("Keep working");
  const saved = await workbench.download(() => editor.button("Save and use").click());
  expect(JSON.parse(textOf(saved)).rules[1]).toMatchObject({
    each: "invoice_line",
    with: "goods_receipt_line",
    on: [["invoice_line.sku", "goods_receipt_line.sku"]],
    require: [["invoice_line.quantity", "<=", { sum: "goods_receipt_line.quantity" }]],
  });
  await expect(workbench.decision).toHaveText("REJECTED");
  await expect(page.getByTestId("reason-code")).toHaveText(["INVOICE_LINE_QUANTITY_TOO_HIGH_2"]);
  expect(await workbench.exportReport()).toContain(saved.name);

  // A saved review brings the rulebook back, and an edited version takes its place.
  await workbench.menu("Export", /review/i);
  const review = await workbench.download(() =>
    page.getByRole("dialog").getByRole("button", { name: /^Save/ }).click(),
  );
  await workbench.menu("Open", "Close everything");
  await workbench.drop(review);
  await workbench.press(/own records/i);
  await expect(workbench.decision).toHaveText("REJECTED");
  await workbench.menu("Tools", /rulebook/);
  // The words that were written for a rule follow an edit, even after saving.
  await workbench.press(/^1\s*Every invoice line/, editor.dialog);
  await editor.choose("Comparison", "is more than");
  await editor.button("Save and use").click();
  await expect(page.getByTestId("reason-code").first()).toHaveText("INVOICE_LINE_QUANTITY_TOO_LOW");
  await expect(page.getByRole("region", { name: "Decision" })).toContainText("is more than");
  await workbench.menu("Tools", /rulebook/);
  await workbench.press(/^1\s*Every invoice line/, editor.dialog);
  await editor.choose("Comparison", "is at most");
  await editor.button("Remove rule 2").click();
  await editor.button("Save and use").click();
  await expect(workbench.decision).toHaveText("SUPPORTED");
});

test("a rulebook in use is tried on the queue, and grows by a suggestion", async ({ workbench, page }) => {
  const editor = editorIn(page);
  await openCases(workbench, "lab/clean", "lab/denied");
  await workbench.trust(dispute("lab/clean").rulebook);
  await expect(page.getByTestId("totals")).toContainText("1 rejected");
  await workbench.menu("Tools", /rulebook/);
  const authorized = editor.dialog.getByRole("listitem", { name: "Rule 8" });
  await expect(authorized).toContainText("Holds hereFails in 1 of 2 cases");
  await workbench.press(/Genetic tests/, authorized);
  await workbench.press(/^LAB-/, authorized);
  await expect(authorized).toContainText("“DENIED”");

  await page
    .getByTestId("rulebook-input")
    .setInputFiles(workbench.onDisk(textFile("bad.json", '{"format":"caseverify-rulebook/1"}')));
  await expect(editor.dialog.getByRole("alert")).toContainText("bad.json: Not a valid rulebook");

  await workbench.tab("Suggest rules");
  const currency = editor.dialog.getByRole("listitem").filter({ hasText: "The currency is the same" });
  await workbench.press("Make it a rule", currency);
  await expect(currency).toContainText("Now a rule");
  await workbench.expectAccessible("the suggestions");
  await workbench.tab("Details");
  await editor.dialog.getByRole("textbox", { name: "Version" }).fill("2");
  await workbench.expectAccessible("the details");

  await page
    .getByTestId("rulebook-input")
    .setInputFiles(workbench.onDisk(dispute("purchase/clean").rulebook));
  await workbench.press("Keep working");
  const saved = await workbench.download(() => editor.button("Save and use").click());
  expect([saved.name, JSON.parse(textOf(saved)).rules.length]).toEqual([
    "prior-auth-claim-2.rulebook.json",
    12,
  ]);
  await expect(page.getByTestId("totals")).toContainText("1 rejected");
  await expect(workbench.errors).toHaveCount(0);
});

test("a person's name, birth date and injury stay out of exports until a click clears one", async ({
  workbench,
  page,
}) => {
  const editor = editorIn(page);
  const visit = [
    { name: "Ada Quill", born: "1961-03-09", injury: "Broken wrist" },
    { name: "Bea Quill", born: "1964-11-23", injury: "Torn tendon" },
  ];
  const visits = visit.map((payload, index) => ({
    event_id: `visit-${index}`,
    event_type: "visit",
    payload,
  }));
  const withVisits = draft("more/valid-bound", ({ events }) => {
    const claim = events.at(-1);
    for (const event of visits) {
      events.push({ ...event, case_id: claim.case_id, sequence: claim.sequence++ });
      claim.predecessor_event_ids.push(event.event_id);
    }
  });
  const [{ bundle, manifest }] = await seal([withVisits]);
  await workbench.open({ name: "bundle.json", bytes: bundle }, { name: "manifest.json", bytes: manifest });
  await workbench.menu("Tools", /rulebook/);
  await editor.dialog.getByRole("searchbox").fill("visit");
  for (const name of ["Name", "Born", "Injury"]) {
    await editor.value("Visit", name).check();
    await expect(editor.button(`Keep ${name} private`)).toHaveAttribute("aria-pressed", "true");
  }
  for (const name of ["name", "injury"]) {
    await editor.addRule(/One value throughout/);
    await editor.button("Remove value 2").click();
    await editor.choose("Value", `the visit's ${name}`);
  }
  await editor.addRule(/Compare or match/);
  await editor.choose("For every", "visit");
  await editor.addCondition("the visit's born", "is after", "the fixed value");
  await editor.dialog.getByRole("textbox", { name: "Second value, typed" }).fill("2000-01-01");
  const exported = async () => {
    await editor.button("Save and use").click();
    await expect(page.getByTestId("reason-code")).toHaveCount(3);
    const json = await workbench.download(() => workbench.menu("Export", /JSON/));
    const texts = [textOf(json), await workbench.exportReport()];
    return texts.map((text) => visit.flatMap(Object.values).filter((value) => text.includes(value)));
  };
  expect(await exported()).toEqual([[], []]);

  await workbench.menu("Tools", /rulebook/);
  await editor.button("Keep Injury private").click();
  await expect(editor.button("Keep Injury private")).toHaveAttribute("aria-pressed", "false");
  const injuries = visit.map(({ injury }) => injury);
  expect(await exported()).toEqual([injuries, injuries]);
});
