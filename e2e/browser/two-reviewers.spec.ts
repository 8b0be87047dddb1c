import { unzipSync } from "fflate";
import { seal } from "../../dist/index.js";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import { textOf } from "../../fixtures/cases.ts";
import { labCase, labProfile, labRulebook } from "../../fixtures/lab-cases.ts";
import { officeWorkbook } from "../../fixtures/workbooks.ts";
import { expect, test, testInOwnPage } from "../support/page-test.ts";

const [MONDAY, TUESDAY] = ["2026-10-05", "2026-10-06"];

testInOwnPage(
  "two reviewers decide 200 cases over two days, and every entry keeps its author",
  async ({ workbench, page }) => {
    test.slow();
    const cases = await Promise.all(Array.from({ length: 200 }, (_, index) => labCase(index + 1, { seal })));
    const openCase = page.getByTestId("case-header").locator("strong");
    const note = page.getByLabel("Note", { exact: true });
    const question = page.getByTestId("continue");
    const setDay = (day) => page.clock.setFixedTime(`${day}T12:00:00`);
    const save = async (name) => {
      await workbench.press(/^Queue/);
      await workbench.menu("Export", "Save the review");
      return renamed(name, await workbench.download(() => workbench.press("Save the ZIP")));
    };
    const reopen = async (review) => {
      await page.reload();
      await workbench.drop(review);
      await expect(question).toContainText("Continue this review, with its 200 roots and 1 rulebook?", {
        timeout: 60_000,
      });
      await expect(workbench.errors).toHaveCount(0);
      await workbench.expectAccessible("the question on reopening");
      await workbench.press("Continue", question);
      await expect(page.getByTestId("reopened")).toContainText("the results are the same", {
        timeout: 60_000,
      });
    };
    const giveName = async (name) => {
      await page.getByLabel("Name to record").fill(name);
      await page.keyboard.press("Enter");
    };

    // Monday: Ann decides two cases, one by button and one by key, and notes an event of the third.
    await setDay(MONDAY);
    await workbench.trust(await officeWorkbook(cases), labProfile, labRulebook);
    await workbench.drop(
      zipFile(
        "quarter.zip",
        cases.flatMap(({ files }) => files),
        { level: 1 },
      ),
    );
    await expect(page.getByTestId("progress")).toHaveText("0 of 200 decided", { timeout: 60_000 });
    await workbench.nextCase();
    await workbench.tab("Review");
    await page.getByLabel("Decline the claim").check();
    await note.fill("Billed <twice>.");
    await workbench.press("Save and next");
    await giveName("Ann");
    await expect(openCase).toHaveText("LAB-2026-0002");
    await expect(page.getByLabel("Pending evidence")).toBeFocused();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Control+Enter");
    await expect(openCase).toHaveText("LAB-2026-0003");
    await workbench.tab("Graph");
    await workbench.clickElement("invoice");
    await workbench.press("Add a note");
    await page.getByLabel("Your note on this").fill("Ask for the paper copy.");
    await workbench.press("Save the note");
    await expect(workbench.inspector.getByTestId("history")).toContainText(`Ann, ${MONDAY}`);
    const monday = await save("monday.zip");

    // Tuesday: Bo takes her file, dissents on the first case and countersigns the second.
    await setDay(TUESDAY);
    await reopen(monday);
    await workbench.nextCase();
    await workbench.tab("Review");
    await expect(page.getByLabel("Your name")).toHaveValue("");
    await page.getByLabel("Your name").fill("Bo");
    await page.getByLabel("Accept the claim").check();
    await expect(page.getByRole("button", { name: "Save and next" })).toBeDisabled();
    await note.fill("The second bill is a correction.");
    await workbench.expectAccessible("a dissent");
    await workbench.press("Save and next");
    await expect(openCase).toHaveText("LAB-2026-0002");
    await workbench.press("Countersign");
    const fromBo = await save("bo.zip");

    // Meanwhile Ann goes on from Monday's file and accepts the rest. Then she merges Bo's.
    await reopen(monday);
    await page.getByLabel("Undecided 198").check();
    await page.getByLabel(/^Select all/).check();
    await page
      .getByRole("form", { name: "Disposition for the selection" })
      .getByRole("combobox")
      .selectOption("accept");
    await workbench.press("Record for 198");
    await giveName("Ann");
    await expect(page.getByTestId("progress")).toHaveText("200 of 200 decided");
    await workbench.drop(fromBo);
    const sides = "Decline the claim (Ann), Accept the claim (Bo)";
    await expect(question).toContainText(`LAB-2026-0001: ${sides}`, { timeout: 60_000 });
    await workbench.press("Merge", question);
    await expect(page.getByTestId("disagreements")).toContainText(sides, { timeout: 60_000 });
    await workbench.expectAccessible("a disagreement above the queue");
    await workbench.press("LAB-2026-0001", page.getByTestId("disagreements"));
    await expect(page.getByTestId("standing")).toContainText("Reviewers disagree");
    await workbench.press("Countersign");
    await expect(page.getByTestId("standing").locator("strong")).toHaveText("Accept the claim");

    const { bytes } = await save("merged.zip");
    const { reviewer, outcomes, trust } = JSON.parse(
      textOf({ bytes: unzipSync(new Uint8Array(bytes))["review.json"] }),
    );
    const written = cases.map(({ caseId }) =>
      reviewer.results[outcomes.find(({ subject }) => subject === caseId).id].map(
        ({ author, date, act, disposition, text }) => `${author} ${date} ${text ?? `${act} ${disposition}`}`,
      ),
    );
    expect(written).toEqual([
      [
        `Ann ${MONDAY} decide decline`,
        `Ann ${MONDAY} Billed <twice>.`,
        `Bo ${TUESDAY} dissent accept`,
        `Bo ${TUESDAY} The second bill is a correction.`,
        `Ann ${TUESDAY} countersign accept`,
      ],
      [`Ann ${MONDAY} decide accept`, `Bo ${TUESDAY} countersign accept`],
      [`Ann ${MONDAY} Ask for the paper copy.`, `Ann ${TUESDAY} decide accept`],
      ...Array(197).fill([`Ann ${TUESDAY} decide accept`]),
    ]);
    expect(trust.roots).toHaveLength(200);
  },
);
