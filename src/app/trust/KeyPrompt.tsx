// Buttons that add the missing keys, for the kinds of evidence that are anchored by keys.

import type { ReactNode } from "react";
import type { Result } from "../../report/report.ts";
import type { TrustedKey } from "../../trust/keys.ts";
import type { Overview } from "../../views/overview.ts";
import { browse } from "../shell/FileInputs.tsx";
import { showDialog } from "../store/dialog.ts";
import { giveAs } from "../store/inputs.ts";
import { rowWithId, summaryIn, useStore } from "../store/store.ts";
import { FileButton } from "../ui/FileButton.tsx";

/** For each kind: the words on the button, and the role of the key that is needed. */
export const ANCHORING_KEYS: Partial<Record<Result["kind"], [string, TrustedKey["role"]]>> = {
  receipts: ["signer's public key", "receipt-signer"],
  "capability-card": ["trust file with the issuer's key", "capability-issuer"],
  "task-evidence": ["trust settings", "task-producer"],
};

export function KeyPrompt({ result: { id, kind, anchored, checks } }: Pick<Overview, "result">): ReactNode {
  const summary = useStore(summaryIn);
  const [words, role] = ANCHORING_KEYS[kind] ?? [];
  const lacksKey = !summary?.trust.some((record) => record.kind === `${role}-key`);
  // Each installation has an HMAC key of its own, so the one that is given here is for this folder alone.
  const folder = { id: summary && rowWithId(summary, id)?.itemId };
  const tags = checks.find((check) => check.id === "spine-tags")?.status;
  const lacksSecret = tags === "NOT_CHECKED" || tags === "FAIL";
  if (kind === "receipts" && !lacksKey && !lacksSecret) return null;
  return (
    <div className="row wrap key-prompt no-print">
      <span className={anchored ? "muted" : undefined}>From your own records, never from the sender:</span>
      {lacksKey && (
        <button type="button" onClick={() => browse("trust-input")}>
          Add the {words}
        </button>
      )}
      {lacksSecret && (
        <FileButton
          testId="hmac-key-input"
          single
          onFiles={([file]) => giveAs({ kind: "hmac-key", folder }, file)}
        >
          {tags === "FAIL" ? "Use another HMAC key for this folder" : "Add the HMAC key of this folder"}
        </FileButton>
      )}
      {kind !== "receipts" && (
        <button
          type="button"
          onClick={() => showDialog({ name: "expectations", withPolicy: kind === "capability-card" })}
        >
          Say what you expect
        </button>
      )}
    </div>
  );
}

/** For a receipt that the inspector shows. */
export function BodyButton({ taskId, elementKey }: { taskId: string; elementKey: string }): ReactNode {
  const seq = /^receipt:(\d+)$/.exec(elementKey)?.[1];
  return (
    seq && (
      <FileButton
        testId="body-input"
        single
        onFiles={([file]) => giveAs({ kind: "body", seq, taskId }, file)}
      >
        Compare with your copy of the message
      </FileButton>
    )
  );
}
