// Confirmations: damage on the way accuses nobody and confirms nothing new, and a party may sign any bytes.
import assert from "node:assert/strict";
import { sign } from "node:crypto";
import { fixture, jsonFile, textOf } from "../../fixtures/cases.ts";
import { filesAt } from "../../fixtures/folders.ts";
import { agreeing, LAB_PARTIES, partyKey } from "../../fixtures/parties.ts";
import { endingOf, evaluated } from "./evaluate.ts";
import { mutated, pick, withStringSwapped } from "./mutate.ts";

const delivery = filesAt("custody", "sound/delivery");
const bundle = delivery.find(({ name }) => name.endsWith(".json"));
const manifest = fixture("custody/sound/manifest.json");
const keys = LAB_PARTIES.map(partyKey);
const trust = [
  manifest,
  fixture("custody/profile.json"),
  jsonFile("parties.json", { format: "caseverify-trust/2", keys: keys.map(({ entry }) => entry) }),
];
const root = JSON.parse(textOf(manifest)).case_merkle_root;
const sound = await Promise.all(keys.map((key) => agreeing(key, bundle, root)));

const payloadOf = (file) => Buffer.from(JSON.parse(textOf(file)).payload, "base64url");

function signedAnew(file, bytes, { signer }) {
  const [{ protected: header }] = JSON.parse(textOf(file)).signatures;
  const payload = Buffer.from(bytes).toString("base64url");
  const signature = sign(null, Buffer.from(`${header}.${payload}`), signer.secret).toString("base64url");
  return jsonFile(file.name, { payload, signatures: [{ protected: header, signature }] });
}

export const confirmations = {
  share: 10,
  batch: 100,
  make(random) {
    const [at, isSigned] = [random(keys.length), random(2) === 0];
    const original = sound[at];
    const changed = isSigned
      ? signedAnew(
          original,
          pick(random, [mutated, withStringSwapped])(payloadOf(original), random),
          keys[at],
        )
      : { ...original, bytes: mutated(original.bytes, random) };
    return {
      original,
      changed,
      isSigned,
      evidence: [...delivery, ...sound.with(at, changed)],
      withViews: random(8) === 0,
    };
  },
  async check({ original, changed, isSigned, evidence, withViews }) {
    const { report } = await evaluated({ evidence, trust, withViews });
    const { decision } = report.results[0];
    if (!isSigned) assert.notEqual(decision, "REJECTED");
    if (decision === "SUPPORTED") {
      const [now, before] = [changed, original].map((file) => JSON.parse(payloadOf(file)));
      for (const name of ["party", "case_id", "case_merkle_root"]) assert.equal(now[name], before[name]);
      for (const hash of before.confirmed) assert(now.confirmed.includes(hash), hash);
    }
    return endingOf(report);
  },
};
