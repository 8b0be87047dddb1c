// Time-stamps: any bytes get a status, and no damage leaves a valid token that says something else.
import assert from "node:assert/strict";
import { fixture } from "../../fixtures/cases.ts";
import { examineTimeStamp } from "../../src/core/anchors/time-stamps.ts";
import { readCertificates } from "../../src/crypto/certificate.ts";
import { CertificateStore } from "../../src/crypto/certificate-store.ts";
import { TIME_STAMP_FAULTS } from "../../src/report/time-stamp-wording.ts";
import { mutated, pick } from "./mutate.ts";

const store = new CertificateStore(readCertificates(fixture("custody/authority.pem").bytes));
const seeds = [];
for (const name of ["root", "roots", "stranger"]) {
  const { bytes } = fixture(`custody/sound/${name}.tsr`);
  const original = await examineTimeStamp(bytes, store);
  assert.equal(original.status, name === "stranger" ? "untrusted" : "valid");
  // The token alone starts after the response's header and status.
  seeds.push({ bytes, original }, { bytes: bytes.subarray(9), original });
}

export const timeStamps = {
  share: 20,
  batch: 500,
  make(random) {
    const { bytes, original } = pick(random, seeds);
    // Most edits change a length, and then nothing is read. One changed byte reaches the checks behind the reader.
    const damaged = random(2) ? mutated(bytes, random, false) : bytes.with(random(bytes.length), random(256));
    return { damaged, original };
  },
  async check({ damaged, original }) {
    const stamp = await examineTimeStamp(damaged, store);
    if (stamp.status === "valid") assert.deepEqual(stamp, original);
    else assert(TIME_STAMP_FAULTS[stamp.fault]);
    return stamp.fault ?? "valid, and says the same";
  },
};
