import type { ComponentProps, ReactNode } from "react";

type Props<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "onChange"> & {
  label: ReactNode;
  value: string;
  onChange: (value: string) => void;
};

/** A browser may send typed text away to check its spelling, or store it to offer it again. */
const PRIVATE = { spellCheck: false, autoComplete: "off" };

export function TextField({ label, onChange, ...input }: Props<"input">): ReactNode {
  return (
    <label className="field">
      {label}
      <input {...input} {...PRIVATE} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

export function TextArea({ label, onChange, ...area }: Props<"textarea">): ReactNode {
  return (
    <label className="field">
      {label}
      <textarea {...area} {...PRIVATE} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  className?: string;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, className = "", children }: CheckboxProps): ReactNode {
  return (
    <label className={`row ${className}`}>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
