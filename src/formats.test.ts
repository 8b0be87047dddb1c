// Every file that a release wrote or read opens in every later one. The samples are frozen.

import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { fixture, textOf } from "../fixtures/cases.ts";
import { committedIn } from "../fixtures/committed.ts";
import { inputsOf, resultOf, sealed } from "../fixtures/judge.ts";
import { readConfirmation, signerOfConfirmation } from "./core/anchors/confirmation.ts";
import { trustedKey } from "./core/anchors/keys.ts";
import { verify } from "./index.ts";
import { parseJson } from "./json/read.ts";
import { merged } from "./review/merge.ts";
import { savedNotesIn } from "./review/notes.ts";
import { reopenedReviews } from "./review/reopened.ts";
import { NO_REVIEWER, standingText } from "./review/reviewer.ts";
import { standingOf } from "./review/standing.ts";
import { readTrustFile } from "./trust/trust-file.ts";
import { Workspace } from "./verify/workspace.ts";

const frozen = (name) => fixture(`formats/${name}`);
const [bundle, manifest, profile, trust] = ["bundle", "manifest", "profile", "trust"].map((name) =>
  frozen(`${name}-1.json`),
);

/** What each event commits to, but for the salt that sealing now adds. */
test("bundle, manifest and profile 1", async () => {
  expect((await resultOf(bundle, { files: [manifest, profile] })).decision).toBe("SUPPORTED");
});

test("rulebook 1, alone and inside a review", async () => {
  const alone = await resultOf(bundle, { files: [manifest, profile, frozen("rulebook-1.json")] });
  const evaluation = await new Workspace().evaluate({
    ...inputsOf(frozen("review-2-rulebook.zip")),
    adopted: { "review:evidence:0": "own-records" },
  });
  expect(reopenedReviews(evaluation)).toMatchObject([{ hasOutcomes: true, differences: [] }]);
  for (const result of [alone, evaluation.report.results[0]])
    expect(result).toMatchObject({
      decision: "REJECTED",
      reason_codes: ["ABOVE_SPENDING_LIMIT"],
      rulebooks: [
        { id: "bracket-order", sha256: "e197f452a1d1995f729dc32353a31387cf63bb572b4b06c5ea6356994ecee0e7" },
      ],
    });
});

test("rulebook 2, with its table", async () => {
  const [bundle, manifest, profile] = ["delivery/bundle.json", "manifest.json", "../profile.json"].map(
    (name) => fixture(`rules/denial-in-second-artifact/${name}`),
  );
  const { checks } = await resultOf(bundle, {
    files: [manifest, profile, frozen("rulebook-2.json")],
    tables: { prices: frozen("rulebook-2-prices.csv") },
  });
  expect(
    checks.filter(({ layer }) => layer === "consistency").map(({ id, status }) => `${id} ${status}`),
  ).toEqual([
    "rule:NOT_APPROVED FAIL",
    "rule:RESULT_REPEATED PASS",
    "rule:ABOVE_PRICE PASS",
    "rule:TEST_WITHDRAWN FAIL",
  ]);
});

test("trust file 1 and a signed manifest", async () => {
  expect(
    await resultOf([bundle, frozen("signed-manifest-1.json")], { files: [trust, profile] }),
  ).toMatchObject({ decision: "SUPPORTED", given_root: { origin: "signed" } });
});

test("trust file 2 and confirmation 1", async () => {
  const signed = readConfirmation(parseJson(frozen("confirmation-1.json").bytes));
  const { keys } = readTrustFile(parseJson(frozen("trust-2.json").bytes));
  expect(
    await signerOfConfirmation(signed, { keys: keys.map((key) => trustedKey(key, "")), asOf: undefined }),
  ).toMatchObject({ role: "party", for: "Example Lab" });
  expect(signed.confirmation).toMatchObject({
    caseId: "LAB-2026-0001",
    disowned: [expect.stringMatching(/^fc1534/)],
    omitted: [{ eventId: "lost", eventType: "note" }],
    later: [{ eventId: "late", eventType: "note" }],
  });
});

test("profile 2, and a list of roots for a second edition", async () => {
  const files = ["profile-2.json", "roots-edition-2.csv"].map(frozen);
  expect(await resultOf(frozen("bundle-1-edition-2.json"), { files })).toMatchObject({
    decision: "SUPPORTED",
    notices: ["CASE_EXTENDED", "RECORD_ASIDE"],
  });
});

test("disclosure 2", async () => {
  expect(
    await resultOf(frozen("disclosure-2.json"), { files: [fixture("custody/sound/manifest.json")] }),
  ).toMatchObject({
    decision: "INCLUDED",
    summary: expect.stringContaining("1 exchange"),
  });
});

test("a review that holds one case twice opens with one history, and a swapped invoice keeps its own", async () => {
  const evaluation = await new Workspace().evaluate({
    ...inputsOf(frozen("review-2-doubles.zip")),
    adopted: { "review:evidence:0": "own-records" },
  });
  expect(reopenedReviews(evaluation)[0].differences).toEqual([
    expect.stringContaining("was SUPPORTED and is now REJECTED"),
  ]);
  const [{ reviewer }] = savedNotesIn(evaluation.evidence);
  const cases = evaluation.report.results.filter(({ kind }) => kind === "case");
  expect(
    cases.map(({ id, decision }) => [decision, standingText(standingOf(reviewer, id), decision)]),
  ).toEqual([
    ["SUPPORTED", "Reviewers disagree: Accept the claim (Reviewer 1), Decline the claim (Reviewer 2)"],
    ["REJECTED", "Escalate (chosen when the decision was SUPPORTED)"],
  ]);
});

