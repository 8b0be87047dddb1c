// The trust inputs of the kinds of evidence that keys anchor, offered where their lack shows.
import type { ReactNode } from "react";
import type { Result } from "../../result/report.ts";
import { browse } from "../shell/FileInputs.tsx";
import { giveAs } from "../store/desk.ts";
import { showDialog } from "../store/dialog.ts";
import { FileButton } from "../ui/FileButton.tsx";

export const ANCHORING_KEYS: Partial<Record<Result["kind"], string>> = {
  receipts: "signer's public key",
  "capability-card": "trust file with the issuer's key",
  "task-evidence": "trust settings",
};

export function KeyPrompt({ kind, anchored }: Pick<Result, "kind" | "anchored">): ReactNode {
  return (
    <div className="row wrap key-prompt no-print">
      <span className={anchored ? "muted" : undefined}>From your own records, never from the sender:</span>
      <button type="button" onClick={() => browse("trust-input")}>
        Add the {ANCHORING_KEYS[kind]}
      </button>
      {kind === "receipts" ? (
        <FileButton testId="hmac-key-input" single onFiles={([file]) => giveAs({ kind: "hmac-key" }, file)}>
          Add the HMAC key
        </FileButton>
      ) : (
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
