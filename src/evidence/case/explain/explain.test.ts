import { expect, test } from "vitest";
import {
  bundleFile,
  edited,
  expectations,
  jsonFile,
  manifestFile,
  textFile,
  textOf,
} from "../../../../fixtures/cases.ts";
import { detailsOf, findingsOf, resultOf } from "../../../../fixtures/judge.ts";
import { fromWindows1252 } from "../../../base/text.ts";
import { scopesOf } from "./scopes.ts";

const opened = (vector, file = bundleFile(vector)) => detailsOf(file, [manifestFile(vector)]);

test.each(
  Object.keys(expectations).filter(
    (vector) => expectations[vector].decision === "REJECTED" && !/empty/.test(vector),
  ),
)("%s has one cause, which accounts for every failure and is no accident", async (vector) => {
  const { causes, result } = await opened(vector);
  expect(causes).toHaveLength(1);
  expect(new Set([...causes[0].direct, ...causes[0].knockOn])).toEqual(new Set(findingsOf(result)));
  expect(findingsOf(result).filter(({ accident }) => accident)).toEqual([]);
});

test("a renamed event is called changed, not removed", async () => {
  const { result } = await opened(
    "more/valid-bound",
    edited("more/valid-bound", ({ events }) => Object.assign(events[0], { event_id: "other" })),
  );
  expect(result.summary).toContain("the human initiation was changed after sealing");
});

test("a wrong root accuses nobody", async () => {
  expect((await resultOf(bundleFile("more/valid-bound"), { root: "0".repeat(64) })).summary).toContain(
    "or the root is for another case",
  );
});

test.each([
  ["more/valid-bound", "lost its “.0”", (file) => jsonFile("a.json", JSON.parse(textOf(file)))],
  ["more/valid-receipt", "lost its “.0”", (file) => jsonFile("a.json", JSON.parse(textOf(file)))],
  ["paper/15-valid-sdk-shape", "lost its “.0”", (file) => jsonFile("a.json", JSON.parse(textOf(file)))],
  ["more/valid-bound", "Unicode normalization", (file) => textFile("a.json", textOf(file).normalize("NFD"))],
  ["more/valid-bound", "Windows-1252", (file) => textFile("a.json", fromWindows1252(file.bytes))],
])("%s: the accident “%s” explains every failure, and the decision stays", async (vector, words, resave) => {
  const { result } = await opened(vector, resave(bundleFile(vector)));
  expect(result.decision).toBe("REJECTED");
  for (const { accident } of findingsOf(result)) expect(accident).toContain(words);
});

test("an edit hidden in a re-saved file is not excused", async () => {
  const vector = "more/valid-bound";
  const text = JSON.stringify(JSON.parse(textOf(bundleFile(vector)))).replaceAll(
    '"amount":120',
    '"amount":920',
  );
  const { result } = await opened(vector, textFile("a.json", text));
  expect(
    findingsOf(result)
      .filter(({ accident }) => !accident)
      .map(({ nodes }) => nodes),
  ).toEqual([["evt-insurance_claim"], ["evt-insurance_claim"]]);
  expect(result.summary).not.toContain("accident");
});

test.each([
  ["paper/04-missing-lab-result", "misses misses misses detects"],
  ["paper/07-cross-case-event", "misses depends depends detects"],
  ["paper/08-wrong-order", "misses misses misses detects"],
  ["paper/09-broken-predecessor", "misses misses depends detects"],
  ["paper/10-payload-tampering", "misses detects detects detects"],
  ["paper/14-envelope-tampering", "depends misses misses detects"],
  ["more/repeated-last-leaf", "misses depends detects detects"],
  ["more/rehashed-result", "misses misses misses misses"],
  ["more/rehashed-card-bound", "misses misses misses misses"],
])("the scopes that catch %s", async (vector, detections) => {
  expect(scopesOf((await opened(vector)).verified).overall.join(" ")).toBe(detections);
});

test("the sentence says when the case or the profile is not the one on record", async () => {
  expect(
    (await resultOf(bundleFile("more/valid-bound"), { root: "0".repeat(64), caseId: "c-2" })).summary,
  ).toBe("This bundle is for case “case-2026-0417”, but it was checked as case “c-2”.");
  const vector = "paper/05-missing-receipt";
  const overridden = await resultOf(bundleFile(vector), {
    files: [manifestFile(vector)],
    profile: "healthcare-claim",
  });
  expect(overridden).toMatchObject({
    decision: "SUPPORTED",
    summary: expect.stringContaining("names another, “healthcare-claim-receipt”"),
  });
});
