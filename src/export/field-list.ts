// The fields that a report can show, for the terminal. It is a preview, without the private values.
import { WITHHELD } from "../report/audience.ts";
import type { ResultDetails } from "../views/details.ts";
import { printable } from "./terminal.ts";
import { fieldGroupsOf } from "./values/fields.ts";

export function fieldList(allDetails: readonly ResultDetails[]): string {
  const blocks = fieldGroupsOf(allDetails).map(({ name, label, fields }) => [
    `${name}  (${label})`,
    ...fields.map(
      (field) => `  ${field.name.padEnd(40)} ${field.isPrivate ? WITHHELD : field.examples.join(", ")}`,
    ),
  ]);
  return printable(blocks.length > 0 ? blocks : [["The evidence has no fields to choose from."]]);
}
