// What each part of a rulebook means. docs/rulebooks.md has the format.
import { describe, expect, test } from "vitest";
import { jsonFile, parseKeepingFloats } from "../../../fixtures/cases.ts";
import { detailsOf, errorsOf, findingsOf } from "../../../fixtures/judge.ts";
import {
  eventsOf,
  outcomeOf,
  plainProfile,
  resultUnder,
  rulebookFile,
  sealedCase,
} from "../../../fixtures/rule-cases.ts";
import { SCREEN } from "../../report/audience.ts";

const columnsUnder = (root) => ({
  s: { path: `${root}/s` },
  k: { path: `${root}/k`, label: "Test code" },
  n: { path: `${root}/n`, as: "number", label: "Total" },
  m: { path: `${root}/m`, as: "number" },
  t: { path: `${root}/t`, as: "time" },
  u: { path: `${root}/u`, as: "time" },
  o: { path: `${root}/o`, as: "number", optional: true },
  p: { path: `${root}/p`, private: true },
  q: { path: `${root}/q`, as: "number", private: true },
});
const tables = {
  a: { label: "Claim", type: "a", columns: columnsUnder("/data") },
  b: { label: "Order", type: "b", columns: columnsUnder("/data") },
  last: { type: "a", latest: true, columns: columnsUnder("/data") },
  line: {
    type: "a",
    each: "/data/lines",
    columns: { ...columnsUnder("/item"), whole: { path: "/data/n", as: "number" } },
  },
};
const book = (rule, members = {}) => ({
  tables,
  rules: [{ code: "R", title: "It holds", ...rule }],
  ...members,
});
const resultOn = async (payloads, rule, members) =>
  resultUnder(book(rule, members), await sealedCase(eventsOf(payloads)));
const judged = async (...args) => outcomeOf(await resultOn(...args));
const requiring = (...condition) => ({ each: "a", require: [condition] });
const each = (name, ...values) => values.map((value) => ({ [name]: value }));
const value = (x) => ({ value: x });
const [PASS, BROKEN, UNREADABLE] = ["PASS", "FAIL R:a1", "FAIL VALUE_UNREADABLE:a1"];

describe("operators", () => {
  // a1 is below the constant, a2 at it and a3 above it.
  const ORDERS = {
    "=": "R:a1 R:a3",
    "!=": "R:a2",
    "<": "R:a2 R:a3",
    "<=": "R:a3",
    ">": "R:a1 R:a2",
    ">=": "R:a1",
  };

  test.each(Object.entries(ORDERS))(
    "%s on numbers, within a tolerance, and on times",
    async (operator, blamed) => {
      const times = each(
        "t",
        "2026-04-17T09:59:59Z",
        "2026-04-17T11:00:00+01:00",
        "2026-04-17T10:00:00.0001Z",
      );
      expect([
        await judged({ a: each("n", 9, 10, 100) }, requiring("a.n", operator, value(10))),
        await judged({ a: each("n", 9.89, 9.9, 10.11) }, requiring("a.n", operator, value(10), 0.1)),
        await judged({ a: each("n", 9.89, 10.1, 10.11) }, requiring("a.n", operator, value(10), 0.1)),
        await judged({ a: times }, requiring("a.t", operator, value("2026-04-17T10:00:00Z"))),
      ]).toEqual(Array(4).fill(`FAIL ${blamed}`));
    },
  );

  test.each([
    ["s", ["x", "X", "x."], ["=", value("x")], "R:a2 R:a3"],
    ["s", ["x", "y"], ["!=", value("x")], "R:a1"],
    ["s", ["x", "y", "z"], ["in", value(["x", "z"])], "R:a2"],
    ["n", [1, "2.0", 3], ["in", value(["1", 2])], "R:a3"],
    ["n", [1.5, 1.6], ["in", value([1, 3]), 0.5], "R:a2"],
    ["t", ["2026-04-17T10:00:00Z", "2026-04-18"], ["in", value(["2026-04-17"])], "R:a2"],
  ])("%s: %j %j", async (column, values, rest, blamed) => {
    expect(await judged({ a: each(column, ...values) }, requiring(`a.${column}`, ...rest))).toBe(
      `FAIL ${blamed}`,
    );
  });
});

