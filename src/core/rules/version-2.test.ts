// What a dishonest sealer might try with each member of version 2, and what the reader refuses.
import { describe, expect, test } from "vitest";
import { fixture, textOf } from "../../../fixtures/cases.ts";
import { errorsOf, findingsOf, resultOf } from "../../../fixtures/judge.ts";
import { gistAfter, gistOf } from "../../../fixtures/resealed.ts";
import { eventsOf, outcomeOf, resultUnder, rulebookFile, sealedCase } from "../../../fixtures/rule-cases.ts";

const format = "caseverify-rulebook/2";
const R = { code: "R", title: "It holds" };
const number = (path, members) => ({ path, as: "number", ...members });
const resultWith = async (tables, rule, events, members) =>
  await resultUnder({ format, tables, rules: [{ ...R, ...rule }], ...members }, await sealedCase(events));

describe("a default", () => {
  const tables = { a: { type: "a", columns: { n: number("/data/total/nanos", { default: 0 }) } } };
  const rule = { each: "a", require: [["a.n", "<=", { value: 5 }]] };

  test.each([
    ["a member that is left out", { payload: { total: {} } }, "PASS"],
    ["a value of another type", { payload: { total: { nanos: "nine" } } }, "FAIL VALUE_UNREADABLE:a1"],
    ["a holder that is a text", { payload: { total: '{"nanos":9}' } }, "FAIL VALUE_UNREADABLE:a1"],
    ["a holder that is a list", { payload: { total: [{ nanos: 9 }] } }, "FAIL VALUE_UNREADABLE:a1"],
    ["content that is withheld", { payload_sha256: "a".repeat(64) }, "FAIL VALUE_UNREADABLE:a1"],
    ["no content", {}, "FAIL VALUE_UNREADABLE:a1"],
  ])("with %s", async (_, event, outcome) => {
    expect(outcomeOf(await resultWith(tables, rule, [{ event_id: "a1", event_type: "a", ...event }]))).toBe(
      outcome,
    );
  });

  test("is shown as the value that was compared", async () => {
    const result = await resultWith(
      tables,
      { each: "a", require: [["a.n", ">", { value: 5 }]] },
      eventsOf({ a: [{}] }),
    );
    expect(findingsOf(result)[0].values[0].value).toBe("0");
  });
});

test.each([
  ["s", 1776468600, "2026-04-18T00:30:00+01:00"],
  ["ms", "1776468600250", "2026-04-18T00:30:00.25+01:00"],
  ["s", -0.5, "1970-01-01T00:59:59.5+01:00"],
  ["s", "2026-04-17", "2026-04-17"],
  ["s", 1776468600250, "VALUE_UNREADABLE"],
  ["s", "1e999", "VALUE_UNREADABLE"],
])("a time in %s: %s is %s", async (unit, t, read) => {
  const tables = { a: { type: "a", columns: { t: { path: "/data/t", as: "time", unit } } } };
  const rule = { each: "a", require: [["a.t", "<", { value: "1900-01-01" }]] };
  const [finding] = findingsOf(
    await resultWith(tables, rule, eventsOf({ a: [{ t }] }), { utc_offset: "+01:00" }),
  );
  expect(finding.code === "R" ? finding.values[0].value : finding.code).toBe(read);
});

test.each([
  ["the same invoice", { id: "I-1", n: 20 }, "FAIL R:b1"],
  ["another invoice", { id: "I-2", n: 20 }, "PASS"],
  ["no invoice number, so that both would count", { n: 20 }, "FAIL VALUE_UNREADABLE:a2"],
])("a later record with %s", async (_, later, outcome) => {
  const tables = {
    a: {
      type: "a",
      latest: ["id"],
      columns: { id: { path: "/data/id", optional: true }, n: number("/data/n") },
    },
    b: { type: "b", columns: { n: number("/data/n") } },
  };
  const events = eventsOf({ a: [{ id: "I-1", n: 50 }, later], b: [{ n: 50 }] });
  events[1].predecessor_event_ids = ["a1"];
  expect(
    outcomeOf(await resultWith(tables, { each: "b", require: [["b.n", "<=", { sum: "a.n" }]] }, events)),
  ).toBe(outcome);
});

test.each([
  [{ denied: ["x"] }, false, "REJECTED R"],
  [{ denied: [], elsewhere: ["x"] }, false, "INCONCLUSIVE RULE_NOT_APPLIED"],
  [{ denied: [] }, true, "SUPPORTED"],
  [{ elsewhere: ["x"] }, true, "REJECTED VALUE_UNREADABLE"],
])("without, on the list in %j, where may_be_empty is %s", async (payload, may_be_empty, gist) => {
  const tables = {
    a: { type: "a", columns: { s: { path: "/data/s" } } },
    b: { type: "b", each: "/data/denied", may_be_empty, columns: { s: { path: "/item" } } },
  };
  const rule = { each: "a", without: "b", on: [["a.s", "b.s"]] };
  expect(gistOf(await resultWith(tables, rule, eventsOf({ a: [{ s: "x" }], b: [payload] })))).toBe(gist);
});

