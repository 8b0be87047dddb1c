import type { ReactNode } from "react";

interface Props {
  label: string;
  type?: string;
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextField({ label, onChange, ...input }: Props): ReactNode {
  return (
    <label className="field">
      {label}
      <input
        {...input}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
