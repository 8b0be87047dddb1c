import { expect, test } from "vitest";
import { dispute } from "../../fixtures/disputes.ts";
import { inputsOf } from "../../fixtures/judge.ts";
import { OFFICE } from "../report/audience.ts";
import { Workspace } from "../verify/workspace.ts";
import { published } from "../views/published.ts";
import { terminalReport } from "./terminal.ts";

async function printed(...names) {
  const cases = names.map(dispute);
  const trust = [cases[0].profile, cases[0].rulebook, ...cases.map(({ manifest }) => manifest)];
  const { report, allDetails } = await new Workspace().evaluate(
    inputsOf(
      cases.flatMap(({ files }) => files),
      trust,
    ),
  );
  return terminalReport(published(report, [...allDetails.values()], OFFICE));
}

test("a broken rule is printed with both values, their events and their places", async () => {
  expect(await printed("lab/amount-raised")).toContain(`
  ✕ No more is claimed than was invoiced: failed. Broken by 1 of 1 row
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
