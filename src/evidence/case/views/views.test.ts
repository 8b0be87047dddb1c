import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import {
  bundleFile,
  edited,
  expectations,
  longDraft,
  manifestFile,
  textFile,
  textOf,
} from "../../../../fixtures/cases.ts";
import { dispute } from "../../../../fixtures/disputes.ts";
import { detailsOf, findingsOf, sealed } from "../../../../fixtures/judge.ts";
import { finish } from "../../../base/job.ts";
import { fold } from "../../../graph/fold.ts";
import { isPartOfFailure, keysOf } from "../../../graph/graph.ts";
import { compareCases } from "./compare.ts";
import { eventPage, searchEvents } from "./event-table.ts";
import { leafAt, treeWindow } from "./tree.ts";

const opened = (vector, file = bundleFile(vector)) => detailsOf(file, [manifestFile(vector)]);

test.each(Object.keys(expectations))(
  "%s: every blamed element is marked, and can be inspected",
  async (vector) => {
    const details = await opened(vector);
    const { nodes, edges } = details.graph();
    const failing = [...nodes, ...edges].filter(isPartOfFailure).flatMap(keysOf);
    expect(new Set(failing)).toEqual(
      new Set(findingsOf(details.result).flatMap((finding) => [...finding.nodes, ...finding.edges])),
    );
    for (const key of [...nodes, ...edges].flatMap(keysOf)) expect(details.inspect(key).title).not.toBe("");
  },
);

test.each([
  ["more/valid-bound", "root", "root"],
  ["paper/01-valid-claim", "root", "none"],
  ["more/rehashed-card-bound", "root", "none"],
  ["paper/10-payload-tampering", "none", "none"],
  ["more/resealed-forgery", "none", "none"],
])("%s: the lab result's actor is covered by %s, and its card by %s", async (vector, actor, card) => {
  const fields = (await opened(vector))
    .inspect("evt-lab_result")
    .sections.flatMap((section) => section.fields);
  expect(["actor", "agent_card"].map((name) => fields.find(({ path }) => path[0] === name).coverage)).toEqual(
    [actor, card],
  );
});

test("nothing is covered without a trusted root", async () => {
  const { sections } = (await detailsOf(bundleFile("more/valid-bound"))).inspect("evt-lab_result");
  expect(new Set(sections.flatMap(({ fields }) => fields.map(({ coverage }) => coverage)))).toEqual(
    new Set(["none"]),
  );
});

test("every leaf of an uneven tree leads to the root", async () => {
  const { bundle, root } = await sealed(longDraft(37));
  const { verified } = await detailsOf(bundle);
  for (const [index, leaf] of verified.context.model.tree.leaves.entries()) {
    const { path, nodes } = treeWindow(verified, index);
    const top = path.reduce(
      (hash, { preimage }) =>
        preimage.includes(hash) ? createHash("sha256").update(preimage).digest("hex") : "lost",
      leaf,
    );
    expect(top).toBe(root);
    const { key } = nodes.find((node) => node.level === 0 && node.role === "path").leaf;
    expect(treeWindow(verified, key).selected).toBe(index);
  }
});

async function labCase(name) {
  const { files, manifest, profile, rulebook } = dispute(`lab/${name}`);
  const bundle = files.find(({ name }) => name.endsWith("bundle.json"));
  return (await detailsOf(bundle, [manifest, profile, rulebook])).verified;
}

test("no two leaves read alike, and the tree opens on an altered exchange that the root does not show", async () => {
  const [clean, altered] = await Promise.all(["clean", "altered"].map(labCase));
  const labels = clean.context.model.tree.leaves.map((_, index) => leafAt(clean, index).label);
  expect(new Set(labels).size).toBe(78);
  expect(treeWindow(clean, undefined)).toMatchObject({ selected: undefined, isAltered: false });
  const { selected, isAltered, root } = treeWindow(altered, undefined);
  expect([labels[selected], isAltered, root]).toEqual(["Invoice", true, clean.context.model.tree.root]);
});

