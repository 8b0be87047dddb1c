import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { draft, edited, jsonFile, textFile, textOf } from "../../../fixtures/cases.ts";
import { detailsOf, findingsOf, resultOf, sealed } from "../../../fixtures/judge.ts";
import { PINNED_SIGNER, sddFiles, WRITER_KEY } from "../../../fixtures/receipts.ts";
import { jcs } from "../../json/jcs.ts";

const PROFILE = "healthcare-claim-receipt";
const TASK = "3f6c1a52-8d0e-4b7a-9c41-5e2f7a90b6d3";
const FOLDER = sddFiles("normal");
const RECEIPT = textFile("0002.json", textOf(FOLDER[2]));

/** The valid case, with `taskId` as the task of its claim, which is the event that needs a receipt. */
function draftFor(taskId, edit = (_bundle, _event) => {}) {
  const original = JSON.parse(textOf(edited("more/valid-bound", () => {}))).events[3].a2a_task_id;
  const file = draft("more/valid-bound", (bundle) => edit(bundle, bundle.events[3]));
  return textFile(file.name, textOf(file).replaceAll(original, taskId));
}

async function judged(parts, keys) {
  const { bundle, manifest } = await sealed(parts, { profile: PROFILE });
  return await resultOf(bundle, { files: [manifest, ...keys] });
}

/** A draft that holds the entry already, as another tool would write it. */
function holding(entry, taskId, edit = (_event) => {}) {
  return draftFor(taskId, (bundle, event) => {
    bundle.receipts = [entry];
    event.receipt_sha256 = createHash("sha256").update(jcs(entry)).digest("hex");
    edit(event);
  });
}

describe("a message receipt inside a case", () => {
  const content = JSON.parse(textOf(RECEIPT));

  test.each([
    ["a receipt file", [RECEIPT]],
    ["a whole folder", FOLDER],
  ])("is attached from %s, and supports the case", async (_, receipts) => {
    const result = await judged([draftFor(TASK), ...receipts], [PINNED_SIGNER]);
    expect(result.decision).toBe("SUPPORTED");
    expect(result.notices).not.toContain("RECEIPT_NOT_VERIFIED");
  });

  test("is shown on its event's node", async () => {
    const { bundle, manifest } = await sealed([draftFor(TASK), ...FOLDER], { profile: PROFILE });
    const details = await detailsOf(bundle, [manifest, PINNED_SIGNER]);
    expect(details.graph().nodes[3].tags).toEqual(["✓ receipt verified"]);
    expect(details.inspect("evt-insurance_claim").sections.at(-1).note).toContain(
      "records its task as “completed”",
    );
  });

  test.each([[[]], [[WRITER_KEY]]])("qualifies the decision when its signer is not pinned", async (keys) => {
    const result = await judged([draftFor(TASK), RECEIPT], keys);
    expect(result).toMatchObject({
      decision: "SUPPORTED",
      notices: expect.arrayContaining(["RECEIPT_NOT_VERIFIED"]),
    });
  });

  test.each([
    ["is for another task", content, "another-task", "is for the task"],
    ["was edited", { ...content, reason_code: "approved" }, TASK, "does not verify"],
    [
      "was moved to the event's task",
      { ...content, task_uuid: "another-task" },
      "another-task",
      "does not verify",
    ],
    ["is no receipt", { ok: true }, TASK, "lacks"],
    ["is empty", null, TASK, "has no content"],
  ])("rejects the case when it %s", async (_, held, taskId, words) => {
    const parts = holding({ kind: "message_receipt", content: held }, taskId);
    expect((await sealed(parts, { profile: PROFILE })).reasonCodes).toEqual(["INVALID_RECEIPT"]);
    expect(findingsOf(await judged(parts, [PINNED_SIGNER]))).toMatchObject([
      {
        code: "INVALID_RECEIPT",
        nodes: ["evt-insurance_claim"],
        path: "/receipts/0",
        message: expect.stringContaining(words),
      },
    ]);
  });

  test("qualifies the decision when it says that its task failed", async () => {
    const result = await judged([draftFor("hazmat-check-5"), ...sddFiles("failed")], [PINNED_SIGNER]);
    expect(findingsOf(result, "TASK_NOT_COMPLETED")).toMatchObject([
      { message: expect.stringContaining("“failed”") },
    ]);
  });

  test("is not verified for an event that names no task", async () => {
    const parts = holding({ kind: "message_receipt", content }, TASK, (event) => delete event.a2a_task_id);
    expect((await judged(parts, [PINNED_SIGNER])).notices).toContain("RECEIPT_NOT_VERIFIED");
  });

  test("sealing refuses a receipt that has no event, a second one, and a malformed one", async () => {
    await expect(sealed([draftFor("another-task"), RECEIPT])).rejects.toThrow(
      "No event has this receipt's task",
    );
    await expect(sealed([draftFor(TASK), RECEIPT, textFile("0001.json", textOf(FOLDER[1]))])).rejects.toThrow(
      "commits to one receipt",
    );
    await expect(sealed([draftFor(TASK), jsonFile("r.json", { ...content, v: 2 })])).rejects.toThrow(
      "not of version 1",
    );
  });
});
