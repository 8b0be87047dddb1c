import type { ReactNode } from "react";
import { profileLabel } from "../../report/profile-name.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import { SelectField } from "../ui/index.ts";

interface Props {
  label: string;
  profiles: readonly ProfileSummary[];
  value: ProfileSummary;
  onChange: (profile: ProfileSummary) => void;
}

export function ProfileSelect({ label, profiles, value, onChange }: Props): ReactNode {
  return (
    <SelectField
      label={label}
      value={value.digest}
      options={profiles.map((profile) => [profile.digest, profileLabel(profile)])}
      onChange={(chosen) => onChange(profiles.find(({ digest }) => digest === chosen) ?? value)}
    />
  );
}
