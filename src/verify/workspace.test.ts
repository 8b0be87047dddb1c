import { _SHA256 } from "@noble/hashes/sha2.js";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { renamed, zipFile } from "../../fixtures/archives.ts";
import {
  bundleFile,
  jsonFile,
  longDraft,
  manifestFile,
  parseKeepingFloats,
  textFile,
  textOf,
} from "../../fixtures/cases.ts";
import { inputsOf, sealed } from "../../fixtures/judge.ts";
import { verify } from "../index.ts";
import { nodeHasher } from "../node/hasher.ts";
import { exitStatus } from "../report/outcome.ts";
import { reopenedReviews } from "../review/reopened.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "./workspace.ts";

const VALID = "more/valid-bound";
const [one, two] = await Promise.all(
  ["001", "002"].map(async (id) => {
    const { bundle, manifest, root } = await sealed(longDraft(0, "chain", id));
    return {
      root,
      bundle: renamed(`${id}.json`, bundle),
      manifest: renamed(`${id}.manifest.json`, manifest),
    };
  }),
);
const sheet = (...rows) => textFile("roots.csv", ["case,root", ...rows].join("\n"));
const decisionsOf = ({ results }) =>
  results.filter(({ advisory }) => !advisory).map(({ decision }) => decision);

describe("pairing and reconciliation", () => {
  test.each([
    ["each finds its root", [one, two], [two.manifest, one.manifest], ["SUPPORTED", "SUPPORTED"], [], 0],
    ["records that agree are one", [one], [one.manifest, sheet(`001,${one.root}`)], ["SUPPORTED"], [], 0],
    ["one bundle and one root always pair", [one], [two.manifest], ["REJECTED"], [], 1],
    ["a listed case has no bundle", [one], [one.manifest, two.manifest], ["SUPPORTED"], ["no-bundle"], 2],
    ["a bundle is not listed", [one, two], [one.manifest], ["SUPPORTED", "UNANCHORED"], ["not-listed"], 2],
    [
      "two rows conflict",
      [one],
      [sheet(`001,${one.root}`, `001,${two.root}`)],
      ["UNANCHORED"],
      ["conflicting-roots"],
      2,
    ],
    [
      "Excel dropped the zeros",
      [one, two],
      [sheet(`1,${one.root}`, `002,${two.root}`)],
      ["UNANCHORED", "SUPPORTED"],
      ["root-under-other-id"],
      2,
    ],
    [
      "two rows were swapped",
      [one, two],
      [sheet(`001,${two.root}`, `002,${one.root}`)],
      ["REJECTED", "REJECTED"],
      ["root-under-other-id", "root-under-other-id"],
      2,
    ],
    [
      "a damaged row accuses nobody",
      [one],
      [sheet(`001,${one.root.slice(2)}`, `002,${two.root}`)],
      ["UNANCHORED"],
      ["unread-root", "no-bundle"],
      2,
    ],
    [
      "two submissions",
      [one, { bundle: textFile("again.json", `${textOf(one.bundle)}\n`) }],
      [one.manifest],
      ["SUPPORTED", "SUPPORTED"],
      ["several-submissions"],
      0,
    ],
    [
      "the same bytes under another name",
      [one, { bundle: renamed("again.json", one.bundle) }],
      [one.manifest],
      ["SUPPORTED"],
      [],
      0,
    ],
    ["the same file twice", [one, one], [one.manifest], ["SUPPORTED"], [], 0],
  ])("%s", async (_, cases, files, decisions, discrepancies, status) => {
    const report = await verify(
      cases.map(({ bundle }) => bundle),
      { files },
    );
    expect([decisionsOf(report), report.reconciliation.map(({ kind }) => kind), exitStatus(report)]).toEqual([
      decisions,
      discrepancies,
      status,
    ]);
  });

  test("naming a case looks it up in a longer list", async () => {
    const roots = [one, two].map(({ root }, index) => ({
      case_id: `00${index + 1}`,
      case_merkle_root: root,
    }));
    expect(
      exitStatus(
        await verify([two.bundle], {
          files: [jsonFile("trust.json", { format: "caseverify-trust/1", roots })],
          caseId: "002",
        }),
      ),
    ).toBe(0);
  });

  test("the sender's root neither anchors nor rejects", async () => {
    const { report } = await new Workspace().evaluate({
      ...inputsOf(one.bundle),
      pastedRoots: [{ root: two.root, source: "pasted", origin: "sender" }],
    });
    expect(report.results[0]).toMatchObject({
      decision: "UNANCHORED",
      summary: expect.stringContaining("the sender stated"),
    });
  });

  test("a typed root that contradicts a manifest anchors nothing", async () => {
    const report = await verify([one.bundle], { files: [one.manifest], root: two.root });
    expect([decisionsOf(report), exitStatus(report)]).toEqual([["UNANCHORED"], 2]);
  });
});

