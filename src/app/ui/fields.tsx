import type { ComponentProps, ReactNode } from "react";
import { visible } from "../../base/text.ts";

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

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, words: string])[];
  onChange: (value: Value) => void;
}

export function SelectField<V extends string>({
  label,
  value,
  options,
  onChange,
}: SelectProps<V>): ReactNode {
  return (
    <label className="field">
      {label}
      <select value={value} onChange={({ target }) => onChange(target.value as V)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {visible(words)}
          </option>
        ))}
      </select>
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
