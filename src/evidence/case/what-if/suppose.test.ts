import { expect, test } from "vitest";
import { bundleFile, fixture, jsonFile, manifestFile, textOf } from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { filesAt } from "../../../../fixtures/folders.ts";
import { detailsOf } from "../../../../fixtures/judge.ts";
import { gistOf } from "../../../../fixtures/resealed.ts";
import { finish } from "../../../base/job.ts";
import { originWords } from "../../../report/outcome.ts";
import { contentSourcesOf } from "../views/facts/content.ts";
import { inspect } from "../views/inspect.ts";
import { simulate } from "./simulate.ts";

async function caseOf(name) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return (await detailsOf(files, [manifest, profile, rulebook])).verified;
}

function supposed({ context }, id, member, value) {
  const [event] = context.model.byId.get(id);
  const [{ path }] = contentSourcesOf(event);
  return {
    kind: "suppose",
    key: event.key,
    content: 0,
    path: [...path, member],
    json: JSON.stringify(value),
  };
}

const resultAfter = (verified, edits, reseal = false) => finish(simulate(verified, edits, reseal)).result;

test("under a trusted root, the rules run on a supposed value", async () => {
  const denied = await caseOf("lab/denied");
  const approved = supposed(denied, "auth-decision", "decision", "APPROVED");
  expect(gistOf(denied.result)).toBe("REJECTED NOT_AUTHORIZED");
  expect(resultAfter(denied, [approved])).toMatchObject({
    decision: "SUPPORTED",
    given_root: { source: "the what-if" },
    simulation: [expect.stringMatching(/^Supposed that .* another “decision”$/)],
  });
  const origins = [resultAfter(denied, []), resultAfter(denied, [approved])].map((result) =>
    originWords(result, result.given_root.origin),
  );
  expect(origins).toEqual(["our own records", "a supposed sealing"]);
  const otherMember = supposed(denied, "visit", "member_id", "M-1");
  expect(gistOf(resultAfter(denied, [approved, otherMember]))).toBe("REJECTED DIFFERENT_MEMBERS");
});

test.each(["root", "manifest"])(
  "nothing in a supposed copy is shown as covered by the trusted %s",
  async (by) => {
    const vector = "paper/01-valid-claim";
    const listing = (events) =>
      Object.fromEntries(events.map((one) => [one.event_id, one.a2a_envelope_hash]));
    const manifest = jsonFile("manifest.json", {
      ...JSON.parse(textOf(manifestFile(vector))),
      ...(by === "manifest" && { envelope_hashes: listing(JSON.parse(textOf(bundleFile(vector))).events) }),
    });
    const { verified } = await detailsOf(bundleFile(vector), [manifest]);
    const coverageIn = (one) =>
      inspect(one, "evt-lab_result").sections.flatMap(({ fields }) => fields.map(({ coverage }) => coverage));
    const copy = finish(simulate(verified, [supposed(verified, "evt-lab_result", "note", "other")], false));
    expect(coverageIn(verified)).toContain(by);
    expect(new Set(coverageIn(copy))).toEqual(new Set(["none"]));
    expect(copy.result.summary).toBe(
      "Simulation: Had the case been sealed so, the evidence would support the claim.",
    );
  },
);

test("supposing never passes off an alteration", async () => {
  const [altered, clean] = await Promise.all(["lab/altered", "lab/clean"].map(caseOf));
  expect(() => resultAfter(altered, [supposed(altered, "visit", "note", "")])).toThrow(
    "not as it was sealed",
  );
  const same = supposed(clean, "auth-decision", "decision", "APPROVED");
  const forged = { kind: "set", key: "invoice", section: "event", path: ["actor"], json: '"Other"' };
  expect(() => resultAfter(clean, [forged, same])).toThrow("Undo the alterations first");
  expect(resultAfter(clean, [same, forged], true).reason_codes).toEqual(["CASE_ROOT_MISMATCH"]);
});

test.each([
  ["edition-2", "SUPPORTED"],
  ["sound", "INCONCLUSIVE EDITION_NOT_ANCHORED"],
])("a value of the first edition is supposed under the root of %s", async (folder, gist) => {
  const trust = [`${folder}/manifest.json`, "profile.json"].map((name) => fixture(`custody/${name}`));
  const { verified } = await detailsOf(filesAt("custody", "edition-2/delivery"), trust);
  const { id } = verified.context.model.editions[0].added.find((event) => contentSourcesOf(event).length > 0);
  const result = resultAfter(verified, [supposed(verified, id, "note", "other")]);
  expect([gistOf(result), result.computed_root === verified.result.computed_root]).toEqual([gist, false]);
});
