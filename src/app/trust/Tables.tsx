// The reviewer's own tables, which rulebooks read by name.
import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { quote } from "../../base/text.ts";
import type { Summary } from "../engine/summary.ts";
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

/** Asks for each table that a rulebook reads and that nobody has given. The file may have any name. */
export function MissingTables({ summary: { rulebooks, tables } }: { summary: Summary }): ReactNode {
  const missing = new Map(
    rulebooks.flatMap(({ title, tables: names }) => names.map((name) => [name, title])),
  );
  for (const name of tables) missing.delete(name);
  return [...missing].slice(0, NAMES_SHOWN).map(([name, title]) => (
    <div key={name} className="strip" data-testid="missing-table">
      <Table2 />
      <Text as="p" className="grow">
        {`${quote(title)} reads your table ${quote(name)}, as CSV or a workbook.`}
      </Text>
      <FileButton
        testId="missing-table-input"
        single
        onFiles={([file]) => giveAs({ kind: "table", name }, file)}
      >
        Choose its file
      </FileButton>
    </div>
  ));
}
