// A case that goes on after sealing: making its next edition, and what a dishonest sealer could try with one.
import { describe, expect, test } from "vitest";
import { renamed } from "../../fixtures/archives.ts";
import { bundleFile, fixture, jsonFile, parseKeepingFloats, textFile, textOf } from "../../fixtures/cases.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { inputsOf, resultOf, sealed } from "../../fixtures/judge.ts";
import { referenceVerdicts } from "../../fixtures/outside.ts";
import { partyKey } from "../../fixtures/parties.ts";
import { rootsCsv } from "../export/sealed-files.ts";
import { checkPart, confirm, seal, verify, writeReport } from "../index.ts";
import { exitStatus } from "../report/outcome.ts";
import { openResultsIn, withOpenResults } from "../review/notes.ts";
import { queueOf } from "../review/queue/queue.ts";
import { withDisposition, withNote } from "../review/record.ts";
import { NO_REVIEWER, standingText } from "../review/reviewer.ts";
import { notesOn, standingOf } from "../review/standing.ts";
import { Workspace } from "../verify/workspace.ts";

const STEPS = {
  id: "haul",
  version: "1",
  claim_type: "invoice",
  node_types: [{ type: "order" }, { type: "delivery" }, { type: "invoice" }],
  edges: [
    { from: "order", to: "delivery" },
    { from: "delivery", to: "invoice" },
  ],
};
const profile = jsonFile("profile.json", STEPS);
const line = (id, type, organization, after, more = {}) => ({
  case_id: "H-1",
  event_id: id,
  event_type: type,
  organization,
  predecessor_event_ids: after,
  timestamp: "2026-03-02T10:00:00Z",
  ...more,
});
const log = (...lines) => textFile("log.jsonl", lines.map((one) => JSON.stringify(one)).join("\n"));
const order = line("order", "order", "Shipper", []);
const delivery = line("delivery", "delivery", "Haulier", ["order"]);
const invoice = line("invoice", "invoice", "Shipper", ["delivery"], { payload: { total: 900 } });
const notice = line("notice", "delay_notice", "Haulier", ["order"]);
const credit = line("credit", "credit_note", "Shipper", ["invoice"], { timestamp: "2026-04-01T10:00:00Z" });

const first = await sealed(log(order, delivery, invoice), { profile });
const extend = (earlier, ...lines) => sealed(log(...lines), { profile, extends: [earlier.bundle] });
const second = await extend(first, order, delivery, invoice, credit);
const gist = async (evidence, ...trust) => {
  const { decision, reason_codes, notices } = await resultOf(evidence, { files: [profile, ...trust] });
  return [decision, ...reason_codes, ...notices].join(" ");
};

describe("sealing the next edition", () => {
  test("adds what is new in the whole log, and the events that were sealed keep their hashes", async () => {
    const third = await extend(second, notice);
    const hashes = ({ bundle }) => parseKeepingFloats(bundle).events.map(({ event_hash }) => event_hash);
    expect(hashes(third)).toEqual(expect.arrayContaining([...hashes(first), ...hashes(second)]));
    expect(JSON.parse(textOf(third.manifest)).extends).toEqual([first.root, second.root]);
    expect(await resultOf(third.bundle, { files: [profile, third.manifest, first.manifest] })).toMatchObject({
      decision: "SUPPORTED",
      editions: [first, second, third].map(({ root }, index) => ({ root, added: index === 0 ? 3 : 1 })),
    });
    expect(third.warnings).toEqual([]);
  });

  test("leaves out the cases that gain nothing, and those that were never sealed", async () => {
    const other = { ...order, case_id: "H-2" };
    expect(await seal([log(order, invoice, other)], { profile, extends: [first.bundle] })).toEqual([]);
  });

  test.each([
    [
      "a value",
      { ...invoice, payload: { total: 90 } },
      /would change “payload” of the sealed event “invoice”/,
    ],
    ["a link", { ...invoice, predecessor_event_ids: ["order"] }, /would change “predecessor_event_ids”/],
  ])("refuses to change %s", async (_, changed, message) => {
    await expect(extend(first, changed, credit)).rejects.toThrow(message);
  });

  test("refuses an altered bundle, a rival sealing and another profile", async () => {
    const altered = textFile("bundle.json", textOf(first.bundle).replace('"total": 900', '"total": 90'));
    await expect(extend({ bundle: altered }, credit)).rejects.toThrow(/cannot be extended, because the hash/);
    const rival = await sealed(log(order, delivery, invoice), { profile });
    await expect(seal([log(credit)], { profile, extends: [first.bundle, rival.bundle] })).rejects.toThrow(
      /different sealings/,
    );
    const laxer = jsonFile("profile.json", { ...STEPS, edges: [] });
    await expect(seal([log(credit)], { profile: laxer, extends: [first.bundle] })).rejects.toThrow(
      /another profile/,
    );
  });

  test("takes real logs again, and the documents of the earlier edition go with it", async () => {
    const options = {
      profile: fixture("custody/profile.json"),
      extends: filesAt("custody/sound", "delivery"),
    };
    const next = await sealed(fixture("custody/with-late-notice.jsonl"), options);
    expect([next.reasonCodes, next.warnings, next.documents.length]).toEqual([
      [],
      [],
      options.extends.length - 1,
    ]);
    const contradicting = textFile(
      "lab.jsonl",
      textOf(fixture("custody/with-late-notice.jsonl")).replaceAll(
        "TASK_STATE_COMPLETED",
        "TASK_STATE_FAILED",
      ),
    );
    await expect(sealed(contradicting, options)).rejects.toThrow(/would change the sealed exchange/);
  });

  test("extends a bundle in the paper's form, whose events do not commit to their exchanges", async () => {
    const bundle = bundleFile("paper/15-valid-sdk-shape");
    const { case_id } = parseKeepingFloats(bundle).events[0];
    const answer = {
      derived_evidence_event_id: "credit",
      a2a_task_response: { id: "t", status: { state: "completed" } },
    };
    const next = await sealed(log({ ...credit, case_id, predecessor_event_ids: [] }, answer), {
      extends: [bundle],
    });
    expect(await resultOf(next.bundle, { files: [next.manifest] })).toMatchObject({ decision: "SUPPORTED" });
    expect(referenceVerdicts([next])).toMatchObject([{ decision: "SUPPORTED", earlier_roots: next.extends }]);
  });
});

