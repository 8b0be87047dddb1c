// Custody beyond the vectors: what a sealer could try, and what a saved review keeps.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { newAuthority, reply } from "../../fixtures/authority.js";
import { bundleFile, fixture, jsonFile, manifestFile, textFile, textOf } from "../../fixtures/cases.ts";
import { dispute } from "../../fixtures/disputes.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { findingsOf, inputsOf, resultOf } from "../../fixtures/judge.ts";
import { folderWith } from "../../fixtures/outside.ts";
import { agreeing, LAB_PARTIES, partyKey } from "../../fixtures/parties.ts";
import { draftOf, gistOf, sealDraft } from "../../fixtures/resealed.ts";
import { newRequest } from "../crypto/time-stamp-protocol.ts";
import { verify, writeReport } from "../index.ts";
import { replayOf, withReviewsAdopted } from "../review/replay.ts";
import { NO_REVIEWER } from "../review/reviewer.ts";
import { savedReview } from "../review/save.ts";
import { Workspace } from "./workspace.ts";

const keys = LAB_PARTIES.map(partyKey);
const [clinic, , lab] = keys;
const trustFile = (members) =>
  jsonFile("trust.json", { format: "caseverify-trust/2", keys: keys.map(({ entry }) => entry), ...members });
const rootIn = (manifest) => JSON.parse(textOf(manifest)).case_merkle_root;

async function sealedLab(edit = (_draft) => {}) {
  const draft = draftOf("lab/clean");
  edit(draft);
  const { bundle, manifest } = await sealDraft(draft);
  const root = rootIn(manifest);
  const by = (key, changes) => agreeing(key, bundle, root, changes);
  return {
    bundle,
    manifest,
    root,
    by,
    all: await Promise.all(keys.map((key) => by(key))),
    files: [{ ...bundle, name: "delivery/bundle.json" }, ...draft.documents],
    trust: [manifest, draft.profile],
  };
}

const sound = await sealedLab();
const judged = ({ files, trust }, more, members = {}, alsoTrusted = []) =>
  resultOf([...files, ...more], { files: [...trust, trustFile(members), ...alsoTrusted] });
const OMITS = { omitted: [{ eventId: "late", eventType: "delay_notice" }] };
const NOT_CONFIRMED = "INCONCLUSIVE PARTY_NOT_CONFIRMED";

function stamped(...subjects) {
  const folder = folderWith();
  const certificate = { name: "authority.pem", bytes: readFileSync(newAuthority(folder)) };
  const tokens = subjects.map((subject) => {
    const digest = subject.bytes ? createHash("sha256").update(subject.bytes).digest("hex") : subject;
    return { name: `${subject.name ?? "root"}.tsr`, bytes: reply(folder, newRequest(digest).request) };
  });
  return { certificate, tokens };
}

