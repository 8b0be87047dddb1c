import { type ReactNode, useState } from "react";
import { shallow } from "zustand/shallow";
import { closeAndApply } from "../store/dialog.ts";
import { enterTrust } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { FormDialog, TextArea, TextField } from "../ui/index.ts";
import { type AuditForm, formOf, settingsOf } from "./audit-form.ts";

const LISTS: [keyof AuditForm, string, string][] = [
  [
    "agents",
    "Approved agents: an address, a card's URL or its name, and any skills",
    "https://lab.example/a2a = run-tests",
  ],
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
  const apply = (): void => {
    const audit = { ...known, ...settingsOf(form) };
    closeAndApply(() => enterTrust({ audit }));
  };
  return (
    <FormDialog
      title="Your inputs to the protocol audit"
      wide
      holdsWork={!shallow(form, formOf(known))}
      submitLabel="Audit again"
      onSubmit={apply}
    >
      <p className="muted">
        One entry a line. Agents and hosts may also stand between commas. These are your own knowledge, and go
        into the report. Keys for Agent Cards are added under Trust, as a JWKS.
      </p>
      <div className="form-grid">
        {LISTS.map(([name, label, placeholder]) => (
          <TextArea
            key={name}
            label={label}
            rows={3}
            placeholder={placeholder}
            value={form[name]}
            onChange={(text) => setForm({ ...form, [name]: text })}
          />
        ))}
        {THRESHOLDS.map(([name, label]) => (
          <TextField
            key={name}
            label={label}
            type="number"
            min={0}
            required
            value={form[name]}
            onChange={(value) => setForm({ ...form, [name]: value })}
          />
        ))}
      </div>
    </FormDialog>
  );
}