test("sealing that would orphan a record says how to allow it", async () => {
  const parts = log(order, delivery, invoice, notice);
  expect((await sealed(parts, { profile })).warnings.join()).toContain('"aside": true');
  const allowing = jsonFile("aside.json", { ...STEPS, format: "caseverify-profile/2", aside: true });
  const { bundle, manifest } = await sealed(parts, { profile: allowing });
  expect(await gist(bundle, manifest, allowing)).toBe("SUPPORTED RECORD_ASIDE");
});

describe("the roots of several editions", () => {
  const claiming = ({ manifest }, ...roots) =>
    jsonFile("m.json", { ...JSON.parse(textOf(manifest)), extends: roots });

  test("a rewritten case does not get by on a manifest that claims to extend the true one", async () => {
    const rewritten = await sealed(log(order, delivery, { ...invoice, payload: { total: 9000 } }), {
      profile,
    });
    expect(await gist(rewritten.bundle, first.manifest, claiming(rewritten, first.root))).toBe(
      "REJECTED EDITION_MISMATCH",
    );
  });

  test("two editions that fork from one still conflict", async () => {
    const fork = await extend(first, notice);
    const report = await verify([second.bundle], {
      files: [profile, first.manifest, second.manifest, fork.manifest],
    });
    expect([report.results[0].decision, report.reconciliation[0].kind]).toEqual([
      "UNANCHORED",
      "conflicting-roots",
    ]);
  });

  test("an altered neighbour cannot relate two sealings", async () => {
    const events = parseKeepingFloats(first.bundle).events;
    const resealed = await sealed(
      jsonFile("d.json", { events: [...events, { ...credit, event_type: "invoice", sequence: 9 }] }),
      { profile },
    );
    const forged = parseKeepingFloats(resealed.bundle);
    forged.events.at(-1).extends_root = first.root;
    const { results } = await verify([resealed.bundle, jsonFile("other.json", forged)], {
      files: [profile, first.manifest, resealed.manifest],
    });
    expect(results.map(({ decision }) => decision)).toEqual(["UNANCHORED", "REJECTED"]);
  });

  test("the list that sealing writes says that a later edition exists", async () => {
    const lists = [first, second].map((one) => textFile("roots.csv", rootsCsv([one])));
    expect(await gist(first.bundle, ...lists)).toBe("INCONCLUSIVE EDITION_SUPERSEDED");
    expect(await gist(second.bundle, ...lists)).toBe("SUPPORTED CASE_EXTENDED RECORD_ASIDE");
  });

  test("an added record is not included under the earlier root", async () => {
    const check = await checkPart([log(order, invoice, credit)], second.bundle, {
      files: [profile, first.manifest],
    });
    expect(check.decision).toBe("UNANCHORED");
  });

  test("the expert's verifier rebuilds the vectors' editions", async () => {
    const pairs = [
      "edition-2 edition-2",
      "edition-3 edition-3",
      "supplied supplied",
      "edition-2 sound",
      "sound edition-2",
      "rewritten rewritten",
      "rewritten sound",
    ].map((names) => {
      const [bundle, root] = names.split(" ");
      return {
        bundle: fixture(`custody/${bundle}/delivery/bundle.json`),
        manifest: fixture(`custody/${root}/manifest.json`),
      };
    });
    const ours = [];
    for (const { bundle, manifest } of pairs) {
      const result = await resultOf(bundle, { files: [manifest, fixture("custody/profile.json")] });
      ours.push({
        reason_codes: result.reason_codes,
        open_questions: result.notices.filter((code) => code.startsWith("EDITION")),
      });
    }
    expect(referenceVerdicts(pairs, "custody/profile.json")).toMatchObject(ours);
  });
});