describe("types", () => {
  test.each([
    ["s", 7, "7", PASS],
    ["s", "float:7.0", "7", PASS],
    ["s", "float:7.50", "7.5", PASS],
    ["s", true, "true", PASS],
    ["s", "", "", PASS],
    ["s", "\u00e9", "e\u0301", PASS],
    ["n", "float:7.0", 7, PASS],
    ["n", "007.10", 7.1, PASS],
    ["n", "-0.0", 0, PASS],
    ["n", "float:1E21", "1000000000000000000000", PASS],
    ["n", "float:9007199254740993", "9007199254740992", BROKEN],
    // The hash covers the canonical form, 0.1, and not the further digits.
    ["n", "float:0.10000000000000001", "0.1", PASS],
    ["n", "0.10000000000000001", "0.1", BROKEN],
    ["n", "1.2E+3", "1200", PASS],
    ["n", "0E-8", "0", PASS],
    ["s", "8116\u200b2 ", "81162", PASS],
    ["s", "float:4.0417e16", "40417000000000000", PASS],
    ["s", "250.0", "250", BROKEN],
    ["t", "2026-04-17T11:00+0100", "2026-04-17T10:00:00Z", PASS],
    ["t", "2026-04-17 10:00:00Z", "2026-04-17t05:30:00-04:30", PASS],
    ["t", "2026-04-17T10:00:00.50z", "2026-04-17T10:00:00.5Z", PASS],
    ["t", "2026-04-17T10:00:00.000000001Z", "2026-04-17T10:00:00Z", BROKEN],
    ["t", "2026-04-17T23:30:00-05:00", "2026-04-17", PASS],
    ["t", "2026-04-18", "2026-04-17T23:30:00-05:00", BROKEN],
    ["t", "2024-02-29", "2024-02-29", PASS],
    ["t", "0099-01-01", "1999-01-01", BROKEN],
  ])("%s: %j = %j", async (column, found, constant, outcome) => {
    expect(await judged({ a: each(column, found) }, requiring(`a.${column}`, "=", value(constant)))).toBe(
      outcome,
    );
  });

  const TIMES = [
    20260417,
    "17.04.2026",
    "2026-02-29",
    "2026-13-01",
    "2026-04-17T10:00:00",
    "2026-04-17T10Z",
    "2026-04-17T24:00:00Z",
    "2026-04-17T10:00:00+24:00",
    "2026-04-17\n",
  ];
  test.each([
    ["s", []],
    [
      "n",
      [
        true,
        "",
        "1e1000",
        "1,000",
        " 1",
        "+1",
        "1.",
        ".5",
        "0x10",
        "١",
        "float:NaN",
        "float:-Infinity",
        "float:1e999",
        "9".repeat(1001),
      ],
    ],
    ["t", TIMES],
  ])("what %s cannot read", async (column, ofType) => {
    const values = [undefined, null, [], ["1"], {}, ...ofType];
    const result = await resultOn(
      { a: each(column, ...values) },
      requiring(`a.${column}`, "=", `a.${column}`),
    );
    expect(result.reason_codes).toEqual(["VALUE_UNREADABLE"]);
    expect(findingsOf(result).map(({ nodes }) => nodes)).toEqual(values.map((_, index) => [`a${index + 1}`]));
  });

  test("utc_offset is for the times that state none, constants too", async () => {
    const a = each("t", "2026-04-17T10:00:00", "2026-04-17T09:00:00Z", "2026-04-17T10:00:00Z");
    const rule = requiring("a.t", "=", value("2026-04-17 10:00:00"));
    expect(await judged({ a }, rule, { utc_offset: "+01:00" })).toBe("FAIL R:a3");
    expect(await judged({ a }, rule, { utc_offset: "-00:30" })).toBe("FAIL R:a2 R:a3");
  });

  test("an overlong number in a summary column stops nothing", async () => {
    const result = await resultOn(
      { a: [{ s: "x", n: "9".repeat(1001) }] },
      { same: ["a.s"] },
      { summary: ["a.n"] },
    );
    expect([result.decision, result.summary_values[0].values]).toEqual(["SUPPORTED", []]);
  });
});

