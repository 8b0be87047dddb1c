import type { ComponentProps, ReactNode } from "react";
import { visible } from "../../base/text.ts";

type Typed<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "onChange"> & {
  value: string;
  onChange: (value: string) => void;
};

interface Labelled {
  label: ReactNode;
}

/** A browser may send typed text away to check its spelling, or store it to offer it again. */
const PRIVATE = { spellCheck: false, autoComplete: "off" };

export function Input({ onChange, ...input }: Typed<"input">): ReactNode {
  return <input {...input} {...PRIVATE} onChange={({ target }) => onChange(target.value)} />;
}

export function TextField({ label, ...input }: Typed<"input"> & Labelled): ReactNode {
  return (
    <label className="field">
      {label}
      <Input {...input} />
    </label>
  );
}

export function TextArea({ label, onChange, ...area }: Typed<"textarea"> & Labelled): ReactNode {
  return (
    <label className="field">
      {label}
      <textarea {...area} {...PRIVATE} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<"select">, "onChange"> {
  value: Value;
  options: readonly (readonly [value: Value, words: string])[];
  onChange: (value: Value) => void;
}

export function Select<V extends string>({ options, onChange, ...select }: SelectProps<V>): ReactNode {
  return (
    <select {...select} onChange={({ target }) => onChange(target.value as V)}>
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {visible(words)}
        </option>
      ))}
    </select>
  );
}

export function SelectField<V extends string>({ label, ...select }: SelectProps<V> & Labelled): ReactNode {
  return (
    <label className="field">
      {label}
      <Select {...select} />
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

/** The list after a checkbox for `item` was ticked or cleared. */
export function toggled<T>(list: readonly T[], item: T, checked: boolean): T[] {
  return [...list.filter((other) => other !== item), ...(checked ? [item] : [])];
}
