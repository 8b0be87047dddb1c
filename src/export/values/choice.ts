// What the reviewer's choice of fields lets a report show.

import { InputError } from "../../base/input-error.ts";
import { listOf, quote } from "../../base/text.ts";
import { type Audience, OFFICE } from "../../report/audience.ts";
import type { Report } from "../../report/report.ts";
import type { ResultDetails } from "../../views/details.ts";
import { fieldGroupsOf } from "./fields.ts";

/** Payloads hold personal data, so their values stay out unless they are chosen. */
export interface ValueChoice {
  /** Fields by name, such as `invoice/total`. An event type stands for all its fields that are not private. */
  show?: readonly string[];
  /** Every value, private ones too. */
  withPayloads?: boolean;
}

export function isChosen(
  { show = [], withPayloads }: ValueChoice,
  field: string,
  isPrivate: boolean,
): boolean {
  const [type = ""] = field.split("/");
  return withPayloads || show.includes(field) || (!isPrivate && show.includes(type));
}

/** A misspelt name would silently leave its values out. */
export function refuseUnknownFields(
  { errors }: Report,
  allDetails: readonly ResultDetails[],
  { show = [] }: ValueChoice,
): void {
  // The field may be in a file that could not be read, and then that is the error to report.
  if (show.length === 0 || errors.length > 0) return;
  const groups = fieldGroupsOf(allDetails);
  for (const name of show) {
    const group = groups.find((one) => one.name === name.split("/")[0]);
    const known = (group?.fields ?? groups).map((one) => one.name);
    if (group?.name !== name && !known.includes(name))
      throw new InputError(
        `The evidence has no field ${quote(name)} to show. It has ${listOf(known, 20) || "none"}.`,
      );
  }
}

/** A report on one case names no other. */
export function readerOf(choice: ValueChoice, seesOtherCases: boolean): Audience {
  // A result is worded for the office already.
  if (seesOtherCases && !choice.withPayloads && !choice.show?.length) return OFFICE;
  return { seesField: (field: string): boolean => isChosen(choice, field, true), seesOtherCases };
}