describe("operands", () => {
  const a = [{ k: "x", n: 0.1, m: 0.2, t: "2026-02-27T23:59:59-08:00", u: "2026-03-01T00:00:01+09:00" }];
  const b = [
    { k: "x", n: 0.1 },
    { k: "x", n: 0.2 },
    { k: "y", n: -10 },
    { k: "z", n: 9 },
  ];
  const partnered = { with: "b", on: [["a.k", "b.k"]] };

  test.each([
    [{ plus: ["a.n", "a.m"] }, 0.3, {}],
    [{ minus: ["a.n", "a.m"] }, -0.1, {}],
    [{ times: [{ plus: ["a.n", value(1)] }, "a.m"] }, 0.22, {}],
    [{ days: ["a.t", "a.u"] }, 2, {}],
    [{ days: ["a.u", value("2025-03-01")] }, -365, {}],
    [{ sum: "b.n" }, -0.7, {}],
    [{ min: "b.n" }, -10, {}],
    [{ max: "b.n" }, 9, {}],
    [{ count: "b" }, 4, {}],
    [{ sum: "b.n" }, 0.3, partnered],
    [{ min: "b.n" }, 0.1, partnered],
    [{ max: "b.n" }, 0.2, partnered],
    [{ count: "b" }, 2, partnered],
    [{ count: "a" }, 1, partnered],
  ])("%j is %d %j", async (operand, expected, members) => {
    expect(await judged({ a, b }, { ...requiring(operand, "=", value(expected)), ...members })).toBe(PASS);
    expect(await judged({ a, b }, { ...requiring(value(expected), "!=", operand), ...members })).toBe(BROKEN);
  });

  test.each([{ min: "b.n" }, { max: "b.n" }, { plus: [{ max: "b.n" }, value(1)] }])(
    "a condition on %j of nothing is false",
    async (operand) => {
      for (const operator of ["=", "!="])
        expect(await judged({ a }, requiring("a.n", operator, operand))).toBe(BROKEN);
    },
  );
});

