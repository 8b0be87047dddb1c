import { describe, expect, test } from "vitest";
import { errorsOf, resultOf } from "../../../fixtures/judge.ts";
import {
  cardTrustFile,
  PINNED_SIGNER,
  receiptFixture,
  receiptVectors,
  sddFiles,
} from "../../../fixtures/receipts.ts";

/** A result in the vectors' own terms. */
function careful({ reason_codes, notices }) {
  const failures = reason_codes.filter((code) => code !== "no_receipts");
  const verdict =
    failures.length > 0
      ? "fail"
      : reason_codes.length > 0
        ? "not_found"
        : notices.length > 0
          ? "warn"
          : "pass";
  return { verdict, findings: [...failures, ...notices].sort() };
}

const holds = ({ verdict }) => verdict === "pass" || verdict === "warn";

test("the vectors are all there", () => {
  expect([receiptVectors.threads.length, receiptVectors.cards.length]).toEqual([49, 22]);
});

describe.each(receiptVectors.threads)("thread $name", (vector) => {
  const folder = sddFiles(vector.dir.slice("cases/".length));

  test("with the key, the pinned signer and the bodies", async () => {
    const result = await resultOf(folder, {
      thread: vector.task_uuid,
      files: [PINNED_SIGNER],
      hmacKeys: [{ key: receiptFixture(vector.hmac_key) }],
      bodies: Object.fromEntries(
        Object.entries(vector.bodies).map(([seq, path]) => [seq, receiptFixture(path)]),
      ),
    });
    expect(careful(result)).toEqual(vector.careful);
    expect(result).toMatchObject({
      decision: holds(vector.careful) ? "VERIFIED" : "REJECTED",
      anchored: true,
    });
  });

  test("from the folder alone", async () => {
    const result = await resultOf(folder, { thread: vector.task_uuid });
    expect(careful(result)).toEqual(vector.careful_folder_only);
    expect(result).toMatchObject({
      decision: holds(vector.careful_folder_only) ? "UNANCHORED" : "REJECTED",
      anchored: false,
    });
  });
});

test.each(receiptVectors.cards)(
  "card $name",
  async ({ file, expected_issuer, now, careful: { result, notes } }) => {
    const trust = {
      files: [cardTrustFile()],
      expectedCardIssuer: expected_issuer,
      asOf: new Date(now * 1000).toISOString(),
    };
    if (result === "malformed") {
      expect(await errorsOf(receiptFixture(file), trust)).toEqual([
        expect.stringContaining("/card/kid is missing"),
      ]);
      return;
    }
    expect(await resultOf(receiptFixture(file), trust)).toMatchObject({
      decision: result === "accepted" ? "ACCEPTED" : "REJECTED",
      reason_codes: result === "accepted" ? [] : [result],
      notices: notes,
    });
  },
);
