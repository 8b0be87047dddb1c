// The reviewer's own tables, which rulebooks read by name.

import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { quote } from "../../base/text.ts";
import { tableIsNeeded } from "../../trust/tables/references.ts";
import type { Summary } from "../engine/summary.ts";
import { Problems } from "../shell/Problems.tsx";
import { giveAs } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { FileButton, Text } from "../ui/index.ts";

const NAMES_SHOWN = 20;

export function AddTableButton(): ReactNode {
  const needed = useStore(summaryIn)?.rulebooks.flatMap(({ tables }) => tables) ?? [];
  // A table is named after its file, in the letter case in which a rulebook asks for it.
  const nameFor = (file: File): string => {
    const stem = file.name.replace(/\.\w+$/, "").replaceAll("=", "-") || "table";
    return needed.find((name) => name.toLowerCase() === stem.toLowerCase()) ?? stem;
  };
  const add = (files: File[]): void => {
    for (const file of files) giveAs({ kind: "table", name: nameFor(file) }, file);
  };
  return (
    <FileButton testId="table-input" onFiles={add}>
      <Table2 /> Add a table for rules
    </FileButton>
  );
}

/** The input problems. For a table that a rulebook lacks, the way to give it takes the place of the error. */
export function ProblemsAndMissingTables({ summary }: { summary: Summary }): ReactNode {
  const titles = new Map(
    summary.rulebooks.flatMap(({ title, tables }) => tables.map((name) => [name, title])),
  );
  const missing = [...titles].filter(([name]) => !summary.tables.includes(name)).slice(0, NAMES_SHOWN);
  const errors = summary.errors.filter(
    ({ message }) => !missing.some(([name]) => message.startsWith(tableIsNeeded(name))),
  );
  return (
    <>
      <Problems summary={{ ...summary, errors }} />
      {missing.map(([name, title]) => (
        <MissingTable key={name} name={name} title={title} />
      ))}
    </>
  );
}

function MissingTable({ name, title }: { name: string; title: string }): ReactNode {
  return (
    <div className="strip open" role="alert" data-testid="input-error">
      <Table2 />
      <Text as="p" className="grow">
        {`${quote(title)} needs your table ${quote(name)}, as CSV or a workbook. Until then no case is judged.`}
      </Text>
      <FileButton
        testId="missing-table-input"
        single
        onFiles={([file]) => giveAs({ kind: "table", name }, file)}
      >
        Choose its file
      </FileButton>
    </div>
  );
}