describe("forms", () => {
  const join = { each: "a", with: "b", on: [["a.k", "b.k"]] };
  const below = { ...join, require: [["a.n", "<=", "b.n"]] };
  const when = {
    when: [
      ["a.k", "=", value("x")],
      ["a.n", ">", value(0)],
    ],
  };
  const positive = (table, column) => ({ each: table, require: [[`${table}.${column}`, ">", value(0)]] });

  test.each([
    [
      "same: one value",
      { a: each("n", 7, "7.0"), b: each("m", "float:7.0") },
      { same: ["a.n", "b.m"] },
      PASS,
    ],
    [
      "same: the first listed is the measure",
      { a: each("s", "x", "x"), b: each("s", "y") },
      { same: ["b.s", "a.s"] },
      "FAIL R:a1 R:a2",
    ],
    [
      "same: a row is blamed once",
      {
        a: [
          { s: "x", k: "x" },
          { s: "y", k: "z" },
        ],
      },
      { same: ["a.s", "a.k"] },
      "FAIL R:a2",
    ],
    ["unique: every twin", { a: each("n", 0, 2, "-0.0") }, { unique: ["a.n"] }, "FAIL R:a1 R:a3"],
    [
      "unique: in all columns",
      {
        a: [
          { s: "x,", k: "y" },
          { s: "x", k: ",y" },
          { s: "x", k: "y" },
        ],
      },
      { unique: ["a.s", "a.k"] },
      PASS,
    ],
    [
      "unique across cases: not within one",
      { a: each("s", "x", "x") },
      { unique: ["a.s"], across: "cases" },
      "NOT_CHECKED",
    ],
    ["with: any partner", { a: [{}], b: [{}] }, { each: "a", with: "b" }, PASS],
    ["with: no partner", { a: [{}] }, { each: "a", with: "b" }, BROKEN],
    ["on: the same value", { a: each("k", "x", "y"), b: each("k", "x") }, join, "FAIL R:a2"],
    [
      "on: each pair",
      {
        a: [
          { k: "x", n: 1 },
          { k: "x", n: 2 },
        ],
        b: [
          { k: "x", m: "1.0" },
          { k: "y", m: 2 },
        ],
      },
      { ...join, on: [...join.on, ["a.n", "b.m"]] },
      "FAIL R:a2",
    ],
    [
      "require: for every partner",
      {
        a: [{ k: "x", n: 2 }],
        b: [
          { k: "x", n: 3 },
          { k: "x", n: 1 },
        ],
      },
      below,
      BROKEN,
    ],
    [
      "require: for partners only",
      {
        a: [{ k: "x", n: 2 }],
        b: [
          { k: "x", n: 3 },
          { k: "y", n: 1 },
        ],
      },
      below,
      PASS,
    ],
    [
      "when: all must be met",
      {
        a: [
          { k: "x", n: 1 },
          { k: "x", n: 0 },
          { k: "y", n: 1 },
        ],
      },
      { ...join, ...when },
      BROKEN,
    ],
    ["when: no row to judge", { a: [{ k: "y", n: 1 }] }, { ...join, ...when }, "NOT_PRESENT"],
    ["when: unreadable in a row that it leaves out", { a: [{ k: "y" }] }, { ...join, ...when }, UNREADABLE],
    [
      "an unreadable partner takes the place of the code",
      { a: each("k", "x"), b: [{ k: "y" }, {}] },
      join,
      "FAIL VALUE_UNREADABLE:b2",
    ],
    ["a column that the rule does not name", { a: [{ s: "x", n: [] }] }, { unique: ["a.s"] }, PASS],
    ["same: one value cannot fail", { a: [{ s: "x" }] }, { same: ["a.s", "b.s"] }, "NOT_PRESENT"],
    [
      "same: an empty list",
      { a: [{ n: 1, lines: [] }], b: each("n", 1) },
      { same: ["a.n", "b.n", "line.n"] },
      "INCONCLUSIVE RULE_NOT_APPLIED:a1",
    ],
    [
      "optional: the sum of absent values is 0",
      { a: [{}], b: [{}] },
      requiring({ sum: "b.o" }, "=", value(0)),
      "PASS ROWS_SKIPPED:b1",
    ],
    ["each: no row at all", { b: each("k", "x") }, join, "NOT_PRESENT"],
    ["same: no row at all", {}, { same: ["a.s", "b.s"] }, "NOT_PRESENT"],
    ["unique: no row at all", {}, { unique: ["a.s"] }, "NOT_PRESENT"],
    [
      "optional: absent and null take no part",
      { a: each("o", undefined, null, -1) },
      positive("a", "o"),
      "FAIL R:a3 ROWS_SKIPPED:a1 ROWS_SKIPPED:a2",
    ],
    ["optional: another type is unreadable", { a: each("o", "n/a") }, positive("a", "o"), UNREADABLE],
    [
      "optional: absent is no partner",
      { a: each("n", 1), b: [{}] },
      { ...join, on: [["a.n", "b.o"]] },
      "FAIL R:a1 ROWS_SKIPPED:b1",
    ],
    [
      "optional: absent twice is no twin",
      { a: [{}, {}] },
      { unique: ["a.o"] },
      "NOT_PRESENT ROWS_SKIPPED:a1 ROWS_SKIPPED:a2",
    ],
    [
      "a list: a row for each item",
      { a: [{ lines: each("n", 0, 1, 0) }] },
      positive("line", "n"),
      "FAIL R:a1 R:a1",
    ],
    [
      "a list: its event's columns",
      {
        a: [
          { n: 1, lines: [{}, {}] },
          { n: 0, lines: [{}, {}] },
        ],
      },
      positive("line", "whole"),
      "FAIL R:a2 R:a2",
    ],
    ["a list: empty", { a: [{ lines: [] }] }, positive("line", "n"), "NOT_PRESENT RULE_NOT_APPLIED:a1"],
    ["a list: an item that is no object", { a: [{ lines: [null] }] }, positive("line", "n"), UNREADABLE],
    ["no list: even for an optional column", { a: [{ lines: {} }] }, positive("line", "o"), UNREADABLE],
    ["no list: even for a count", { a: [{}] }, requiring({ count: "line" }, "<", value(9)), UNREADABLE],
  ])("%s", async (_, payloads, rule, outcome) => {
    expect(await judged(payloads, rule)).toBe(outcome);
  });

  test.each([
    ["a later one of its type", "a", 5, ["a1"], PASS],
    ["one of another type", "b", 5, ["a1"], BROKEN],
    ["one of the same sequence", "a", 1, ["a1"], BROKEN],
    ["one that only rests on it through another", "a", 5, ["b1"], BROKEN],
  ])("latest: an event followed by %s", async (_, type, sequence, predecessors, outcome) => {
    const [first, between] = eventsOf({ a: each("n", 0), b: [{}] });
    const after = {
      event_id: "z",
      event_type: type,
      sequence,
      predecessor_event_ids: predecessors,
      payload: { n: 1 },
    };
    const sealed = await sealedCase([first, { ...between, predecessor_event_ids: ["a1"] }, after]);
    expect(outcomeOf(await resultUnder(book(positive("last", "n")), sealed))).toBe(outcome);
    expect(outcomeOf(await resultUnder(book(positive("a", "n")), sealed))).toBe(BROKEN);
  });

  test("past the limit on pairs there is no decision, and a sum compares no pairs", async () => {
    const lines = Array(3163).fill({ n: 1 });
    const sealed = await sealedCase(eventsOf({ a: [{ lines }] }));
    const twice = (operand) =>
      book(
        { each: "line", with: "again", require: [["line.n", "<=", operand]] },
        { tables: { line: tables.line, again: tables.line } },
      );
    expect(
      await errorsOf(sealed.bundle, {
        files: [sealed.manifest, plainProfile, rulebookFile(twice("again.n"))],
      }),
    ).toEqual([
      "bundle.json: The rule R would compare 10,004,569 pairs of rows, and the limit is 10,000,000. Match its partners on more columns.",
    ]);
    expect(outcomeOf(await resultUnder(twice({ sum: "again.n" }), sealed))).toBe(PASS);
  });
});

