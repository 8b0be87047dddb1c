// The fields that a report can show, for the terminal. It is a preview, without the private values.

import { WITHHELD } from "../report/audience.ts";
import { maskOf } from "../report/mask.ts";
import type { ResultDetails } from "../views/details.ts";
import { printable } from "./terminal.ts";
import { fieldGroupsOf } from "./values/fields.ts";

export function fieldList(allDetails: readonly ResultDetails[]): string {
  const mask = maskOf(allDetails.flatMap(({ privacy }) => privacy?.values() ?? []));
  const blocks = fieldGroupsOf(allDetails).map(({ name, label, fields }) => [
    `${mask(name)}  (${label})`,
    ...fields.map(
      (field) => `  ${mask(field.name).padEnd(40)} ${field.isPrivate ? WITHHELD : field.examples.join(", ")}`,
    ),
  ]);
  return printable(blocks.length > 0 ? blocks : [["The evidence has no fields to choose from."]]);
}
