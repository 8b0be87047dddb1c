import fc from "fast-check";
import { expect, test } from "vitest";
import {
  bundleFile,
  edited,
  expectations,
  manifestFile,
  parseKeepingFloats,
  textFile,
} from "../../../fixtures/cases.ts";
import { findingsOf, resultOf } from "../../../fixtures/judge.ts";
import { UNCOMMITTED_EVENT_FIELDS } from "../../core/format/commitments.ts";
import { parseJson } from "../../json/read.ts";

const BOUND = "more/valid-bound";

function leafPaths(value, path = []) {
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return [path];
  return Object.entries(value).flatMap(([key, child]) => leafPaths(child, [...path, key]));
}

function changeAt(record, path, salt) {
  const parent = path.slice(0, -1).reduce((value, key) => value[key], record);
  const old = parent[path.at(-1)];
  const changed = {
    number: () => old + 1 + salt.length,
    boolean: () => !old,
    string: () => `x${salt}${old}`,
    object: () => [salt],
  };
  parent[path.at(-1)] = changed[typeof old]();
}

async function verdictAfter(vector, edit) {
  const result = await resultOf(edited(vector, edit), { files: [manifestFile(vector)] });
  expect(result.decision).toBe("REJECTED");
  return result;
}

test.each([BOUND, "paper/01-valid-claim", "paper/15-valid-sdk-shape"])(
  "%s: every committed event field, changed, is blamed on its event",
  async (vector) => {
    const { events } = parseKeepingFloats(bundleFile(vector));
    for (const [index, event] of events.entries()) {
      for (const path of leafPaths(event).filter(([name]) => !UNCOMMITTED_EVENT_FIELDS.has(name))) {
        for (const salt of fc.sample(fc.string({ unit: "grapheme", maxLength: 4 }), 3)) {
          const result = await verdictAfter(vector, (bundle) => changeAt(bundle.events[index], path, salt));
          const blamed = findingsOf(result, "EVENT_COMMITMENT_MISMATCH");
          expect(blamed, path.join()).toMatchObject([
            { path: `/events/${index}/event_hash`, recorded: event.event_hash },
          ]);
          if (path[0] !== "event_id") expect(blamed[0].nodes).toEqual([event.event_id]);
        }
      }
    }
  },
);

test("every envelope field, changed, is blamed on the exchange's event", async () => {
  for (const [index, exchange] of parseKeepingFloats(bundleFile(BOUND)).a2a_exchanges.entries()) {
    for (const path of leafPaths(exchange)) {
      const result = await verdictAfter(BOUND, (bundle) => changeAt(bundle.a2a_exchanges[index], path, "!"));
      expect(result.reason_codes).toContain("A2A_ENVELOPE_MISMATCH");
      expect(new Set(findingsOf(result).flatMap(({ nodes }) => nodes)), path.join()).toEqual(
        new Set([exchange.derived_evidence_event_id]),
      );
    }
  }
});

test("adding a field to an event, or changing one of its recorded hashes, is blamed on it", async () => {
  const flip = (hash) => (hash[0] === "0" ? "1" : "0") + hash.slice(1);
  const changes = [
    (event, name) => Object.assign(event, { [`extra ${name}`]: null }),
    (event) => Object.assign(event, { event_hash: flip(event.event_hash) }),
    (event) => Object.assign(event, { a2a_envelope_hash: flip(event.a2a_envelope_hash) }),
    (event) => Object.assign(event, { predecessor_edge_hashes: event.predecessor_edge_hashes.map(flip) }),
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.constantFrom(...changes),
      fc.string(),
      async (index, change, name) => {
        let id = "";
        const result = await verdictAfter(BOUND, ({ events }) => {
          id = change(events[index], name).event_id;
        });
        expect(findingsOf(result).flatMap(({ nodes }) => nodes)).toContain(id);
      },
    ),
  );
});

/** The same document with keys and top-level lists shuffled, other white space, and strings escaped. */
function respell(node, random, depth = 0) {
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const gap = () => ["", " ", "\r\n", "\t"][random() % 4];
  const spell = (text) =>
    JSON.stringify(text).replace(
      /[\u007f-\uffff_]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  if (node.type === "object") {
    const members = shuffled(node.entries()).map(
      ([key, value]) =>
        `${random() % 2 ? spell(key) : JSON.stringify(key)}${gap()}:${respell(value, random, depth + 1)}`,
    );
    return `{${gap()}${members.join(`,${gap()}`)}}`;
  }
  if (node.type === "array") {
    return `[${(depth === 1 ? shuffled(node.items()) : node.items()).map((item) => respell(item, random, depth + 1)).join(`${gap()},`)}]`;
  }
  if (node.type === "float" && /^-?\d+\.\d+$/.test(node.spelling))
    return node.spelling + ["", "00", "e0"][random() % 3];
  return node.type === "string" && random() % 2 ? spell(node.string) : node.spelling;
}

test.each(Object.keys(expectations))("%s: reordering and reformatting change nothing", async (vector) => {
  const outcome = async (file) => {
    const result = await resultOf(file, {
      files: [manifestFile(vector)],
      profile: expectations[vector].profile,
    });
    const blamed = findingsOf(result).map(({ code, nodes, edges }) => [code, nodes, edges]);
    return [
      result.decision,
      result.summary,
      result.reason_codes,
      result.notices,
      result.computed_root,
      blamed,
    ];
  };
  const original = await outcome(bundleFile(vector));
  for (const numbers of fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), 10)) {
    const text = respell(parseJson(bundleFile(vector).bytes), () => numbers.next().value);
    expect(await outcome(textFile("respelled.json", text))).toEqual(original);
  }
});
