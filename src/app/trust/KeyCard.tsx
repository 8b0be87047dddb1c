import { X } from "lucide-react";
import type { ReactNode } from "react";
import { KEY_ROLES, type KeyEntry } from "../../core/anchors/keys.ts";
import { fingerprintOf, spokenFingerprint } from "../../crypto/jwk.ts";
import { Checkbox, IconButton, SelectField, TextField } from "../ui/index.ts";

const FIELDS = { name: "Name", for: "Speaks for", not_before: "Not before", not_after: "Not after" } as const;

interface Props {
  entry: KeyEntry;
  onChange: (entry: KeyEntry | undefined) => void;
}

export function KeyCard({ entry, onChange }: Props): ReactNode {
  return (
    <div className="card stack tight" data-testid="key">
      <div className="row spread">
        <code className="fingerprint">{spokenFingerprint(fingerprintOf(entry.jwk))}</code>
        <IconButton icon={X} label="Remove this key" onClick={() => onChange(undefined)} />
      </div>
      <div className="row">
        <SelectField
          label="Role"
          value={entry.role}
          options={KEY_ROLES.map((role) => [role, role])}
          onChange={(role) => onChange({ ...entry, role })}
        />
        {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((name) => (
          <TextField
            key={name}
            label={FIELDS[name]}
            value={entry[name] ?? ""}
            onChange={(value) => onChange({ ...entry, [name]: value || undefined })}
          />
        ))}
      </div>
      {entry.role === "party" && (
        <Checkbox
          checked={entry.every_case ?? false}
          onChange={(checked) => onChange({ ...entry, every_case: checked || undefined })}
        >
          This party takes part in every case, so each needs its answer
        </Checkbox>
      )}
    </div>
  );
}
