import { expect, test } from "vitest";
import { bundleFile, draft, edited, manifestFile } from "../../../../fixtures/cases.ts";
import { dossierOf, findingsOf, sealed } from "../../../../fixtures/judge.ts";
import { requestText } from "../../../export/request.ts";
import { overviewOf } from "../../../result/overview.ts";

const BOUND = "more/valid-bound";
const PLAIN = "paper/01-valid-claim";

const opened = (vector, file = bundleFile(vector)) => dossierOf(file, [manifestFile(vector)]);
const failureOwners = ({ result }) => findingsOf(result).flatMap(({ owner }) => owner ?? []);
const causeOwners = (dossier) => overviewOf(dossier, 10).causes.map(({ owners }) => owners);
/** All that the reports, the page and the request letter are made from. */
const said = (dossier) =>
  JSON.stringify([dossier.result, overviewOf(dossier, 10), requestText(overviewOf(dossier, 10), "", "")]);

test("a removed event is not laid at its successor's door, with a root or with none at all", async () => {
  const file = edited(BOUND, (bundle) => {
    bundle.events.splice(2, 1);
    delete bundle.case_merkle_root;
  });
  for (const dossier of [await opened(BOUND, file), await dossierOf(file)]) {
    expect(dossier.result.summary).toContain("the lab result seems to have been removed");
    expect(failureOwners(dossier)).not.toContain("InsuranceAgent");
    expect(causeOwners(dossier)).toEqual([[]]);
  }
});

test("nor is one that was already absent at sealing", async () => {
  const { bundle, manifest } = await sealed(draft(BOUND, ({ events }) => events.splice(2, 1)));
  expect(findingsOf((await dossierOf(bundle, [manifest])).result, "BROKEN_PREDECESSOR")).toEqual([
    expect.not.objectContaining({ owner: expect.anything() }),
  ]);
});

test("the actor of an altered event is not believed", async () => {
  const dossier = await opened(
    BOUND,
    edited(BOUND, ({ events }) => Object.assign(events[2], { actor: "Framed" })),
  );
  expect(causeOwners(dossier)).toEqual([[]]);
  expect(said(dossier)).not.toContain("Framed");
});

test("nor is an actor in a bundle that was sealed again", async () => {
  const { bundle } = await sealed(
    draft(BOUND, ({ events }) => Object.assign(events[2], { actor: "Framed", case_id: "other" })),
  );
  const dossier = await opened(BOUND, bundle);
  expect(dossier.result.reason_codes).toContain("CASE_MISMATCH");
  expect(said(dossier)).not.toContain("Framed");
});

test.each([BOUND, PLAIN])("%s: an altered exchange is the record of its event's actor", async (vector) => {
  const dossier = await opened(
    vector,
    edited(vector, ({ a2a_exchanges }) => Object.assign(a2a_exchanges[1], { agent: "Framed" })),
  );
  expect(causeOwners(dossier)).toEqual([["LabAgent"]]);
  expect(said(dossier)).not.toContain("Framed");
});

test("an exchange that its event never spoke of is nobody's", async () => {
  expect(causeOwners(await opened("more/forged-human-exchange"))).toEqual([[]]);
});

test("a fault in an intact record names its actor, and one between two parties names neither", async () => {
  expect(causeOwners(await opened("paper/05-missing-receipt"))).toEqual([["InsuranceAgent"]]);
  expect(causeOwners(await opened("paper/08-wrong-order"))).toEqual([[]]);
});
