// How two submissions of one case differ.
import { groupBy } from "../../base/collections.ts";
import { finish } from "../../base/job.ts";
import { count, formatNumber } from "../../base/text.ts";
import type { Piece } from "../../base/text-diff.ts";
import { fieldName, fieldOfColumn } from "../../core/rules/field-names.ts";
import { eventAt, isCase, privacyOf, type VerifiedCase } from "../../evidence/case/index.ts";
import {
  type Change,
  compareCases,
  type FieldChange,
  type Side,
  sideOf,
} from "../../evidence/case/views/index.ts";
import { WITHHELD } from "../../report/audience.ts";
import { outcomeOf } from "../../report/outcome.ts";
import { fileLabeller, type Judged } from "../../views/basis.ts";
import { type Content, facts, html, type Markup, muted, table } from "../html.ts";
import { isChosen, type ValueChoice } from "../values/choice.ts";

const ROWS_LISTED = 40;
const ROWS_IN_GIST = 2;
const NOT_SHOWN = "(not shown)";

/** The fields of an event that a report gives in any case. */
const PLAIN_FIELDS = ["actor", "organization", "timestamp", "sequence", "case_id", "predecessor_event_ids"];

const FILE_WORDS = { matched: "the sealed file", differs: "another file", absent: "not supplied" };

const STANDINGS: Record<Side["standing"], string> = {
  matches: "It matches the trusted root.",
  differs: "It does not match what the trusted root covers.",
  "no-root": "It has no trusted root to be compared with.",
};

/** By result id, for each case that was submitted again: a copy that is as it was sealed, or else the first. */
export function pairSubmissions(allDetails: readonly Judged[]): Map<string, Judged> {
  const pairs = new Map<string, Judged>();
  for (const copies of groupBy(allDetails.filter(isCase), ({ result }) => result.subject).values()) {
    if (copies.length === 1) continue;
    const original =
      copies.find((copy) => isCase(copy) && sideOf(copy.verified).standing === "matches") ?? copies[0];
    for (const copy of copies) if (copy !== original) pairs.set(copy.result.id, original);
  }
  return pairs;
}

/** The gist is for the first page: where a copy was changed, these are the values in dispute. */
export function comparisonSections(
  own: Judged,
  other: Judged,
  choice: ValueChoice,
): { gist: Markup; section: Markup } | undefined {
  if (!isCase(own) || !isCase(other)) return undefined;
  const { before, after, summary, changes, moreChanges, documents } = finish(
    compareCases(other.verified, own.verified),
  );
  const fileLabel = fileLabeller([own, other]);
  const describe = ({ id, standing }: Side): string => {
    const copy = id === own.result.id ? own : other;
    const role = copy === own ? "The one that this report is about" : "The other submission";
    return `${role}, ${fileLabel(copy)}: ${outcomeOf(copy.result)}. ${STANDINGS[standing]}`;
  };
  const rows = [
    ...documents.map(({ name, before: inA, after: inB }): Content[] => [
      inB.event.title,
      `the document ${name}`,
      ...[inA, inB].map(({ status }) => FILE_WORDS[status]),
    ]),
    ...changes.flatMap((change) => rowsOf(change, [own.verified, other.verified], choice)),
  ];
  const isCut =
    rows.length > ROWS_LISTED || moreChanges > 0 || changes.some(({ moreFields }) => moreFields > 0);
  const firstDifferences = rows.slice(0, ROWS_IN_GIST).map(([record, field, inA, inB]) => {
    const [here, there] = before.id === own.result.id ? [inA, inB] : [inB, inA];
    return html`<div>${record}, ${field}: ${here} in this one, and ${there} in the other.</div>`;
  });
  const gist = html`<div class="finding"><b>Another submission of this case is ${outcomeOf(other.result)}.</b> ${rows.length === 0 && summary}${firstDifferences}</div>`;
  const section = html`<h3>Comparison with another submission</h3>${facts([
    ["Copy A", describe(before)],
    ["Copy B", describe(after)],
    ["From A to B", summary],
  ])}${rows.length > 0 && table(["Record", "Field", "Copy A", "Copy B"], rows.slice(0, ROWS_LISTED))}${
    isCut &&
    html`<p class="muted">These are the first ${formatNumber(Math.min(rows.length, ROWS_LISTED))} differences.</p>`
  }`;
  return { gist, section };
}

function rowsOf(
  { key, title, kind, fields }: Change,
  copies: readonly VerifiedCase[],
  choice: ValueChoice,
): Content[][] {
  const events = copies.flatMap(({ context }) => eventAt(context.model, key ?? "") ?? []);
  const record = html`${title} ${events[0] && muted(`(${events[0].id})`)}`;
  if (kind !== "altered")
    return [
      [record, "The whole record", ...(kind === "added" ? ["absent", "present"] : ["present", "absent"])],
    ];
  const types = events.map(({ type }) => type);
  const parted = groupBy(fields, ({ isRecordedHash }) => isRecordedHash);
  const hashes = parted.get(true)?.length;
  return [
    ...(parted.get(false) ?? []).map((change) => [
      record,
      copies.some(({ context }) => privacyOf(context).occursIn(change.field)) ? WITHHELD : change.field,
      ...valuesOf(change, withholding(change, types, copies, choice)),
    ]),
    ...(hashes ? [[record, count(hashes, "recorded hash", "recorded hashes"), NOT_SHOWN, NOT_SHOWN]] : []),
  ];
}

/** What stands in place of the two values, unless they were chosen, or a rulebook reads them and does not hide them. */
function withholding(
  { root, steps, isScalar, before = [], after = [] }: FieldChange,
  types: readonly string[],
  copies: readonly VerifiedCase[],
  choice: ValueChoice,
): string | undefined {
  if (choice.withPayloads) return undefined;
  const texts = [before, after].map((pieces) => pieces.map(textOf).join(""));
  const fields = root ? types.map((type) => fieldName(type, root, steps)) : [];
  const isPrivate = copies
    .map(({ context }) => privacyOf(context))
    .some(({ coversField, occursIn }) => fields.some(coversField) || texts.some(occursIn));
  const tables = copies.flatMap(({ context }) => context.rulebooks).flatMap((rulebook) => rulebook.tables);
  const declared = tables.flatMap(({ columns }) => columns.map(fieldOfColumn));
  const isPlain = root === "event" && PLAIN_FIELDS.includes(String(steps[0]));
  const isShown = (field: string): boolean =>
    isChosen(choice, field, isPrivate) || (!isPrivate && (isPlain || declared.includes(field)));
  // A list or an object may hold fields that were not chosen.
  if (fields.length > 0 && (isScalar || isPlain) && fields.every(isShown)) return undefined;
  return isPrivate ? WITHHELD : NOT_SHOWN;
}

function valuesOf({ before, after }: FieldChange, standIn: string | undefined): Content[] {
  const marked = (piece: Piece): Content =>
    piece.kind === "changed" ? html`<b>${piece.text}</b>` : textOf(piece);
  return [before, after].map((pieces) => (pieces ? (standIn ?? pieces.map(marked)) : "absent"));
}

function textOf(piece: Piece): string {
  return piece.kind === "omitted" ? ` [${count(piece.characters, "character")}] ` : piece.text;
}
