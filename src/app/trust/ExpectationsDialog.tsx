import { type ReactNode, useState } from "react";
import { shallow } from "zustand/shallow";
import { requireTime } from "../../core/anchors/fields.ts";
import { type CardPolicy, REDACTION_TIERS, SANDBOX_PROFILES } from "../../trust/audit-settings.ts";
import { SETTINGS, type Settings } from "../../trust/settings.ts";
import { closeAndApply } from "../store/dialog.ts";
import { enterTrust } from "../store/inputs.ts";
import { type State, summaryIn, useStore } from "../store/store.ts";
import { FormDialog, SelectField, TextField } from "../ui/index.ts";

type Asked = Extract<keyof Settings, "expectedCardIssuer" | "expectedAuthority" | "asOf">;
type Form = Record<Asked | keyof CardPolicy, string>;

function formOf(state: State): Form {
  const summary = summaryIn(state);
  const inUse = (name: Asked): string =>
    summary?.trust.find(({ kind }) => kind === SETTINGS[name].recordedAs)?.value ?? "";
  const policy = summary?.audit.card_policy;
  return {
    expectedCardIssuer: inUse("expectedCardIssuer"),
    expectedAuthority: inUse("expectedAuthority"),
    asOf: inUse("asOf"),
    max_cost_cap_usd: String(policy?.max_cost_cap_usd ?? ""),
    min_redaction_tier: policy?.min_redaction_tier ?? "",
    min_sandbox_profile: policy?.min_sandbox_profile ?? "",
  };
}

function levelOptions(levels: readonly string[]): [string, string][] {
  return ["", ...levels].map((level) => [level, level || "Not required"]);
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
  const field = (name: keyof Form): { value: string; onChange: (value: string) => void } => ({
    value: form[name],
    onChange: (value) => setForm({ ...form, [name]: value }),
  });
  const apply = (): void => {
    const change = {
      as_of: form.asOf.trim() === "" ? undefined : requireTime(form.asOf.trim()),
      ...(withPolicy && {
        audit: { ...summaryIn(useStore.getState())?.audit, card_policy: policyOf(form) },
      }),
    };
    const settings = {
      expectedCardIssuer: form.expectedCardIssuer.trim() || undefined,
      expectedAuthority: form.expectedAuthority.trim() || undefined,
    };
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
      <TextField label="Issuer of capability cards" {...field("expectedCardIssuer")} />
      <TextField label="Authority of Task Evidence" {...field("expectedAuthority")} />
      <TextField
        label="Reference time, normally the message's"
        placeholder="2026-04-17T09:30:00Z"
        {...field("asOf")}
      />
      {withPolicy && (
        <>
          <TextField
            label="Highest cost cap, in USD"
            type="number"
            min={0}
            step="any"
            {...field("max_cost_cap_usd")}
          />
          <SelectField
            label="Least redaction tier"
            options={levelOptions(REDACTION_TIERS)}
            {...field("min_redaction_tier")}
          />
          <SelectField
            label="Least sandbox profile"
            options={levelOptions(SANDBOX_PROFILES)}
            {...field("min_sandbox_profile")}
          />
        </>
      )}
    </FormDialog>
  );
}
