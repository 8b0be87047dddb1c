import { expect, test } from "vitest";
import { fixture } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { OFFICE } from "../report/audience.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { terminalReport } from "./terminal.ts";

async function publishedFor(...names) {
  const cases = names.map(dispute);
  const trust = [cases[0].profile, cases[0].rulebook, ...cases.map(({ manifest }) => manifest)];
  const { report, allDetails } = await new Workspace().evaluate(
    inputsOf(
      cases.flatMap(({ files }) => files),
      trust,
    ),
  );
  return published(report, [...allDetails.values()], OFFICE);
}

const printed = async (...names) => terminalReport(await publishedFor(...names));

test("a broken rule is printed with both values, their events and their places", async () => {
  expect(await printed("lab/amount-raised")).toContain(`
Why: The case breaks the rule “No more is claimed than was invoiced”.
  CLAIM_EXCEEDS_INVOICE
    The claim's total is 5,131.55, but it should be at most the invoice's total, which is 2,431.55 (within 0.01).
      Claim (event claim), Total: 5131.55
        in bundle.json at /a2a_exchanges/18/a2a_task_response/artifacts/0/parts/0/data/total
      Invoice (event invoice), Total: 2431.55
        in bundle.json at /a2a_exchanges/15/a2a_task_response/artifacts/0/parts/0/data/total
`);
});

test("a shared value is printed with the other case that has it", async () => {
  const text = await printed("lab/clean", "lab/billed-again");
  for (const other of ["LAB-2026-0001", "LAB-2026-0060"])
    expect(text).toContain(`The lab result has the accession “ACC-1-2”, which is also in case “${other}”.`);
});

test("the reasons come first and once, and what passed is listed only on request", async () => {
  const denied = await publishedFor("lab/denied");
  const [brief, verbose] = [terminalReport(denied), terminalReport(denied, true)];
  expect(brief.indexOf("NOT_AUTHORIZED")).toBeLessThan(brief.indexOf("Protection: 7 applied, all passed"));
  expect(brief.match(/NOT_AUTHORIZED/g)).toHaveLength(1);
  expect(brief).not.toContain("✓ envelopes");
  const { checks } = denied.report.results[0];
  expect(verbose.match(/^ {2}\S .*\b(passed|failed|not checked|not present|inconclusive)\b/gm)).toHaveLength(
    checks.length,
  );
});

test("a note that is the same for many files is printed once", async () => {
  const { report, allDetails } = await publishedFor("lab/clean");
  const notes = ["a", "b", "c", "c"].map((input) => ({ input, kind: "skipped", message: "It is a PDF." }));
  expect(terminalReport({ report: { ...report, notes }, allDetails }).match(/^Skipped.*/gm)).toEqual([
    "Skipped: a, b and 1 more: It is a PDF.",
  ]);
});

test("a list of time-stamps that is cut short says so", async () => {
  const { report, allDetails } = await publishedFor("lab/clean");
  const stamp = { file: "a.tsr", status: "invalid", covers: [], results: [] };
  const text = terminalReport({ report: { ...report, time_stamps: Array(22).fill(stamp) }, allDetails });
  expect(text.match(/^Time-stamp a\.tsr/gm)).toHaveLength(20);
  expect(text).toContain("… and 2 more time-stamps: see --json.");
});

test("--verbose gives the cause of each notice that is repeated", async () => {
  const given = (...names) => names.map((name) => fixture(`custody/${name}`));
  const { report, allDetails } = await new Workspace().evaluate(
    inputsOf(
      given("sound/delivery/bundle.json", "sound/own.json", "sound/others/clinic.json"),
      given("sound/manifest.json", "profile.json"),
    ),
  );
  const both = published(report, [...allDetails.values()], OFFICE);
  expect(terminalReport(both)).toContain("notice CONFIRMATION_NOT_VERIFIED ×2");
  expect(terminalReport(both, true).match(/A confirmation in the name of “[^”]+”/g)).toHaveLength(2);
});
