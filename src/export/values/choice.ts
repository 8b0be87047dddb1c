// What the reviewer's choice of fields lets a report show. Every section asks here before it prints a value.
import { InputError } from "../../base/input-error.ts";
import { listOf, quote } from "../../base/text.ts";
import type { Context } from "../../core/context.ts";
import type { CaseEvent } from "../../core/format/model.ts";
import { isCase } from "../../evidence/case/details.ts";
import { eventAt } from "../../evidence/case/elements.ts";
import {
  fieldName,
  fieldOfColumn,
  organizationField,
  privacyOf,
} from "../../evidence/case/explain/privacy.ts";
import { WITHHELD } from "../../evidence/case/wording/rule-sentences.ts";
import { withPrivateValues } from "../../report/private.ts";
import type { ComparedValue, Finding, Report } from "../../report/report.ts";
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

/** Whether a rulebook marks this field of the event itself as private, and it was not chosen. */
export function hidesOwnField(
  context: Context,
  choice: ValueChoice,
  { type }: Pick<CaseEvent, "type">,
  name: string,
): boolean {
  const field = fieldName(type, "event", [name]);
  return privacyOf(context).coversField(field) && !isChosen(choice, field, true);
}

/** The same, for an event of any type. */
export function hidesAnyOwnField(context: Context, choice: ValueChoice, name: string): boolean {
  return privacyOf(context).columns.some(({ table }) =>
    hidesOwnField(context, choice, { type: table.eventType }, name),
  );
}

export function hidesOrganization(context: Context, choice: ValueChoice, event: CaseEvent): boolean {
  return hidesOwnField(context, choice, event, organizationField(event));
}

export function showsPrivateDocuments(details: ResultDetails, choice: ValueChoice): boolean {
  const rulebooks = isCase(details) ? details.verified.context.rulebooks : [];
  return rulebooks
    .flatMap(({ documents }) => documents)
    .flatMap(({ name, sha256 }) => [name, sha256])
    .every((column) => !column.private || isChosen(choice, fieldOfColumn(column), true));
}

/** A finding has its private values only if every one of them was chosen, because its sentence holds them all. */
export function findingAsChosen(details: ResultDetails, choice: ValueChoice, finding: Finding): Finding {
  if (choice.withPayloads) return withPrivateValues(finding);
  if (!isCase(details)) return finding;
  const { context } = details.verified;
  const withheld = finding.values?.filter(({ value }) => value === WITHHELD);
  const isShown = withheld
    ? withheld.length > 0 && withheld.every((value) => isComparedValueChosen(context, choice, value))
    : showsPrivateDocuments(details, choice);
  const shown = isShown ? withPrivateValues(finding) : finding;
  return hidesAnyOwnField(context, choice, "actor") ? { ...shown, owner: undefined } : shown;
}

function isComparedValueChosen(
  context: Context,
  choice: ValueChoice,
  { node, label }: ComparedValue,
): boolean {
  const type = eventAt(context.model, node)?.type;
  return privacyOf(context)
    .columns.filter((column) => column.table.eventType === type && column.label === label)
    .every((column) => isChosen(choice, fieldOfColumn(column), true));
}
