import type { ReactNode } from "react";
import { truncate } from "../../base/text.ts";
import type { ValueColumn } from "../../review/queue/columns.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { Checkbox, Text, toggled } from "../ui/index.ts";

const LONGEST_EXAMPLE = 40;

interface Props {
  legend: string;
  columns: readonly ValueColumn[];
  /** Column keys. */
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
}

/** Which of the queue's columns go into a file. Each shows one of its values, so that nobody chooses blind. */
export function ColumnChoice({ legend, columns, chosen, onChange }: Props): ReactNode {
  const entries = useStore(summaryIn)?.queue.entries ?? [];
  if (columns.length === 0) return null;
  return (
    <fieldset className="column-choice stack tight">
      <legend>{legend}</legend>
      {columns.map(({ key, label, isPrivate }) => (
        <Checkbox
          key={key}
          checked={chosen.includes(key)}
          onChange={(checked) => onChange(toggled(chosen, key, checked))}
        >
          <Text>{label}</Text>
          {isPrivate && <span className="pill open word">private</span>}
          <Text as="span" className="muted small clipped">
            {truncate(entries.find(({ values }) => values[key])?.values[key] ?? "", LONGEST_EXAMPLE)}
          </Text>
        </Checkbox>
      ))}
    </fieldset>
  );
}
