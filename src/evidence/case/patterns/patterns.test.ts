import { describe, expect, test, vi } from "vitest";
import { textFile } from "../../../../fixtures/cases.ts";
import { dispute, disputes } from "../../../../fixtures/disputes.ts";
import { energy } from "../../../../fixtures/domains/energy.ts";
import { freight } from "../../../../fixtures/domains/freight.ts";
import { casesIn, scoreOf, searchOf } from "../../../../fixtures/domains/measure.ts";
import { motor } from "../../../../fixtures/domains/motor.ts";
import { withNoise } from "../../../../fixtures/domains/noise.ts";
import { cents, dateOf, queueOf, sumOf, timeOf } from "../../../../fixtures/domains/queue.ts";
import { staffing } from "../../../../fixtures/domains/staffing.ts";
import { HOSTILE } from "../../../../fixtures/hostile.ts";
import { parseJson } from "../../../json/read.ts";
import { OFFICE } from "../../../report/audience.ts";
import { readRulebook } from "../../../trust/rulebook/read.ts";
import { codesIn, writeDraft } from "../authoring/index.ts";
import {
  areUncovered,
  grownBy,
  headlineFor,
  isNewTo,
  peersAmong,
  rulebookFor,
  withPatterns,
} from "./index.ts";

const sentences = ({ patterns }) => patterns.map(({ sentence }) => sentence);
const subjects = (some) => some.map(({ subject }) => subject).sort();

/** Searches, accepts all, and verifies again. Exactly the cases that were announced must change, rule by rule. */
async function accepted(queue) {
  const before = await casesIn(queue);
  const search = searchOf(before);
  const draft = withPatterns(rulebookFor(peersAmong(before)[0]), search.patterns);
  const text = writeDraft(draft);
  const after = await casesIn(queue, textFile("rulebook.json", text));
  const failing = (id) =>
    after.filter(({ checks }) =>
      ["FAIL", "INCONCLUSIVE"].includes(checks.find((one) => one.id === id)?.status),
    );
  const ids = codesIn(draft).map((code) => `rule:${code}`);
  for (const { asks, breaking } of search.patterns)
    expect(subjects(failing("form" in asks ? ids.shift() : "documents").map(({ result }) => result))).toEqual(
      subjects(breaking),
    );
  // A case's id changes once a rule shows that its document was swapped.
  const announced = new Set(search.patterns.flatMap(({ breaking }) => subjects(breaking)));
  const others = (cases) =>
    cases.filter(({ result }) => !announced.has(result.subject)).map(({ decision }) => decision);
  expect(others(after)).toEqual(others(before));
  return { search, text, before, after };
}

