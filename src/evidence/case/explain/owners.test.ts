import { expect, test } from "vitest";
import { bundleFile, draft, edited, manifestFile } from "../../../../fixtures/cases.ts";
import { detailsOf, findingsOf, sealed } from "../../../../fixtures/judge.ts";
import { requestLetters } from "../../../export/request.ts";
import { overviewOf } from "../../../views/overview.ts";

const BOUND = "more/valid-bound";
const PLAIN = "paper/01-valid-claim";

const opened = (vector, file = bundleFile(vector)) => detailsOf(file, [manifestFile(vector)]);
const failureOwners = ({ result }) => findingsOf(result).flatMap(({ owner }) => owner ?? []);
const causeOwners = (details) => overviewOf(details, 10).causes.map(({ owners }) => owners);
/** All that the reports, the page and the request letter are made from. */
const said = (details) =>
  JSON.stringify([
    details.result,
    overviewOf(details, 10),
    requestLetters(details, { claimReference: "", reviewerName: "" }),
  ]);

test("a removed event is not blamed on its successor's owner, with a root or with none at all", async () => {
  const file = edited(BOUND, (bundle) => {
    bundle.events.splice(2, 1);
    delete bundle.case_merkle_root;
  });
  for (const details of [await opened(BOUND, file), await detailsOf(file)]) {
    expect(details.result.summary).toContain("the lab result seems to have been removed");
    expect(failureOwners(details)).not.toContain("InsuranceAgent");
    expect(causeOwners(details)).toEqual([[]]);
  }
});

test("nor is one that was already absent at sealing", async () => {
  const { bundle, manifest } = await sealed(draft(BOUND, ({ events }) => events.splice(2, 1)));
  expect(findingsOf((await detailsOf(bundle, [manifest])).result, "BROKEN_PREDECESSOR")).toEqual([
    expect.not.objectContaining({ owner: expect.anything() }),
  ]);
});

test("the actor of an altered event is not believed", async () => {
  const details = await opened(
    BOUND,
    edited(BOUND, ({ events }) => Object.assign(events[2], { actor: "Framed" })),
  );
  expect(causeOwners(details)).toEqual([[]]);
  expect(said(details)).not.toContain("Framed");
});

test("nor is an actor in a bundle that was sealed again", async () => {
  const { bundle } = await sealed(
    draft(BOUND, ({ events }) => Object.assign(events[2], { actor: "Framed", case_id: "other" })),
  );
  const details = await opened(BOUND, bundle);
  expect(details.result.reason_codes).toContain("CASE_MISMATCH");
  expect(said(details)).not.toContain("Framed");
});

test.each([BOUND, PLAIN])("%s: an altered exchange is the record of its event's actor", async (vector) => {
  const details = await opened(
    vector,
    edited(vector, ({ a2a_exchanges }) => Object.assign(a2a_exchanges[1], { agent: "Framed" })),
  );
  expect(causeOwners(details)).toEqual([["LabAgent"]]);
  expect(said(details)).not.toContain("Framed");
});

test("an exchange that its event never spoke of is nobody's", async () => {
  expect(causeOwners(await opened("more/forged-human-exchange"))).toEqual([[]]);
});

test("a fault in an intact record names its actor, and one between two parties names neither", async () => {
  expect(causeOwners(await opened("paper/05-missing-receipt"))).toEqual([["InsuranceAgent"]]);
  expect(causeOwners(await opened("paper/08-wrong-order"))).toEqual([[]]);
});
