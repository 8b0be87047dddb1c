import type { ReactNode } from "react";
import { profileLabel } from "../../report/profile-name.ts";
import type { ProfileSummary } from "../engine/profile-summary.ts";
import { SelectField } from "../ui/index.ts";

interface Props {
  label: string;
  profiles: readonly ProfileSummary[];
  value: ProfileSummary | undefined;
  onChange: (profile: ProfileSummary) => void;
}

export function ProfileSelect({ label, profiles, value, onChange }: Props): ReactNode {
  return (
    <SelectField
      label={label}
      value={value?.digest ?? ""}
      options={[
        ...(value ? [] : [["", "Choose a profile"] as const]),
        ...profiles.map((profile) => [profile.digest, profileLabel(profile)] as const),
      ]}
      onChange={(chosen) => onChange(profiles.find(({ digest }) => digest === chosen) as ProfileSummary)}
    />
  );
}
