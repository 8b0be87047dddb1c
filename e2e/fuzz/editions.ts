// A sealer changes a second edition and seals it again. It passes as an edition of the first only if it holds that unchanged.

import assert from "node:assert/strict";
import { fixture, jsonFile, textOf } from "../../fixtures/cases.ts";
import { InputError } from "../../src/base/input-error.ts";
import { finish } from "../../src/base/job.ts";
import { readBundle } from "../../src/core/format/bundle.ts";
import { readProfile } from "../../src/core/rules/profile/read.ts";
import { writeCommitments } from "../../src/evidence/case/index.ts";
import { parseJson } from "../../src/json/read.ts";
import { writeJson } from "../../src/json/write.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick, withStringSwapped } from "./mutate.ts";

const profile = fixture("custody/profile.json");
const { names } = readProfile(parseJson(textOf(profile)), profile.name);
const firstManifest = fixture("custody/sound/manifest.json");
const { case_id, case_merkle_root: firstRoot } = JSON.parse(textOf(firstManifest));
const hashesIn = (events) => events.map(({ event_hash }) => event_hash).sort();
const firstHashes = hashesIn(JSON.parse(textOf(fixture("custody/sound/delivery/bundle.json"))).events);
const second = parseJson(fixture("custody/edition-2/delivery/bundle.json").bytes);
const events = second
  .get("events")
  .items()
  .map((event) => writeJson(event));
const exchanges = writeJson(second.get("a2a_exchanges"));

/** Undefined if what the change left cannot be sealed. */
function sealedAgain(bytes) {
  try {
    const draft = finish(readBundle(bytes, "bundle.json"));
    return finish(
      writeCommitments(draft, { names, writes: (record, name) => record?.get(name) !== undefined }),
    );
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export const editions = {
  share: 10,
  batch: 100,
  make(random) {
    // The added event is the last, and is changed as often as all the others together.
    const at = random(2) ? events.length - 1 : random(events.length);
    const changed = pick(random, [mutated, withStringSwapped])(events[at], random);
    const listed = events
      .with(at, changed)
      .flatMap((event) => [",", event])
      .slice(1);
    const parts = ['{"events":[', ...listed, '],"a2a_exchanges":', exchanges, "}"];
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return { bytes: new Uint8Array(bytes), trustsFirst: random(2) === 0, withViews: random(8) === 0 };
  },
  async check({ bytes, trustsFirst, withViews }) {
    const sealed = sealedAgain(bytes);
    if (!sealed) return "cannot be sealed";
    const manifest = jsonFile("second.json", { case_id, case_merkle_root: sealed.root });
    const { report } = await evaluated({
      evidence: [{ name: "bundle.json", bytes: sealed.bundle }],
      trust: [profile, manifest, ...(trustsFirst ? [firstManifest] : [])],
      withViews,
    });
    const [result] = report.results;
    if (endingOf(report) === "passed" && (trustsFirst || result.editions)) {
      const held = JSON.parse(textOf({ bytes: sealed.bundle })).events.filter(
        ({ extends_root }) => !extends_root,
      );
      assert.deepEqual([result.editions[0].root, hashesIn(held)], [firstRoot, firstHashes]);
    }
    return endingOf(report);
  },
};
