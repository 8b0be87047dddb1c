import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixturePath } from "../../fixtures/cases.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { caseverify } from "../support/command.ts";

const frozen = (name) => fixturePath(`formats/${name}`);

test.each([
  ["review-1.zip", [], 0, "The results are the same"],
  ["review-2-rulebook.zip", [], 1, "The results are the same"],
  ["review-2.zip", ["--trust", frozen("rulebook-1.json")], 1, "was SUPPORTED and is now REJECTED"],
])("%s is replayed under --trust, with %j", (name, more, status, words) => {
  expect(caseverify(["verify", "--trust", frozen(name), ...more])).toMatchObject({
    status,
    stdout: expect.stringContaining(words),
  });
});

test("a replay keeps the JSON clean and files the reviewers' entries, while a review as evidence adopts nothing", () => {
  const [review, folder] = [frozen("review-2.zip"), folderWith()];
  const { stdout, stderr } = caseverify(["verify", "--trust", review, "--json", "--csv", "a.csv"], folder);
  expect(JSON.parse(stdout).results[0].decision).toBe("SUPPORTED");
  expect(stderr).toContain("The results are the same");
  expect(readFileSync(join(folder, "a.csv"), "utf8")).toMatch(/Reviewer 7.*Reviewer 8/);
  expect(caseverify(["verify", review]).stdout).not.toMatch(/^\W*SUPPORTED|replayed/m);
});