test("among many events the altered one is named in the headline, and the tree leads to it", async () => {
  const { bundle } = await sealed(longDraft(300));
  const text = textOf(bundle).replace(/"event_id":\s*"note-210"/, '$&, "paid": true');
  const { result, verified } = await detailsOf(textFile("altered.json", text));
  expect(result.summary).toContain("the note “note-210” was changed after sealing");
  const { selected } = treeWindow(verified, undefined);
  expect(leafAt(verified, selected).label).toBe("Note (note-210)");
  expect(treeWindow(verified, 0).nodes.flatMap(({ folded }) => folded?.firstFailing ?? [])).toEqual([
    selected,
  ]);
});

test("an event's row has its organization and date, and is found by the date as it is shown", async () => {
  const verified = await labCase("clean");
  const query = { text: "8 jul 2026", failingOnly: false, page: 0, pageSize: 50 };
  expect(eventPage(verified, query, finish(searchEvents(verified, query.text))).rows).toMatchObject([
    { node: { title: "Invoice" }, event: { organization: "Example Lab", date: "8 Jul 2026" } },
  ]);
});

test.each([
  ["5,131.55", ["Claim"]],
  ["claim exceeds invoice", ["Claim"]],
  ["only compared", ["Prior authorization", "Invoice"]],
  ["Lipid panel · order-2", ["Lab order"]],
])("a search for %s, as the table shows it, finds its rows", async (text, titles) => {
  const verified = await labCase("amount-raised");
  const query = { text, failingOnly: false, page: 0, pageSize: 50 };
  const { rows } = eventPage(verified, query, finish(searchEvents(verified, text)));
  expect(rows.map(({ node }) => node.title)).toEqual(titles);
});

test("a search finds a value, a hash and a respelled number, but no member's name and no stored proof", async () => {
  const vector = "more/valid-bound";
  const file = edited(vector, (bundle) => Object.assign(bundle.events[0], { dose: "NUMBER" }));
  const { verified } = await opened(vector, textFile("b.json", textOf(file).replace('"NUMBER"', "1.25e4")));
  const [first, second] = verified.context.model.events;
  const found = (text) => [...finish(searchEvents(verified, text))];
  expect(found("12500.0")).toEqual([first.key]);
  expect(found("dose")).toEqual([]);
  expect(textOf(file).split(second.hash).length).toBeGreaterThan(2);
  expect(found(`sha256:${second.hash.toUpperCase()}`)).toEqual([second.key]);
});

test.each(["chain", "fan-in"])("a large %s folds into groups that account for every node", async (shape) => {
  const graph = (await detailsOf((await sealed(longDraft(3000, shape))).bundle)).graph();
  const { nodes, edges } = fold(graph, { pinned: ["note-1500"] });
  const keys = nodes.map(({ key }) => key);
  expect(keys).toEqual(
    expect.arrayContaining([
      "note-1500",
      "evt-insurance_claim",
      ...edges.flatMap(({ from, to }) => [from, to]),
    ]),
  );
  expect(nodes.length).toBeLessThan(12);
  expect(nodes.reduce((sum, { size }) => sum + size, 0)).toBe(3004);
});

test("a comparison lists what was added, removed and altered, from the copy that matches", async () => {
  const vector = "more/valid-receipt";
  const other = edited(vector, (bundle) => {
    bundle.events[0].event_id = "renamed";
    bundle.a2a_exchanges[1].a2a_task_response.artifacts[0].parts[0].data.hba1c_percent = 7;
    bundle.receipts[0].content.reference = "ack-0";
  });
  const comparison = finish(
    compareCases((await opened(vector, other)).verified, (await opened(vector)).verified),
  );
  expect([comparison.before.standing, comparison.after.standing]).toEqual(["matches", "differs"]);
  expect(comparison.changes).toMatchObject([
    { kind: "removed", key: "evt-human_initiation" },
    {
      kind: "altered",
      key: "evt-lab_result",
      fields: [
        {
          field: "Hba1c percent",
          places: [{ name: "the agent's Artifact", path: expect.stringContaining("data.hba1c_percent") }],
          before: [
            { kind: "same", text: "7" },
            { kind: "changed", text: ".0" },
          ],
          after: [{ kind: "same", text: "7" }],
        },
      ],
    },
    { kind: "added", key: "renamed" },
    { kind: "altered", fields: [{ field: "Content › Reference", places: [{ name: "the receipt" }] }] },
  ]);
});
