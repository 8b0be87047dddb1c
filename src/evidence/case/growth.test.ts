import { expect, test } from "vitest";
import { draft } from "../../../fixtures/cases.ts";
import { errorsOf, findingsOf, inputsOf, resultOf, sealed, sealedResult } from "../../../fixtures/judge.ts";
import { REFUSED_SHAPES, VERIFIED_SHAPES } from "../../../fixtures/lopsided-cases.ts";
import { finish } from "../../base/job.ts";
import { LIMITS } from "../../base/limits.ts";
import { htmlReport } from "../../export/html-report.ts";
import { terminalReport } from "../../export/terminal.ts";
import { JsonNode } from "../../json/node.ts";
import { OFFICE } from "../../report/audience.ts";
import { NO_REVIEWER } from "../../review/reviewer.ts";
import { Workspace } from "../../verify/workspace.ts";
import { published } from "../../views/published.ts";
import { scopesOf } from "./explain/scopes.ts";
import { compareCases } from "./views/compare.ts";
import { eventPage, searchEvents } from "./views/event-table.ts";
import { treeWindow } from "./views/tree.ts";
import { simulate } from "./what-if/simulate.ts";

/** The members passed and the characters decoded while `action` reads the evidence. */
async function workOf(action) {
  let work = 0;
  const { prototype } = JsonNode;
  const original = Object.getOwnPropertyDescriptors(prototype);
  const widths = new WeakMap();
  for (const name of ["get", "member"])
    prototype[name] = function (member) {
      if (!widths.has(this)) widths.set(this, this.names().length);
      work += widths.get(this);
      return original[name].value.call(this, member);
    };
  for (const name of ["string", "spelling", "looseText"])
    Object.defineProperty(prototype, name, {
      get() {
        const text = original[name].get.call(this);
        work += text?.length ?? 0;
        return text;
      },
    });
  try {
    await action();
  } finally {
    Object.defineProperties(prototype, original);
  }
  return work;
}

/** Verifies, audits, opens every view, reseals and seals. Gives the length of the reports and graphs. */
async function review(file) {
  const { report, allDetails } = await new Workspace().evaluate(inputsOf(file));
  const all = [...allDetails.values()];
  const { verified, result, graph, inspect } = all[0];
  expect(result.decision).toBe("REJECTED");
  inspect(graph().nodes[0].key);
  scopesOf(verified);
  treeWindow(verified, verified.context.model.tree.leaves.length - 1);
  const query = { text: "lab", failingOnly: false, page: 0, pageSize: 50 };
  eventPage(verified, query, finish(searchEvents(verified, "absent")));
  finish(compareCases(verified, finish(simulate(verified, [], true))));
  await sealed(file);
  const html = htmlReport(report, all, { reviewer: NO_REVIEWER, withPayloads: true });
  const graphs = all.map((details) => details.graph());
  return (
    JSON.stringify([report, graphs]).length +
    terminalReport(published(report, all, OFFICE)).length +
    html.length
  );
}

test.each(Object.entries(VERIFIED_SHAPES))(
  "four times the %s is about four times the work",
  async (_, make) => {
    const lengths = [];
    const [small, large] = [
      await workOf(async () => lengths.push(await review(make(200)))),
      await workOf(async () => lengths.push(await review(make(800)))),
    ];
    expect(large / small).toBeLessThan(4.6);
    expect(lengths[1] / lengths[0]).toBeLessThan(4.6);
  },
);

test("5,000 events and exchanges with one id are all counted, and a few hashes listed", async () => {
  const result = await resultOf(VERIFIED_SHAPES["events and exchanges with one id"](5000));
  expect(findingsOf(result, "DUPLICATE_EVENT_ID")[0].nodes).toHaveLength(5000);
  expect(findingsOf(result, "A2A_ENVELOPE_MISMATCH")[0].recomputed).toMatch(/^(\w{64} ){5}and 4,995 more$/);
});

test.each([
  [
    "predecessors of an event with a long id",
    /\/events\/0\/event_id \(line 1, column 24\) is longer than the limit of 256 characters/,
  ],
  ["links to an event with a long sequence", /\/events\/0\/sequence .* limit of 256 characters/],
  ["events of a bundle with a long case id", /\/case_id .* limit of 256 characters/],
  [
    "events with one id and one wide exchange",
    /“e” has one exchange, and is shared by more than the limit of 20 events/,
  ],
])("10,000 %s are refused, in sealing too", async (shape, message) => {
  const file = REFUSED_SHAPES[shape](10_000);
  expect(await errorsOf(file)).toEqual([expect.stringMatching(message)]);
  await expect(sealed(file)).rejects.toThrow(message);
});

test("an id at the limit is verified", async () => {
  const event_id = "x".repeat(LIMITS.identifierLength);
  const file = draft("more/valid-bound", ({ events }) => {
    events[0].event_id = event_id;
    events[1].predecessor_event_ids = [event_id];
  });
  expect((await sealedResult(file)).decision).toBe("SUPPORTED");
});