describe("a rule reads only what the root covers", () => {
  const reading = (path) =>
    book(requiring("a.v", "!=", value("")), {
      tables: { a: { type: "a", columns: { v: { path } } } },
      summary: ["a.v"],
    });
  const read = async (path, sealed) => {
    const result = await resultUnder(reading(path), sealed);
    return outcomeOf(result) === PASS ? result.summary_values[0].values[0] : outcomeOf(result);
  };
  const exchangeWith = (...parts) => ({
    derived_evidence_event_id: "a1",
    a2a_task_response: { artifacts: [{ parts }, { parts: [{ data: { v: "second" } }] }] },
  });
  const event = { event_id: "a1", event_type: "a", actor: "Ann" };

  test.each([
    ["/event/actor", "Ann"],
    ["/event/payload/list/1", "y"],
    ["/data/a~1b/~0", "escaped"],
    ["/data/list/01", UNREADABLE],
    ["/data/list/length", UNREADABLE],
    ["/data/constructor", UNREADABLE],
    ["/event/merkle_leaf_index", UNREADABLE],
    ["/event/case_merkle_root", UNREADABLE],
    ["/event/merkle_proof/0/hash", UNREADABLE],
  ])("%s", async (path, expected) => {
    const payload = { list: ["x", "y"], "a/b": { "~": "escaped" } };
    expect(await read(path, await sealedCase([{ ...event, payload }]))).toBe(expected);
  });

  test.each([
    ["no digest", {}, UNREADABLE],
    ["the digest of other data", { payload_sha256: "0".repeat(64) }, UNREADABLE],
    // SHA-256 of {"v":"added"}
    [
      "its digest",
      { payload_sha256: "3a1883afb01e2df023c95107c5ab3e01506d17a46664f87bfb6261a26984a9cc" },
      "added",
    ],
  ])("an exchange that was added after sealing, to an event with %s", async (_, members, expected) => {
    const { bundle, manifest } = await sealedCase([{ ...event, ...members }]);
    const added = { ...parseKeepingFloats(bundle), a2a_exchanges: [exchangeWith({ data: { v: "added" } })] };
    const { envelope_hashes: _hashes, ...rootAlone } = parseKeepingFloats(manifest);
    expect(
      await read("/data/v", { bundle: jsonFile("b.json", added), manifest: jsonFile("m.json", rootAlone) }),
    ).toBe(expected);
  });
});

