import { type ReactNode, useState } from "react";
import { shallow } from "zustand/shallow";
import { requireTime } from "../../core/anchors/fields.ts";
import { type CardPolicy, REDACTION_TIERS, SANDBOX_PROFILES } from "../../trust/audit-settings.ts";
import { SETTINGS, type Settings } from "../../trust/settings.ts";
import { closeAndApply } from "../store/dialog.ts";
import { enterTrust } from "../store/inputs.ts";
import { type State, summaryIn, useStore } from "../store/store.ts";
import { FormDialog, SelectField, TextField } from "../ui/index.ts";

/** The settings that this form asks for, each with its label. */
const FIELDS = [
  ["expectedCardIssuer", "Issuer of capability cards"],
  ["expectedAuthority", "Authority of Task Evidence"],
] as const satisfies [keyof Settings, string][];

type Form = Record<(typeof FIELDS)[number][0] | "asOf" | keyof CardPolicy, string>;

const LEVELS = [
  ["min_redaction_tier", "Least redaction tier", REDACTION_TIERS],
  ["min_sandbox_profile", "Least sandbox profile", SANDBOX_PROFILES],
] as const;

function formOf(state: State): Form {
  const summary = summaryIn(state);
  const inUse = (name: keyof Settings): string =>
    summary?.trust.find(({ kind }) => kind === SETTINGS[name].recordedAs)?.value ?? "";
  const {
    max_cost_cap_usd = "",
    min_redaction_tier = "",
    min_sandbox_profile = "",
  } = summary?.audit.card_policy ?? {};
  return {
    ...(Object.fromEntries(FIELDS.map(([name]) => [name, inUse(name)])) as Form),
    asOf: inUse("asOf"),
    max_cost_cap_usd: String(max_cost_cap_usd),
    min_redaction_tier,
    min_sandbox_profile,
  };
}

function policyOf({ max_cost_cap_usd: ceiling, min_redaction_tier, min_sandbox_profile }: Form): CardPolicy {
  return {
    max_cost_cap_usd: ceiling === "" ? undefined : Number(ceiling),
    min_redaction_tier: REDACTION_TIERS.find((level) => level === min_redaction_tier),
    min_sandbox_profile: SANDBOX_PROFILES.find((level) => level === min_sandbox_profile),
  };
}

export function ExpectationsDialog({ withPolicy }: { withPolicy: boolean }): ReactNode {
  const [initial] = useState(() => formOf(useStore.getState()));
  const [form, setForm] = useState(initial);
  const apply = (): void => {
    const change = {
      as_of: form.asOf.trim() === "" ? undefined : requireTime(form.asOf.trim()),
      ...(withPolicy && {
        audit: { ...summaryIn(useStore.getState())?.audit, card_policy: policyOf(form) },
      }),
    };
    const settings = Object.fromEntries(FIELDS.map(([name]) => [name, form[name].trim() || undefined]));
    closeAndApply(() => enterTrust(change, settings));
  };
  return (
    <FormDialog
      title="What you expect"
      holdsWork={!shallow(form, initial)}
      submitLabel="Verify again"
      onSubmit={apply}
    >
      <p className="muted">
        These apply to all open evidence, and go into the report. What you leave empty is not checked.
      </p>
      {FIELDS.map(([name, label]) => (
        <TextField
          key={name}
          label={label}
          value={form[name]}
          onChange={(value) => setForm({ ...form, [name]: value })}
        />
      ))}
      <TextField
        label="Reference time, normally the message's"
        placeholder="2026-04-17T09:30:00Z"
        value={form.asOf}
        onChange={(asOf) => setForm({ ...form, asOf })}
      />
      {withPolicy && <PolicyFields form={form} onChange={setForm} />}
    </FormDialog>
  );
}

function PolicyFields({ form, onChange }: { form: Form; onChange: (form: Form) => void }): ReactNode {
  return (
    <>
      <TextField
        label="Highest cost cap, in USD"
        type="number"
        min={0}
        step="any"
        value={form.max_cost_cap_usd}
        onChange={(value) => onChange({ ...form, max_cost_cap_usd: value })}
      />
      {LEVELS.map(([name, label, levels]) => (
        <SelectField
          key={name}
          label={label}
          value={form[name]}
          options={[["", "Not required"], ...levels.map((level) => [level, level] as const)]}
          onChange={(level) => onChange({ ...form, [name]: level })}
        />
      ))}
    </>
  );
}