describe("a second file of exchanges", () => {
  const { a2a_exchanges, ...events } = parseKeepingFloats(bundleFile(VALID));
  const eventsIn = (name) => jsonFile(name, events);
  const exchangesIn = (name) => jsonFile(name, { a2a_exchanges });

  test("joins the bundle in its folder", async () => {
    const report = await verify([
      jsonFile("a/e.json", { ...events, sent: "again" }),
      eventsIn("b/e.json"),
      exchangesIn("b/x.json"),
    ]);
    expect(decisionsOf(report)).toEqual(["REJECTED", "UNANCHORED"]);
  });

  test.each([
    ["ambiguous", [eventsIn("1.json"), eventsIn("2.json"), exchangesIn("x.json")]],
    ["cut off", [eventsIn("1.json"), textFile("x.json", '{"a2a_exchanges": [')]],
    ["cut off", [jsonFile("1.json", { ...events, a2a_exchanges: [] }), textFile("x.json", "{")]],
    [
      "cut off",
      [
        eventsIn("1.json"),
        jsonFile("x.json", { a2a_exchanges: a2a_exchanges.slice(1) }),
        textFile("y.json", '{"a2a_exchanges": ['),
      ],
    ],
    ["a single event", events.events.map((event, index) => jsonFile(`${index}.json`, event))],
    ["only exchanges", [exchangesIn("x.json")]],
  ])("that is %s rejects nobody", async (message, files) => {
    const { results, errors } = await verify(files);
    expect([results, errors[0].message]).toEqual([[], expect.stringContaining(message)]);
  });
});

/** Every case has the same event ids. Two cases have the same exchange where they have the same letter. */
const inTwoFiles = async (letters) => {
  const draft = JSON.parse(textOf(longDraft(0, "chain", letters)));
  for (const [index, exchange] of draft.a2a_exchanges.entries()) exchange.agent += letters[index];
  for (const event of draft.events) delete event.payload_sha256;
  const { bundle, root } = await sealed(jsonFile("draft.json", draft));
  const { a2a_exchanges, ...events } = JSON.parse(textOf(bundle));
  return { row: `${letters},${root}`, events: jsonFile(`${letters}.json`, events), list: a2a_exchanges };
};
const [a, b, c, d] = await Promise.all(["aaa", "aab", "caa", "ddd"].map(inTwoFiles));

describe("second files in one folder", () => {
  const altered = ({ list }, agent, count = 1) =>
    list.map((one, index) => (index < count ? { ...one, agent } : one));

  test.each([
    [
      "each finds its own, though all of its records are shared",
      [a, b, c],
      [a.list, b.list, c.list],
      "SUPPORTED SUPPORTED SUPPORTED",
      [],
    ],
    ["an altered one fails only its own", [a, d], [altered(a, "X"), d.list], "REJECTED SUPPORTED", []],
    [
      "a wholly altered one fails only its own",
      [a, d],
      [altered(a, "X", 3), d.list],
      "REJECTED SUPPORTED",
      [],
    ],
    [
      "a stray one that shares records displaces nothing",
      [a],
      [b.list, a.list, c.list],
      "SUPPORTED",
      ["others for the same", "others for the same"],
    ],
    [
      "a copy of a part displaces nothing",
      [a],
      [a.list.slice(1), a.list],
      "SUPPORTED",
      ["others for the same"],
    ],
    [
      "of two altered ones, neither is chosen",
      [a],
      [altered(a, "X"), altered(a, "Y", 2)],
      "",
      ["others for the same", "others for the same", "Not verified"],
    ],
    [
      "one that mixes two cases goes to neither",
      [a, d],
      [[...a.list.slice(1), d.list[0]]],
      "",
      ["both", "Not verified", "Not verified"],
    ],
  ])("%s", async (_, cases, lists, decisions, errors) => {
    const files = lists.map((a2a_exchanges, index) => jsonFile(`x${index}.json`, { a2a_exchanges }));
    for (const order of [files, files.toReversed()]) {
      const report = await verify([...cases.map(({ events }) => events), ...order], {
        files: [sheet(...cases.map(({ row }) => row))],
      });
      expect(decisionsOf(report).join(" ")).toBe(decisions);
      expect(report.errors.filter(({ input }) => !input.startsWith("roots.csv"))).toMatchObject(
        errors.map((words) => ({ message: expect.stringContaining(words) })),
      );
    }
  });
});

const inParts = () => {
  const { a2a_exchanges, ...events } = parseKeepingFloats(one.bundle);
  return [jsonFile("events.json", events), jsonFile("exchanges.json", { a2a_exchanges })];
};