test("a record that was left out is made good once its party confirms the edition that adds it", async () => {
  const keys = ["Shipper", "Haulier"].map(partyKey);
  const trust = jsonFile("trust.json", {
    format: "caseverify-trust/2",
    keys: keys.map(({ entry }) => entry),
  });
  const logs = [log(order, invoice), log(delivery, notice)];
  const answers = ({ bundle }) =>
    Promise.all(
      keys.map(async (key, index) => ({
        name: `${index}.json`,
        bytes: (await confirm([logs[index]], [bundle], key)).cases[0].confirmation,
      })),
    );
  const supplied = await extend(first, notice);
  const [before, after] = [await answers(first), await answers(supplied)];
  const judged = (...files) => gist([supplied.bundle, ...files], supplied.manifest, trust);
  expect(await judged(...before, after[0])).toMatch(/^REJECTED RECORD_OMITTED/);
  expect(await judged(...before, ...after)).toBe("SUPPORTED CASE_EXTENDED RECORD_ASIDE RECORD_OMITTED");
});

describe("two editions that are open", () => {
  const evaluate = (...bundles) =>
    new Workspace().evaluate(
      inputsOf(
        bundles.map((one, index) => renamed(`${index}/bundle.json`, one)),
        [profile, first.manifest, second.manifest],
      ),
    );

  test("are one row, at the later one, unless the earlier copy is altered", async () => {
    const { report, allDetails } = await evaluate(first.bundle, second.bundle);
    expect(queueOf(report, [...allDetails.values()]).entries).toMatchObject([
      { outcome: "SUPPORTED", edition: 2, discrepancies: [] },
    ]);
    expect(exitStatus(report)).toBe(0);
    const altered = textFile("b.json", textOf(first.bundle).replace('"total": 900', '"total": 90'));
    expect(exitStatus((await evaluate(altered, second.bundle)).report)).toBe(1);
  });

  test("the entries on the earlier one come along, even once it is closed, and wait to be confirmed", async () => {
    const ann = { author: "Ann", date: "2026-04-02" };
    const choice = { disposition: "accept", decision: "SUPPORTED" };
    const [then, now] = [
      openResultsIn((await evaluate(first.bundle)).report),
      openResultsIn((await evaluate(second.bundle)).report),
    ];
    const decided = withNote(
      withDisposition(withOpenResults(NO_REVIEWER, then), then[0].id, ann, choice),
      then[0].id,
      ann,
      "Fine.",
    );
    const carried = withOpenResults(decided, now);
    const [{ id }] = now;
    expect(standingText(standingOf(carried, id), "SUPPORTED")).toBe(
      "To confirm: Accept the claim (chosen on edition 1)",
    );
    expect(notesOn(carried, id)).toMatchObject([{ text: "Fine.", written_on: "edition 1" }]);
    const confirmed = withOpenResults(withDisposition(carried, id, ann, choice), now);
    expect(standingOf(confirmed, id)).toMatchObject({ status: "accept", unconfirmed: [] });
    expect(confirmed.results[id]).toHaveLength(3);
  });
});

test("a letter on a later edition names the record that it added", async () => {
  const lettersOn = async ({ bundle, manifest }) =>
    (await writeReport([bundle], { files: [profile, manifest] })).letters.map(({ text }) => text);
  const lacking = await sealed(log(order, invoice), { profile });
  const [before, after] = [await lettersOn(lacking), await lettersOn(await extend(lacking, credit))];
  expect([before.length, after.length]).not.toContain(0);
  expect(before.join()).not.toContain("edition");
  for (const text of after)
    expect(text).toContain(
      "We checked edition 2 of the case, which added the credit note (record “credit”).",
    );
});
