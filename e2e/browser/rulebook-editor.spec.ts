import { seal } from "../../dist/index.js";
import { draft, fixturePath, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { expect, test } from "../support/page-test.ts";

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
  await expect(page.getByText(/^Rule: .*is more than/)).toBeVisible();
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

test("the office's own table is pointed at, and a finding cites its row", async ({ workbench, page }) => {
  const editor = editorIn(page);
  await openCases(workbench, "lab/clean");
  await expect(workbench.decision).toHaveText("SUPPORTED");
  await workbench.dropDown("Trust");
  await page.getByTestId("table-input").setInputFiles(fixturePath("rules/tables/paid-before/paid.csv"));
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: /1 table/ })).toBeVisible();
  await workbench.menu("Tools", /rulebook/);
  for (const name of ["Claim", "Accession"]) await editor.value("Paid row", name).check();
  await editor.value("Lab result", "Accession").check();
  await editor.addRule(/Compare or match/);
  await editor.choose("For every", "lab result");
  await editor.choose("Other record", "paid row");
  await editor.choose("Needed or ruled out", "no");
  await expect(editor.dialog).toContainText("row 3 of paid.csv (paid row), with the claim “CLM-911”");

  // All that is typed into a field is one step.
  const title = editor.dialog.getByRole("textbox", { name: "Title in reports" });
  await title.pressSequentially("Unpaid");
  await editor.button("Undo").click();
  await expect(title).toHaveValue("");
  await editor.button("Manual").click();
  await expect(page.getByRole("dialog", { name: "Manual" })).toContainText("Reference tables");
  await page.keyboard.press("Escape");

  const first = await workbench.download(() => editor.button("Save").click());
  await page.keyboard.press("Escape");
  await expect(page.getByText("This rulebook is saved, but not in use")).toBeVisible();
  await workbench.press("Keep working");
  await title.fill("Nothing is paid twice");
  const second = await workbench.download(() => editor.button("Save and use").click());
  expect([first, second].map((file) => JSON.parse(textOf(file)).version)).toEqual(["1", "2"]);
  await expect(workbench.decision).toHaveText("REJECTED");

  // With the rulebook alone, the page asks for the table.
  await workbench.menu("Open", "Close everything");
  await openCases(workbench, "lab/clean");
  await workbench.trust(second);
  await page.getByTestId("missing-table-input").setInputFiles(fixturePath("rules/tables/fees-met/paid.csv"));
  await expect(workbench.decision).toHaveText("SUPPORTED");
});

test("a second version of a rulebook asks which to use, and shows what depends on it", async ({
  workbench,
  page,
}) => {
  const { rulebook } = dispute("lab/clean");
  const book = JSON.parse(textOf(rulebook));
  const rules = book.rules.filter(({ code }) => code !== "NOT_AUTHORIZED");
  await openCases(workbench, "lab/clean", "lab/denied");
  await workbench.trust(rulebook, textFile("second.json", JSON.stringify({ ...book, version: "2", rules })));
  const question = page.getByRole("region", { name: "Choose a version" });
  await expect(question).toContainText("The decision differs in 1 of 2 cases.");
  await expect(question.getByRole("row").last()).toContainText(/REJECTED NOT_AUTHORIZED\s*SUPPORTED/);
  await workbench.expectAccessible("the choice of version");
  await workbench.press(/^Use .* v2$/);
  await expect(page.getByTestId("totals")).toContainText("2 supported");
  await workbench.pressUnder("Trust", /^Remove .* v2$/);
  await expect(page.getByRole("button", { name: /^Trust .*rulebook/ })).toHaveCount(0);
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