test.each([
  ["one file", [one.bundle]],
  ["two files", inParts()],
])("giving a root hashes no evidence again: a case in %s", async (_, files) => {
  // Files and lists go to the hasher that is passed in, and single values go to noble.
  const hasher = vi.fn(nodeHasher);
  const noble = vi.spyOn(_SHA256.prototype, "update");
  const workspace = new Workspace();
  await workspace.evaluate(inputsOf(files), { hasher });
  expect(hasher.mock.calls.length).toBeGreaterThan(files.length);
  expect(noble).toHaveBeenCalled();
  hasher.mockClear();
  noble.mockClear();
  const { report } = await workspace.evaluate(inputsOf(files, [], { root: one.root }), { hasher });
  expect(decisionsOf(report)).toEqual(["SUPPORTED"]);
  expect([hasher.mock.calls.length, noble.mock.calls.length]).toEqual([0, 0]);
});

test("a run can be cancelled", async () => {
  await expect(verify([one.bundle], {}, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
});

describe("a saved review", () => {
  const save = async (desk) => ({
    name: "review.zip",
    bytes: await savedReview(await new Workspace().evaluate(desk), NO_REVIEWER),
  });
  const reopen = (review, origin) =>
    new Workspace().evaluate({ ...inputsOf(review), adopted: origin ? { "review:evidence:0": origin } : {} });

  test("offers its trust, and gives the same results once that is adopted", async () => {
    const vector = "more/rehashed-card-pinned";
    const review = await save(inputsOf(bundleFile(vector), [manifestFile(vector)]));
    expect(decisionsOf((await reopen(review)).report)).toEqual(["UNANCHORED"]);
    const adopted = await reopen(review, "own-records");
    expect([decisionsOf(adopted.report), reopenedReviews(adopted)[0].differences]).toEqual([
      ["REJECTED"],
      [],
    ]);
  });

  test("never turns the sender's root into an anchor", async () => {
    const review = await save({
      ...inputsOf(one.bundle),
      pastedRoots: [{ root: one.root, source: "pasted", origin: "sender" }],
    });
    expect(decisionsOf((await reopen(review, "own-records")).report)).toEqual(["UNANCHORED"]);
  });

  test("keeps no private key and no other column of a spreadsheet", async () => {
    const mail = zipFile(
      "mail.zip",
      [one.bundle, textFile("key.pem", "-----BEGIN PRIVATE KEY-----\nSECRET")],
      { level: 0 },
    );
    const review = await save(
      inputsOf(mail, [textFile("roots.csv", `case,root,patient\n001,${one.root},SECRET`)]),
    );
    expect(
      Object.values(unzipSync(review.bytes))
        .map((bytes) => textOf({ bytes }))
        .join(),
    ).not.toContain("SECRET");
    expect(reopenedReviews(await reopen(review, "custodian"))[0].differences).toEqual([]);
  });

  test("is refused when its evidence has been swapped", async () => {
    const entries = {
      ...unzipSync((await save(inputsOf(one.bundle))).bytes),
      "evidence/1-001.json": two.bundle.bytes,
    };
    expect(await verify([{ name: "review.zip", bytes: zipSync(entries) }])).toMatchObject({
      results: [],
      errors: [{ message: expect.stringContaining("SHA-256 differs") }],
    });
  });
});

test("other evidence in a bundle's place does not answer a manifest, though a trust file may list more", async () => {
  const { a2a_exchanges, case_id, case_merkle_root } = parseKeepingFloats(bundleFile("more/valid-bound"));
  const task = jsonFile("bundle.json", a2a_exchanges[0].a2a_task_response);
  const trust = jsonFile("trust.json", {
    format: "caseverify-trust/1",
    roots: [{ case_id, case_merkle_root }],
  });
  expect((await verify([task], { files: [manifestFile("more/valid-bound")] })).reconciliation).toMatchObject([
    { kind: "no-bundle" },
  ]);
  expect((await verify([task], { files: [trust] })).errors).toEqual([]);
});

test("a trust file's roots keep their own cases beside another case's manifest", async () => {
  const trust = jsonFile("trust.json", {
    format: "caseverify-trust/1",
    roots: ["a", "b"].map((digit) => ({ case_id: `case-${digit}`, case_merkle_root: digit.repeat(64) })),
  });
  const { results } = await verify([bundleFile("more/valid-bound")], {
    files: [trust, manifestFile("more/valid-bound")],
  });
  expect(results[0].decision).toBe("SUPPORTED");
});

test("without the audit, a case's own result is the same", async () => {
  const run = (options) =>
    verify([bundleFile("more/valid-bound")], { files: [manifestFile("more/valid-bound")] }, options);
  const [whole, quick] = [await run({}), await run({ noAudit: true })];
  expect(whole.results.map(({ kind }) => kind)).toEqual(["case", "traffic"]);
  expect(quick.results).toEqual(whole.results.slice(0, 1));
});