describe("confirmations", () => {
  test("count whether they come with the evidence or straight from the party", async () => {
    expect(await judged(sound, [], {}, sound.all)).toMatchObject({
      decision: "SUPPORTED",
      custody: { summary: expect.stringMatching(/^Confirmed by .*Example Lab.*\. No time-stamp/) },
    });
  });

  test("one party cannot confirm another's records", async () => {
    const everything = JSON.parse(textOf(sound.bundle)).events.map(({ event_hash: hash }) => hash);
    const result = await judged(sound, [await sound.by(clinic, { confirmed: everything })]);
    expect(result.open_questions[0].from.toSorted()).toEqual(LAB_PARTIES.slice(1));
  });

  test("an event with two parties needs both", async () => {
    const relabelled = await sealedLab((draft) => {
      draft.event("auth-decision").organization = "Example Clinic";
    });
    const { event_hash: hash } = JSON.parse(textOf(relabelled.bundle)).events.find(
      ({ event_id: id }) => id === "auth-decision",
    );
    const { events } = JSON.parse(textOf(relabelled.bundle));
    const silent = await Promise.all(
      keys.map((key) =>
        agreeing(
          key,
          key === clinic
            ? relabelled.bundle
            : jsonFile("b", {
                ...JSON.parse(textOf(relabelled.bundle)),
                events: events.filter((one) => one.event_hash !== hash),
              }),
          relabelled.root,
        ),
      ),
    );
    expect(gistOf(await judged(relabelled, relabelled.all))).toBe("SUPPORTED");
    expect(gistOf(await judged(relabelled, silent))).toBe(NOT_CONFIRMED);
  });

  test("an event that names no party belongs to whoever confirms it, and is drawn in that lane", async () => {
    const nameless = await sealedLab((draft) => {
      Object.assign(draft.event("visit"), { organization: undefined, actor: "Example Lab" });
    });
    expect(gistOf(await judged(nameless, nameless.all))).toBe(NOT_CONFIRMED);
    const hashes = [
      JSON.parse(textOf(nameless.bundle)).events.find(({ event_id: id }) => id === "visit").event_hash,
    ];
    const evidence = [
      ...nameless.files,
      ...nameless.all,
      { ...(await nameless.by(clinic, { confirmed: hashes })), name: "more.json" },
    ];
    const [details] = (
      await new Workspace().evaluate(inputsOf(evidence, [...nameless.trust, trustFile()]))
    ).allDetails.values();
    expect(details.result.decision).toBe("SUPPORTED");
    expect(details.graph().nodes.find(({ key }) => key === "visit")).toMatchObject({
      lane: "Example Clinic",
      laneState: { tone: "good" },
    });
  });

  test("a dissent whose key is out of date leaves the case open, even if that party is waived", async () => {
    const members = {
      keys: [{ ...lab.entry, not_after: "2020-01-01T00:00:00Z" }],
      as_of: "2026-01-01T00:00:00Z",
      unconfirmed_parties: LAB_PARTIES,
    };
    expect(gistOf(await judged(sound, [await sound.by(lab, OMITS)], members))).toBe(NOT_CONFIRMED);
    expect(gistOf(await judged(sound, [await sound.by(lab)], members))).toBe("SUPPORTED");
  });

  test("a key counts at the time of a valid token over the signed file", async () => {
    const dissent = await sound.by(lab, OMITS);
    const { certificate, tokens } = stamped(dissent);
    const members = {
      keys: [{ ...lab.entry, not_after: "2099-01-01T00:00:00Z" }],
      as_of: "2100-01-01T00:00:00Z",
    };
    expect(gistOf(await judged(sound, [dissent, ...tokens], members))).toBe(NOT_CONFIRMED);
    expect(gistOf(await judged(sound, [dissent, ...tokens], members, [certificate]))).toBe(
      "REJECTED RECORD_OMITTED PARTY_NOT_CONFIRMED",
    );
  });

  test("a party that was left out altogether is noticed by its key, or by its answer", async () => {
    const haulier = partyKey("Haulier");
    const withKey = (more) => ({ keys: [...keys.map(({ entry }) => entry), { ...haulier.entry, ...more }] });
    expect(gistOf(await judged(sound, sound.all, withKey()))).toBe("SUPPORTED");
    expect(gistOf(await judged(sound, sound.all, withKey({ every_case: true })))).toBe(NOT_CONFIRMED);
    expect(
      gistOf(await judged(sound, [...sound.all, await sound.by(haulier)], withKey({ every_case: true }))),
    ).toBe("SUPPORTED");
    expect(
      (await judged(sound, [...sound.all, await sound.by(haulier, OMITS)], withKey())).summary,
    ).toContain("Haulier's records hold a delay notice that was not sealed");
  });

  test("keys that come with the evidence verify nothing", async () => {
    const result = await resultOf([...sound.files, trustFile(), await sound.by(lab, OMITS)], {
      files: sound.trust,
    });
    expect([result.decision, findingsOf(result, "CONFIRMATION_NOT_VERIFIED")[0].message]).toEqual([
      "SUPPORTED",
      expect.stringContaining("It disputes what was sealed"),
    ]);
  });

  test("do not vouch for an exchange that only the manifest covers, which could be another than the party saw", async () => {
    const bundle = bundleFile("paper/01-valid-claim");
    const { events } = JSON.parse(textOf(bundle));
    const manifest = JSON.parse(textOf(manifestFile("paper/01-valid-claim")));
    const hashes = events.flatMap(({ event_id: id, a2a_envelope_hash: hash }) => (hash ? [[id, hash]] : []));
    const confirmation = await agreeing(lab, bundle, manifest.case_merkle_root, {
      confirmed: events.map(({ event_hash: hash }) => hash),
    });
    const under = (envelope_hashes) =>
      resultOf([bundle, confirmation], {
        files: [jsonFile("m.json", { ...manifest, envelope_hashes }), trustFile({ keys: [lab.entry] })],
      });
    expect(gistOf(await under(undefined))).toBe("SUPPORTED");
    expect(gistOf(await under(Object.fromEntries(hashes)))).toBe(NOT_CONFIRMED);
  });

  test("each party that has not confirmed gets a letter, which names no other", async () => {
    const { letters } = await writeReport([...sound.files, sound.all[0]], {
      files: [...sound.trust, trustFile()],
    });
    expect(letters.map(({ to }) => to).toSorted()).toEqual(LAB_PARTIES.slice(1));
    for (const { to, text } of letters) {
      expect(text).toContain(sound.root);
      expect(LAB_PARTIES.filter((party) => text.includes(party))).toEqual([to]);
    }
  });
});