describe.each([motor, withNoise(freight, 1), staffing, energy])("200 cases of $id", (domain) => {
  test("nine in ten disputes are caught, no sound case is flagged, and the rules do what was announced", async () => {
    const queue = await queueOf(domain);
    const { search, text, before, after } = await accepted(queue);
    const { missed, accused } = scoreOf(queue, search);
    expect(accused).toEqual([]);
    expect(missed.length).toBeLessThanOrEqual(queue.disputed.size / 10);
    expect(search.patterns.length).toBeLessThanOrEqual(30);
    expect(new Set(before.map(({ decision }) => decision))).toEqual(new Set(["SUPPORTED"]));

    const { format, tables, rules } = JSON.parse(text);
    expect(format).toBe("caseverify-rulebook/1");
    const columns = Object.values(tables).flatMap((table) => Object.values(table.columns));
    expect(columns.filter((one) => (one.as !== "number") !== (one.private === true))).toEqual([]);
    expect(JSON.stringify(rules)).not.toMatch(/"value":["[]/);

    // The search after a rule is accepted finds the same, and knows that it is in the rulebook.
    const [peers] = peersAmong(after);
    const again = searchOf(after.toReversed());
    expect([areUncovered(peers), sentences(again)]).toEqual([true, sentences(search)]);
    expect(again.patterns.filter((one) => isNewTo(rulebookFor(peers), one))).toEqual([]);
  }, 60_000);
});

function vectors(...names) {
  const all = names.map(dispute);
  return {
    files: all.flatMap(({ files }) => files),
    trust: [all[0].profile, ...all.map(({ manifest }) => manifest)],
  };
}

test.each([
  [
    "lab",
    "amount-raised document-absent document-swapped expired line-twice no-result order-after-result other-member other-test-billed total-left-out total-raised",
  ],
  ["purchase", "other-account overpaid short-delivery"],
])("the %s vectors", async (domain, expected) => {
  const cases = await casesIn(vectors(...Object.keys(disputes).filter((name) => name.startsWith(domain))));
  const flagged = new Set(searchOf(cases).patterns.flatMap(({ breaking }) => breaking.map(({ id }) => id)));
  const names = cases
    .filter(({ result }) => flagged.has(result.id))
    .map(({ result }) => result.inputs[0].split("/").at(-3));
  expect(names.sort().join(" ")).toBe(expected);
});

test("one case gives patterns too, and an altered case beside it changes none", async () => {
  const { search } = await accepted(vectors("lab/clean"));
  expect(sentences(search)).toEqual(
    expect.arrayContaining([
      "The currency is the same in every invoice and claim",
      "In every claim, the total is the summed amount of all claim lines",
      "Every invoice line has a lab result with the same CPT",
      "No lab result is dated before its lab order",
    ]),
  );
  expect(sentences(searchOf(await casesIn(vectors("lab/altered", "lab/clean"))))).toEqual(sentences(search));
  expect(peersAmong(await casesIn(vectors("lab/altered")))).toEqual([]);
});

test.each([
  [["other-member"], "1 case breaks a pattern."],
  [["other-member", "clean"], "1 case breaks a pattern that the other keeps."],
  [["other-member", "clean", "denied"], "1 case breaks a pattern that the other 2 keep."],
])("among the cases %j, the record in dispute is not left out of its rule", async (names, headline) => {
  const { search } = await accepted(vectors(...names.map((name) => `lab/${name}`)));
  const [member, ...others] = search.patterns.filter(({ sentence }) =>
    /^The member ID|same member ID$/.test(sentence),
  );
  expect([subjects(member.breaking), others]).toEqual([["LAB-2026-0007"], []]);
  expect(headlineFor(search.searched, search.patterns)).toBe(headline);
});

test.each(Object.keys(disputes).filter((name) => disputes[name].decision === "SUPPORTED"))(
  "the sound case %s breaks none of its own patterns",
  async (name) => {
    const { patterns } = searchOf(await casesIn(vectors(name)));
    expect(patterns.flatMap(({ breaking }) => breaking)).toEqual([]);
  },
);

test("a rulebook in use gets its next version only if it grows", async () => {
  const cases = await casesIn(vectors("lab/clean"));
  const { patterns } = searchOf(cases);
  const first = grownBy(rulebookFor(cases), patterns.slice(0, 2), false);
  const second = grownBy(first, patterns, true);
  expect([first, second, grownBy(second, patterns, true)].map(({ version }) => version)).toEqual([
    "1",
    "2",
    "2",
  ]);
});

test("lean cases give the same patterns, and each is not read again for every pattern", async () => {
  const queue = await queueOf(motor, { size: 40 });
  const lean = await casesIn({ ...queue, isLean: true });
  const reading = vi.spyOn(lean.at(-1), "context", "get");
  expect(searchOf(lean)).toEqual(searchOf(await casesIn(queue)));
  expect(reading.mock.calls.length).toBeLessThanOrEqual(2);
});

test("cases that another rulebook covers are not searched unasked", async () => {
  const [peers] = peersAmong(await casesIn(vectors("lab/clean"), dispute("lab/clean").rulebook));
  expect(areUncovered(peers)).toBe(false);
});

/** `write` gives the payloads of an order and a bill, and of any records between them. Two of 80 cases are disputed. */
function orderAndBill(write) {
  const domain = {
    id: "small",
    steps: ["order", "bill"],
    disputes: ["wrong"],
    write({ dice, has, record, attach }) {
      const { order, bill, ...between } = write(dice, has("wrong"), attach);
      const after = [record("order", "Buyer", 1, [], order)];
      for (const [type, payload] of Object.entries(between))
        if (payload) record(type, "Buyer", 2, after, payload);
      record("bill", "Seller", 3, after, bill);
    },
  };
  return queueOf(domain, { size: 80 });
}

const price = (dice) => cents(dice.between(20, 900));
const lines = (dice, least) =>
  Array.from({ length: dice.whole(least, 3) }, () => ({ sku: dice.id("S"), amount: price(dice) }));

test.each([
  [
    "a list that is often empty",
    (dice, isWrong) => {
      const extras = lines(dice, 0);
      return { order: { extras }, bill: { extras, total: sumOf(extras, "amount") + (isWrong ? 40 : 0) } };
    },
  ],
  [
    "a list that is seldom empty",
    (dice, isWrong) => {
      const items = dice.chance(0.04) ? [] : lines(dice, 1);
      return { order: { items }, bill: { items, total: sumOf(items, "amount") + (isWrong ? 40 : 0) } };
    },
  ],
  [
    "a list that is often left out",
    (dice, isWrong) => {
      const [ref, items, fees] = [
        dice.id("R"),
        lines(dice, 1),
        dice.chance(0.07) ? lines(dice, 1) : undefined,
      ];
      const total = sumOf([...items, ...(fees ?? [])], "amount");
      return { order: { ref }, bill: { ref: isWrong ? dice.id("R") : ref, items, fees, total } };
    },
  ],
  [
    "an optional value",
    (dice, isWrong) => {
      const voucher = dice.id("V");
      return {
        order: { voucher },
        bill: { voucher: isWrong ? dice.id("V") : dice.chance(0.6) ? voucher : null },
      };
    },
  ],
  [
    "a record that only some cases have, and that sets a limit",
    (dice, isWrong) => {
      const amount = price(dice);
      const approval = (isWrong || dice.chance(0.4)) && {
        limit: cents(amount * (isWrong ? 0.9 : dice.between(1, 2))),
      };
      return { order: {}, approval, bill: { amount } };
    },
  ],
  [
    "a record that changes the account",
    (dice, isWrong) => {
      const account = dice.id("A");
      const change = !isWrong && dice.chance(0.07) && { reason: "merger" };
      return { order: { account }, change, bill: { account: isWrong || change ? dice.id("A") : account } };
    },
  ],
  [
    "a quantity that is nearly always 1",
    (dice, isWrong) => {
      const [each, count] = [price(dice), dice.chance(0.06) ? 2 : 1];
      return { order: { each }, bill: { each, count, amount: cents(each * count + (isWrong ? 15 : 0)) } };
    },
  ],
  [
    "a fixed excess, and nothing to pay below it",
    (dice, isWrong) => {
      const loss = price(dice);
      return {
        order: { excess: 75 },
        bill: { loss, payout: isWrong ? loss : cents(Math.max(0, loss - 75)) },
      };
    },
  ],
  [
    "sums in binary floating point",
    (dice, isWrong) => {
      const [a, b] = [price(dice), price(dice)];
      return { order: {}, bill: { a, b, total: a + b + (isWrong ? 1 : 0) } };
    },
  ],
  [
    "a period in times without an offset",
    (dice, isWrong) => {
      const start = dice.between(0, 200);
      const local = (day) => timeOf(day).slice(0, -1);
      const day = start + (isWrong ? 31 : dice.between(0, 30));
      return {
        order: { valid_from: local(start), valid_to: local(start + 30) },
        bill: { used_at: local(day) },
      };
    },
  ],
  [
    "lines that are matched by their dates",
    (dice, isWrong) => {
      const first = dice.whole(0, 200);
      const days = [0, 1, 2].map((step) => ({ date: dateOf(first + step), hours: dice.whole(4, 9) }));
      return {
        order: { days },
        bill: { days: days.map((day) => ({ ...day, hours: day.hours + Number(isWrong) })) },
      };
    },
  ],
  [
    "names in another language, and a code that is a number",
    (dice, isWrong) => {
      const posten = [0, 1].map(() => ({ artikel: dice.whole(10_000, 99_999), menge: dice.whole(2, 40) }));
      const zeilen = posten.map(({ artikel, menge }) => ({
        ware: artikel,
        anzahl: menge + (isWrong ? 3 : -dice.whole(0, 1)),
      }));
      return { order: { posten }, bill: { zeilen } };
    },
  ],
  [
    "digests of files that were not delivered",
    (dice, isWrong) => {
      const ref = dice.id("R");
      const scan = { file: "bill.pdf", sha256: String(dice.whole(1000, 9999)).repeat(16) };
      return { order: { ref }, bill: { ref: isWrong ? dice.id("R") : ref, scan } };
    },
  ],
])("%s: the disputes are caught, and no sound case", async (_, write) => {
  const queue = await orderAndBill(write);
  expect(scoreOf(queue, (await accepted(queue)).search)).toEqual({ missed: [], accused: [] });
});

test("odd names and values give a rulebook that can be read", async () => {
  const queue = await orderAndBill((dice, isWrong) => {
    const odd = {
      "": dice.id("E"),
      7: dice.id("N"),
      "a/b.c~": price(dice),
      [HOSTILE]: [[1], null, { x: "1e999" }],
    };
    return { order: odd, "": odd, 12: odd, bill: { ...odd, 7: isWrong ? HOSTILE : odd[7] } };
  });
  const cases = await casesIn(queue);
  const search = searchOf(cases);
  expect(scoreOf(queue, search)).toEqual({ missed: [], accused: [] });
  const text = writeDraft(withPatterns(rulebookFor(cases), search.patterns));
  expect(readRulebook(parseJson(text), "").rules).toHaveLength(search.patterns.length);
});

test("unrelated numbers, dates and words make no pattern", async () => {
  const noise = (dice, scale) => ({
    amount: cents(dice.between(0, scale) + dice.between(0, scale)),
    count: dice.whole(1, 3),
    date: dateOf(dice.between(0, scale / 10) + dice.between(0, scale / 10)),
    status: dice.chance(0.04) ? "held" : "open",
  });
  const queue = await orderAndBill((dice) => ({ order: noise(dice, 900), bill: noise(dice, 250) }));
  expect(sentences(searchOf(await casesIn(queue)))).toEqual([
    "No bill is dated before its order",
    "No closure is dated before its bill",
  ]);
});

test.each([
  ["a subtotal", freight, 3],
  ["a copied limit, and small counts", freight, 4],
  ["a country that is nearly always the same", freight, 5],
  ["a date that comes before a period", energy, 4],
])(
  "among unrelated values, %s flags no sound case",
  async (_, domain, seed) => {
    const queue = await queueOf(withNoise(domain, seed), { seed });
    expect(scoreOf(queue, searchOf(await casesIn(queue))).accused).toEqual([]);
  },
  60_000,
);

test("a private value is shown on the screen, and neither printed nor written", async () => {
  const queue = await orderAndBill((dice, isWrong) => {
    const name = dice.id("Person");
    return {
      order: { name, shares: { [name]: 7.25 } },
      bill: { name: isWrong ? "Person-X" : name, shares: { [name]: 7.25 } },
    };
  });
  const { search, text } = await accepted(queue);
  expect(search.patterns[0].breaking[0].messages[0]).toContain("Person-X");
  expect(JSON.stringify([text, searchOf(await casesIn(queue), OFFICE)])).not.toMatch(/Person/i);
  expect(readRulebook(parseJson(text), "").rules).toHaveLength(3);
});