describe("the Artifact that counts", () => {
  const rulebook = fixture("rules/rulebook-final.json");
  const withArtifacts =
    (...names) =>
    (draft) => {
      draft.rulebook = rulebook;
      const [own] = draft.task("auth-decision").artifacts;
      draft.task("auth-decision").artifacts = names.map(([name, decision], index) => {
        const artifact = { ...structuredClone(own), name, artifactId: `a-${index}` };
        artifact.parts.find(({ data }) => data).data.decision = decision;
        return artifact;
      });
    };

  test.each([
    [
      [
        ["draft", "DENIED"],
        ["final", "APPROVED"],
      ],
      "SUPPORTED",
    ],
    [
      [
        ["draft", "APPROVED"],
        ["last", "DENIED"],
      ],
      "REJECTED VALUE_UNREADABLE",
    ],
    [
      [
        ["final", "APPROVED"],
        ["final\u200b", "DENIED"],
      ],
      "INCONCLUSIVE VALUE_AMBIGUOUS",
    ],
  ])("%j is %s", async (names, gist) => {
    expect(await gistAfter("lab/clean", withArtifacts(...names))).toBe(gist);
  });

  test("a name that the root does not cover settles nothing", async () => {
    const book = {
      format,
      tables: {
        a: { type: "lab_result", artifact: "final", columns: { t: { path: "/data/t", default: "x" } } },
      },
      rules: [{ ...R, same: ["a.t"] }],
    };
    const [bundle, manifest] = ["bundle", "manifest"].map((name) =>
      fixture(`case/paper/01-valid-claim.${name}.json`),
    );
    const { case_merkle_root: root } = JSON.parse(textOf(manifest));
    expect(gistOf(await resultOf(bundle, { root, files: [rulebookFile(book)] }))).toBe(
      "INCONCLUSIVE RULE_NOT_APPLIED",
    );
  });
});

test("the party is the organization, or else the provider on the card, and never nobody", async () => {
  const gistWith = (provider) =>
    gistAfter("lab/clean", (draft) => {
      draft.rulebook = fixture("samples/rulebook.json");
      delete draft.event("auth-decision").organization;
      draft.exchange("auth-decision").agent_card.provider = provider && { organization: provider };
    });
  expect(await gistWith("Example Review")).toBe("SUPPORTED");
  expect(await gistWith("Example Lab")).toBe("REJECTED AUTHORIZED_BY_ANOTHER");
  expect(await gistWith(undefined)).toBe("REJECTED VALUE_UNREADABLE");
});

describe("the reader", () => {
  const bundle = fixture("formats/bundle-1.json");
  const s = { path: "/data/s" };
  const a = { type: "a", columns: { s, n: number("/data/n") } };
  const ours = { reference: "ours", columns: { s: { heading: "S" }, n: { heading: "N", as: "number" } } };
  const errorFor = async (members) =>
    (await errorsOf(bundle, { files: [rulebookFile({ tables: { a, b: a }, rules: [], ...members })] }))[0];
  const table = (members) => ({ tables: { a: { ...a, ...members } } });
  const column = (members) => table({ columns: { s: { ...s, ...members } } });
  const each = (members) => ({ rules: [{ ...R, each: "a", ...members }] });

  test.each([
    table({ latest: ["s"] }),
    table({ artifact: "final" }),
    table({ may_be_empty: true }),
    column({ path: "/party" }),
    column({ default: "" }),
    column({ as: "time", unit: "s" }),
    { tables: { ours } },
    each({ without: "b" }),
    each({ with: "b", where: [] }),
  ])("refuses %j in version 1", async (members) => {
    expect(await errorFor(members)).toContain('needs the format "caseverify-rulebook/2"');
  });

  const onlyAsPartner = "can only be a rule's with or without table";
  test.each([
    [table({ latest: ["k"] }), "names the column “k”"],
    [table({ each: "/data/l", latest: ["s"], columns: { s: { path: "/item/s" } } }), "a whole event"],
    [column({ unit: "s" }), "only times can have"],
    [column({ default: "", optional: true }), "Keep one of the two"],
    [column({ as: "number", default: "none" }), "should be a number"],
    [each({ with: "b", without: "b" }), "takes the place of with"],
    [each({ where: [["a.s", "=", "a.s"]] }), "needs a with table"],
    [each({ with: "b", where: [[{ count: "b" }, "=", { value: 1 }]] }), "the partners that it chooses"],
    [
      each({ without: "b", require: [[{ count: "b" }, "=", { value: 1 }]] }),
      "may not name the without table",
    ],
    [each({ each: "ours", with: "a" }), onlyAsPartner],
    [each({ require: [["a.n", "=", { sum: "ours.n" }]] }), onlyAsPartner],
    [{ rules: [{ ...R, same: ["a.s", "ours.s"] }] }, onlyAsPartner],
    [{ summary: ["ours.s"] }, onlyAsPartner],
  ])("refuses %j", async (members, fault) => {
    expect(await errorFor({ format, tables: { a, b: a, ours }, ...members })).toContain(fault);
  });
});
