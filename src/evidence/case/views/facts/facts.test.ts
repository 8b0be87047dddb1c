import { expect, test } from "vitest";
import { jsonFile } from "../../../../../fixtures/cases.ts";
import { dispute } from "../../../../../fixtures/disputes.ts";
import { detailsOf, sealed } from "../../../../../fixtures/judge.ts";
import { hasTimes, timelineOf } from "../timeline.ts";
import { longerFact } from "./record.ts";
import { recordsPage } from "./records.ts";
import { sideBySide } from "./side-by-side.ts";

async function opened(name, withRulebook = true) {
  const { files, manifest, profile, rulebook } = dispute(name);
  return (await detailsOf(files, [manifest, profile, ...(withRulebook ? [rulebook] : [])])).verified;
}

/** A case of events that each rest on the one before. */
async function chainOf(events, trust = []) {
  const { bundle, manifest } = await sealed(
    jsonFile("draft.json", {
      case_id: "c",
      events: events.map((event, index) => ({
        event_id: `e${index}`,
        case_id: "c",
        event_type: "note",
        predecessor_event_ids: index > 0 ? [`e${index - 1}`] : [],
        ...event,
      })),
    }),
  );
  return (await detailsOf(bundle, [manifest, ...trust])).verified;
}

const leaves = (fact) => (fact.children ? fact.children.flatMap(leaves) : [fact]);
const recordsOf = (verified, at = 0) => recordsPage(verified, at).items.flatMap(({ records }) => records);
const factsIn = ({ about, lacking, contents }) =>
  [...lacking, ...contents.map(({ fact }) => fact), ...about].flatMap(leaves);
const names = (row) => row.map(({ entries }) => entries.map(({ name }) => name).join(" + "));

test.each([
  ["lab/clean", []],
  ["lab/denied", ["(claim: Test code 81162)", "auth-decision: Decision DENIED"]],
  ["purchase/self-approved", ["(order: Recorded by buyer-3)", "approval: Recorded by buyer-3"]],
  [
    "purchase/price-raised",
    ["(order: Unit price 2.5)", "(invoice: Article GLOVE-M)", "invoice: Unit price 2.56"],
  ],
  ["lab/total-left-out", ["claim: Claim: Total absent"]],
])(
  "the value at fault is marked as such, and those read with it (in brackets) are not: %s",
  async (name, expected) => {
    const marked = recordsOf(await opened(name)).flatMap((record) =>
      factsIn(record).flatMap(({ mark, label, value = "absent" }) => {
        const text = `${record.id}: ${label} ${value}`;
        return !mark ? [] : mark.severity === "failure" ? text : `(${text})`;
      }),
    );
    expect(marked).toEqual(expected);
  },
);

test("the record that was only compared has no problem, in the timeline or among the records", async () => {
  const verified = await opened("purchase/price-raised");
  for (const all of [timelineOf(verified, 0).items, recordsOf(verified)])
    expect(all.filter(({ problems }) => problems.length > 0).map(({ id }) => id)).toEqual(["invoice"]);
});

test("every event is there, and only the altered content is not covered", async () => {
  const records = recordsOf(await opened("lab/altered"));
  expect(records).toHaveLength(29);
  const uncovered = records.filter(({ contents }) => contents.some(({ coverage }) => coverage !== "root"));
  expect(uncovered.map(({ id }) => id)).toEqual(["invoice"]);
});

test.each([
  ["lab/clean", true, 0, ["order-1", "result-1-amended", "", "invoice, item 1", "claim, item 1"]],
  ["lab/clean", true, 4, ["order-5", "result-5", "auth-decision", "invoice, item 5", "claim, item 5"]],
  ["lab/clean", false, 0, ["order-1", "result-1 + result-1-amended", "invoice, item 1", "claim, item 1"]],
  ["purchase/clean", true, 0, ["order, item 1", "invoice, item 1", "receipt-1, item 1 + receipt-2, item 1"]],
  ["purchase/clean", false, 0, ["order, item 1", "invoice, item 1", "receipt-1, item 1 + receipt-2, item 1"]],
])(
  "related records stand side by side: %s, rulebook %s, row %i",
  async (name, withRulebook, row, expected) => {
    const tables = sideBySide(await opened(name, withRulebook), {});
    expect(tables.map(({ items }) => names(items[row]))).toEqual([expected]);
  },
);

test("a line without an order, and an order without a line, each have a row", async () => {
  const [{ items }] = sideBySide(await opened("lab/other-test-billed"), {});
  const orderAndLine = items.map(names).map((row) => [row[0] !== "", row.at(-1) !== ""].join());
  expect(orderAndLine.filter((both) => both !== "true,true")).toEqual(["false,true", "true,false"]);
});

test("a long list shows its disputed item at once, and the rest of it and of a long text on request", async () => {
  const lines = Array.from({ length: 900 }, (_, index) => ({ amount: index === 700 ? -1 : 1 }));
  const rulebook = jsonFile("rulebook.json", {
    format: "caseverify-rulebook/1",
    id: "r",
    version: "1",
    title: "R",
    tables: {
      line: {
        type: "note",
        each: "/data/lines",
        columns: { amount: { path: "/item/amount", as: "number" } },
      },
    },
    rules: [
      {
        code: "NEGATIVE",
        title: "None is negative",
        each: "line",
        require: [["line.amount", ">", { value: 0 }]],
      },
    ],
  });
  const payload = { api_key: "hunter2", lines, text: "x".repeat(5000) };
  const verified = await chainOf([{ payload }], [rulebook]);
  const [record] = recordsOf(verified);
  expect(JSON.stringify(record)).not.toContain("hunter2");
  const [, list, text] = record.contents[0].fact.children;
  expect([list.more, list.children.at(-1).label, list.children.at(-1).children[0].mark?.severity]).toEqual([
    849,
    "701",
    "failure",
  ]);
  const longer = ({ path }) => longerFact(verified, verified.context.model.events[0], 0, path, 1000);
  expect([longer(list).children.length, text.isShortened, longer(text).value]).toEqual([
    900,
    true,
    payload.text,
  ]);
});

test("records come a page at a time, and open at a given event", async () => {
  const verified = await chainOf(Array(120).fill({}));
  expect([0, 1, 2].map((page) => recordsOf(verified, page).length)).toEqual([50, 50, 20]);
  expect(recordsPage(verified, "e110").page).toBe(2);
  expect(hasTimes(verified.context)).toBe(false);
});

test("the timeline orders instants, shows them as written, and counts what it leaves out", async () => {
  const verified = await chainOf([
    { timestamp: "2026-07-01T10:00:00Z", organization: "Clinic" },
    { timestamp: "2026-07-01T11:00:00+02:00", actor: "Lab agent" },
    { timestamp: "last Tuesday" },
    { timestamp: "2026-07-03", organization: "Clinic" },
  ]);
  const { items, lanes, undated } = timelineOf(verified, 0);
  expect([lanes, undated]).toEqual([["Lab agent", "Clinic"], 1]);
  expect(items.map(({ id, lane, clock, day, earlierThan }) => [id, lane, clock, day, earlierThan])).toEqual([
    ["e1", 0, "11:00:00+02:00", 0, "e0"],
    ["e0", 1, "10:00:00Z", 0, undefined],
    ["e3", 1, "", 2, undefined],
  ]);
});