describe("a finding", () => {
  const join = { each: "a", with: "b", on: [["a.k", "b.k"]] };

  test("gives both values, their places, and the events with a line between them", async () => {
    const result = await resultOn(
      { b: [{ k: "x", n: 2431.55 }], a: [{ k: "x", n: 5131.55 }] },
      { ...join, require: [["a.n", "<=", "b.n", 0.01]] },
    );
    expect(findingsOf(result)).toMatchObject([
      {
        message:
          "For the claim with the test code “x”, the claim's total is 5,131.55, but it should be at most the order's total, which is 2,431.55 (within 0.01).",
        nodes: ["a1", "b1"],
        edges: ["b1->a1#compared"],
        path: "/events/1/payload/n",
        values: [
          { record: "Claim", value: "5131.55", node: "a1", path: "/events/1/payload/n" },
          { record: "Order", value: "2431.55", node: "b1", path: "/events/0/payload/n" },
          { value: "x" },
        ],
      },
    ]);
    expect(result.summary).toBe(
      "The claim's total is 5,131.55, and the order's total is 2,431.55. The evidence is intact, but breaks a rule.",
    );
  });

  const SECRET = "7391";
  const secret = { p: SECRET, q: 7391, s: SECRET, k: SECRET, n: 7391, m: 1 };
  test.each([
    ["same", { same: ["b.s", "a.p"] }, { p: "other" }],
    ["unique", { unique: ["a.p"] }, {}],
    ["no partner", { each: "a", with: "b", on: [["a.p", "b.k"]] }, { p: `${SECRET}-2` }],
    ["a column matched with it", { ...join, on: [["a.k", "b.p"]], require: [["a.m", ">", value(1)]] }, {}],
    [
      "a column matched with that one",
      {
        ...join,
        on: [
          ["a.k", "b.s"],
          ["a.k", "b.p"],
        ],
        require: [["b.s", "=", value("x")]],
      },
      {},
    ],
    ["a column that equals it", requiring("a.s", "!=", "a.p"), {}],
    ["a constant that equals it", requiring("a.p", "!=", value(SECRET)), {}],
    [
      "a column that had to equal it",
      { each: "a", when: [["a.s", "=", "a.p"]], require: [["a.s", "=", value("x")]] },
      {},
    ],
    ["arithmetic", requiring({ times: ["a.q", "a.m"] }, "<", value(0)), {}],
    ["a sum", requiring({ sum: "b.q" }, "<", value(0)), {}],
    ["an unreadable value", { same: ["a.q"] }, { q: `${SECRET} mg` }],
  ])("keeps a private value out of the report: %s", async (_, rule, changed) => {
    const { bundle, manifest } = await sealedCase(
      eventsOf({ a: [{ ...secret, ...changed }, secret], b: [secret] }),
    );
    const details = await detailsOf(bundle, [
      manifest,
      plainProfile,
      rulebookFile(book(rule, { summary: ["a.p"] })),
    ]);
    const { result } = details;
    expect(result.decision).toBe("REJECTED");
    expect(JSON.stringify(result).replace(/[\da-f]{16,}/g, "")).not.toMatch(/7,?391/);
    expect(findingsOf(details.wordedFor(SCREEN).result)[0].message).toMatch(/7,?391/);
  });
});