test("disclosure 1", async () => {
  expect((await resultOf(frozen("disclosure-1.json"), { files: [manifest] })).decision).toBe("INCLUDED");
});

test("a recorder's log, and mapping 1", async () => {
  expect(committedIn((await sealed(frozen("log-1.jsonl"), { profile })).bundle)).toEqual(committedIn(bundle));
  expect(
    (await sealed([fixture("a2a/v1-three-agent-flow.har"), frozen("mapping-1.json")])).reasonCodes,
  ).toEqual([]);
});

test("a recorder's log 2, with a stream that was cut and calls that have no answer", async () => {
  const { bundle, warnings } = await sealed(frozen("log-2.jsonl"));
  expect(JSON.parse(textOf(bundle)).a2a_exchanges).toMatchObject([
    {
      a2a_task_response: {
        status: { state: "TASK_STATE_COMPLETED" },
        artifacts: [{ parts: [{ text: "HbA1c" }] }],
      },
    },
    { jsonrpc_response: { error: { code: -32603 } } },
    { a2a_task_response: { artifacts: [{ parts: [{ text: "DEN" }, { text: "IED" }] }] } },
  ]);
  expect(warnings.join("\n")).toMatch(/“audit”.* has no answer.*\n.*“notice”.* has no answer/);
});

test("a log and a bundle that commit to a document", async () => {
  const own = frozen("manifest-1-documents.json");
  const bytes = Object.entries(unzipSync(frozen("bundle-1-documents.zip").bytes)).find(([name]) =>
    name.endsWith("bundle.json"),
  )[1];
  expect(committedIn((await sealed(frozen("log-1-documents.jsonl"), { profile })).bundle)).toEqual(
    committedIn({ bytes }),
  );
  expect(await resultOf(frozen("bundle-1-documents.zip"), { files: [own, profile] })).toMatchObject({
    decision: "SUPPORTED",
    documents: [{ name: "order.txt", status: "matched" }],
  });
});

test.each(["review-1.zip", "review-2.zip"])("%s", async (name) => {
  const evaluation = await new Workspace().evaluate({
    ...inputsOf(frozen(name)),
    adopted: { "review:evidence:0": "own-records" },
  });
  expect(reopenedReviews(evaluation)).toMatchObject([{ hasOutcomes: true, differences: [] }]);
  const [{ reviewer }] = savedNotesIn(evaluation.evidence);
  const { results } = merged(NO_REVIEWER, reviewer);
  expect(results[evaluation.report.results[0].id].slice(0, 2)).toMatchObject([
    { author: "Reviewer 7", disposition: "accept", decision: "SUPPORTED" },
    { author: "Reviewer 7", text: "Quantities agree." },
  ]);
  expect(evaluation.report.results[0].decision).toBe("SUPPORTED");
});

test("a review whose decision this release changes says so, and keeps its entries", async () => {
  const evaluation = await new Workspace().evaluate({
    ...inputsOf(frozen("review-2-absent-document.zip")),
    adopted: { "review:evidence:0": "own-records" },
  });
  expect(reopenedReviews(evaluation)[0].differences).toEqual([
    expect.stringContaining("was SUPPORTED and is now INCONCLUSIVE"),
  ]);
  const [{ reviewer }] = savedNotesIn(evaluation.evidence);
  const reopened = merged(NO_REVIEWER, reviewer);
  const [{ id, decision }] = evaluation.report.results;
  expect(reopened.results[id]).toMatchObject([
    { disposition: "accept" },
    { text: "The invoice is in the post." },
  ]);
  expect(standingText(standingOf(reopened, id), decision)).toContain(
    "chosen when the decision was SUPPORTED",
  );
});

test("a review's one expected issuer still binds both the card and the Task Evidence", async () => {
  const evaluation = await new Workspace().evaluate({
    ...inputsOf(frozen("review-2-expected-issuer.zip")),
    adopted: { "review:evidence:0": "own-records" },
  });
  expect(reopenedReviews(evaluation)).toMatchObject([{ hasOutcomes: true, differences: [] }]);
  const { results, trust } = evaluation.report;
  expect(results[0].decision).toBe("REJECTED");
  expect(results.find(({ kind }) => kind === "capability-card").reason_codes).toContain("issuer_mismatch");
  expect(trust.filter(({ value }) => value === "someone.else").map(({ kind }) => kind)).toEqual([
    "expected_card_issuer",
    "expected_authority",
  ]);
});

test("today's report has every member of report 1, with the same results", async () => {
  const wording = ["tool", "summary", "message", "source"];
  const then = JSON.parse(textOf(frozen("report-1.json")), (name, value) =>
    wording.includes(name) ? expect.anything() : value,
  );
  then.results[0].checks.push({ id: "confirmations" }, { id: "time-stamps" });
  expect(await verify([bundle], { files: [manifest, profile] })).toMatchObject(then);
});

test("a review of version 3 opens with its confirmations, records and time-stamp", async () => {
  const evaluation = await new Workspace().evaluate({
    ...inputsOf(frozen("review-3-custody.zip")),
    adopted: { "review:evidence:0": "own-records" },
  });
  expect(reopenedReviews(evaluation)).toMatchObject([{ hasOutcomes: true, differences: [] }]);
  expect(evaluation.report.results[0]).toMatchObject({
    reason_codes: ["RECORD_OMITTED"],
    existed_at: expect.any(String),
  });
});
