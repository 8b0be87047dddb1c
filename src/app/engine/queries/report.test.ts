import { expect, test } from "vitest";
import { fixture } from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { filesAt } from "../../../../fixtures/folders.ts";
import { inputsOf } from "../../../../fixtures/judge.ts";
import { Workspace } from "../../../verify/workspace.ts";
import { OpenResults } from "../open-results.ts";
import { letters, reportChoices } from "./report.ts";

async function opened(evidence, trust) {
  const open = new OpenResults();
  const { report } = await open.evaluate(new Workspace(), inputsOf(evidence, trust), () => undefined);
  const ids = report.results.map(({ id }) => id);
  return { open, ids, offered: ids.map((id) => reportChoices(open, id).submissions.map((one) => one.id)) };
}

test("a report is compared with the other submissions of its case, and never with itself", async () => {
  const cases = ["lab/clean", "lab/altered", "lab/denied"].map(dispute);
  const { ids, offered } = await opened(
    cases.flatMap(({ files }) => files),
    [...cases.map(({ manifest }) => manifest), cases[0].profile, cases[0].rulebook],
  );
  expect(offered).toEqual([[ids[1]], [ids[0]], []]);
});

test("an edition is no other submission, and no letter asks for one that is open", async () => {
  const folders = ["sound", "edition-2"];
  const { open, ids, offered } = await opened(
    folders.flatMap((folder) => filesAt("custody", `${folder}/delivery`)),
    ["profile.json", ...folders.map((folder) => `${folder}/manifest.json`)].map((name) =>
      fixture(`custody/${name}`),
    ),
  );
  expect(offered).toEqual([[], []]);
  expect(open.details(ids[0]).result.open_questions).toMatchObject([{ code: "EDITION_SUPERSEDED" }]);
  expect(letters(open, ids[0], { claimReference: "", reviewerName: "" })).toEqual([]);
});
