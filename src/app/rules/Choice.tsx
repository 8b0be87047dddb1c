// The controls that stand in a rule's sentence. The sentence is their visible label.

import { Plus, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { groupBy } from "../../base/collections.ts";
import { visible } from "../../base/text.ts";
import { Button, IconButton, Input, keyed } from "../ui/index.ts";

export interface Option {
  value: string;
  words: string;
  group?: string;
}

interface ChoiceProps {
  label: string;
  /** "" when nothing is chosen yet. */
  value: string;
  /** The words for a value that is not among the options, as after a column's type was changed. */
  words?: string;
  options: readonly Option[];
  onChange: (value: string) => void;
}

export function Choice({ label, value, words, options, onChange }: ChoiceProps): ReactNode {
  const listed = (some: readonly Option[]): ReactNode =>
    some.map((option) => (
      <option key={option.value} value={option.value}>
        {visible(option.words)}
      </option>
    ));
  const isListed = options.some((option) => option.value === value);
  return (
    <select
      className={isListed ? "choice" : "choice unmade"}
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {!isListed && (
        <option value={value} disabled>
          {value ? visible(words ?? value) : options.length > 0 ? "choose…" : "tick a value on the left"}
        </option>
      )}
      {[...groupBy(options, ({ group }) => group)].map(([group, some]) =>
        group ? (
          <optgroup key={group} label={group}>
            {listed(some)}
          </optgroup>
        ) : (
          listed(some)
        ),
      )}
    </select>
  );
}

interface NameProps extends Omit<ChoiceProps, "words" | "options"> {
  among: readonly { name: string }[];
  inWords: (name: string) => string;
}

/** A choice among tables or columns. */
export function NameChoice({ among, inWords, ...choice }: NameProps): ReactNode {
  const options = among.map(({ name }) => ({ value: name, words: inWords(name) }));
  return <Choice {...choice} words={inWords(choice.value)} options={options} />;
}

export function Blank({ label, ...input }: ComponentProps<typeof Input> & { label: string }): ReactNode {
  return <Input {...input} className="choice" aria-label={label} />;
}

export function AddButton({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  return (
    <Button className="quiet add" onClick={onClick}>
      <Plus /> {children}
    </Button>
  );
}

interface ClausesProps<T> {
  /** What one of them is called, for a screen reader. */
  noun: string;
  /** The word before the first. The others follow "and". */
  lead: string;
  items: readonly T[];
  onChange: (items: T[]) => void;
  children: (item: T, change: (item: T) => void) => ReactNode;
}

/** A line of the sentence for each item, with a button that removes it. */
export function Clauses<T>({ noun, lead, items, onChange, children }: ClausesProps<T>): ReactNode {
  return keyed(items, () => noun).map(([key, item], index) => (
    <fieldset key={key} className="clause" aria-label={`${noun} ${index + 1}`}>
      <span className="clause-word">{index === 0 ? lead : "and"}</span>
      <div className="row wrap">{children(item, (changed) => onChange(items.with(index, changed)))}</div>
      <IconButton
        icon={X}
        label={`Remove ${noun.toLowerCase()} ${index + 1}`}
        onClick={() => onChange(items.toSpliced(index, 1))}
      />
    </fieldset>
  ));
}
