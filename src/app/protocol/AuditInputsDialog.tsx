import { type FormEvent, type ReactNode, useState } from "react";
import { shallow } from "zustand/shallow";
import { messageOf } from "../../base/input-error.ts";
import { closeAndApply, closeDialog } from "../store/dialog.ts";
import { enterTrust } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { Modal } from "../ui/Modal.tsx";
import { Problem } from "../ui/Problem.tsx";
import { type AuditForm, formOf, settingsOf } from "./audit-form.ts";

const LISTS: [keyof AuditForm, string, string][] = [
  ["agents", "Approved agents: a URL or a card name, and any skills", "https://lab.example/a2a = run-tests"],
  ["hosts", "Allowed webhook hosts", "*.clinic.example"],
  ["groups", "Callers that are one party", "Clinic = clinic-a, credential 1a2b3c4d5e6f"],
  ["revocations", "Revoked callers", "clinic-a = 2026-04-17T09:30:00Z"],
];

const THRESHOLDS: [keyof AuditForm, string][] = [
  ["expiry_grace_seconds", "Seconds of grace after a token expires"],
  ["long_stream_seconds", "Seconds that make a stream long"],
  ["auth_chain_depth", "Tasks allowed in an auth chain"],
  ["interruption_hours", "Hours that a task may wait"],
];

export function AuditInputsDialog(): ReactNode {
  const [known] = useState(() => summaryIn(useStore.getState())?.audit ?? {});
  const [form, setForm] = useState(() => formOf(known));
  const [problem, setProblem] = useState<string>();
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    try {
      const audit = { ...known, ...settingsOf(form) };
      closeAndApply(() => enterTrust({ audit }));
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <Modal
      title="Your inputs to the protocol audit"
      onClose={closeDialog}
      wide
      holdsWork={!shallow(form, formOf(known))}
    >
      <form className="stack" onSubmit={apply}>
        <p className="muted">
          One entry a line. These are your own knowledge, and go into the report. Keys for Agent Cards are
          added under Trust, as a JWKS.
        </p>
        <div className="form-grid">
          {LISTS.map(([name, label, placeholder]) => (
            <label key={name} className="field">
              {label}
              <textarea
                rows={3}
                spellCheck={false}
                placeholder={placeholder}
                value={form[name]}
                onChange={({ target }) => setForm({ ...form, [name]: target.value })}
              />
            </label>
          ))}
          {THRESHOLDS.map(([name, label]) => (
            <label key={name} className="field">
              {label}
              <input
                type="number"
                min={0}
                required
                value={form[name]}
                onChange={({ target }) => setForm({ ...form, [name]: target.value })}
              />
            </label>
          ))}
        </div>
        <Problem message={problem} />
        <div className="row end">
          <button type="submit" className="primary">
            Audit again
          </button>
        </div>
      </form>
    </Modal>
  );
}