const vector = (name) => fixture(`custody/${name}`);
const vectorCase = filesAt("custody", "sound/delivery");
const vectorTrust = [vector("sound/manifest.json"), vector("profile.json")];

describe("a party's own records", () => {
  const withLog = (party, log) => verify(vectorCase, { files: vectorTrust, records: [{ party, log }] });

  test.each([
    [
      "hold nothing of the case",
      textFile("log.jsonl", '{"event_id":"e","case_id":"other","event_type":"t"}'),
      0,
    ],
    ["cannot be read", textFile("log.jsonl", "Dear reviewer, here is our log."), 1],
  ])("that %s leave its events unconfirmed, and disown none", async (_, log, errors) => {
    const report = await withLog("Example Lab", log);
    expect([gistOf(report.results[0]), report.errors.length]).toEqual([NOT_CONFIRMED, errors]);
  });

  test("under a misspelt name are an error", async () => {
    const { errors } = await withLog("Exmaple Lab", vector("without-notice.jsonl"));
    expect(errors[0].message).toMatch(/No record is in the name “Exmaple Lab”.*“Example Lab”/);
  });
});

describe("a saved review", () => {
  const other = dispute("lab/denied");
  const OTHER_ID = JSON.parse(textOf(other.manifest)).case_id;
  const OWN_ID = "LAB-2026-0001";
  const list = textFile(
    "roots.csv",
    `case_id,root\n${OWN_ID},${rootIn(vectorTrust[0])}\n${OTHER_ID},${rootIn(other.manifest)}\n`,
  );
  const log = textFile(
    "lab.jsonl",
    `${textOf(vector("with-notice.jsonl"))}{"event_id":"e","case_id":"${OTHER_ID}","event_type":"t"}\n`,
  );

  async function savedAndReplayed(isOneCase) {
    const { certificate, tokens } = stamped(list);
    const trust = [
      list,
      vector("profile.json"),
      other.profile,
      vector("parties.json"),
      certificate,
      ...tokens,
      ...filesAt("custody", "sound/others"),
    ];
    const evaluation = await new Workspace().evaluate(
      inputsOf([...vectorCase, ...other.files], trust, { records: [{ party: "Example Lab", log }] }),
    );
    const saved = evaluation.report.results.find(({ subject }) => subject === OWN_ID);
    const bytes = await savedReview(evaluation, NO_REVIEWER, { onlyCase: isOneCase ? saved.id : undefined });
    const inputs = await withReviewsAdopted(inputsOf([], [{ name: "review.zip", bytes }]));
    const again = await new Workspace().evaluate(inputs);
    expect([gistOf(saved), typeof saved.existed_at, again.report.errors]).toEqual([
      "REJECTED RECORD_OMITTED",
      "string",
      [],
    ]);
    return {
      bytes,
      saved,
      replay: replayOf(again, inputs),
      result: again.report.results.find(({ id }) => id === saved.id),
    };
  }

  test("keeps confirmations, records and time-stamps, however they came, and replays the same", async () => {
    const { saved, replay, result } = await savedAndReplayed(false);
    expect([replay.differs, result.custody, result.existed_at]).toEqual([
      false,
      saved.custody,
      saved.existed_at,
    ]);
  });

  test("of one case holds no other, says what it leaves out, and differs only in its dating", async () => {
    const { bytes, saved, replay, result } = await savedAndReplayed(true);
    for (const [name, content] of Object.entries(unzipSync(bytes)))
      expect(textOf({ bytes: content }), name).not.toContain(OTHER_ID);
    expect([gistOf(result), result.custody.parties, result.existed_at]).toEqual([
      gistOf(saved),
      saved.custody.parties,
      undefined,
    ]);
    expect(replay.lines.join(" ")).toMatch(/is now not dated\..*records say of others.*over a whole list/);
  });

  test("holds no reviewer's key, with which it could vouch for itself", async () => {
    const trust = [...vectorTrust, trustFile({ keys: [{ ...lab.entry, role: "reviewer" }] })];
    const bytes = await savedReview(await new Workspace().evaluate(inputsOf(vectorCase, trust)), NO_REVIEWER);
    expect(JSON.parse(textOf({ bytes: unzipSync(bytes)["review.json"] }))).toMatchObject({
      format: "caseverify-review/3",
      trust: { keys: [] },
    });
  });
});

test("a time-stamp over the first edition is not said to date the second", async () => {
  const given = (...names) => names.map((name) => fixture(`custody/${name}`));
  const { report, html } = await writeReport(given("edition-2/delivery/bundle.json", "sound/root.tsr"), {
    files: given("edition-2/manifest.json", "profile.json", "authority.pem"),
  });
  expect(report.time_stamps).toMatchObject([{ results: [], earlier_editions_of: [report.results[0].id] }]);
  expect(html).toContain("attests that an earlier edition of 1 open bundle existed by");
});
