// The values that the reviewer chose to show, record by record.
import { groupBy, unique } from "../../base/collections.ts";
import { count, listOf, quote } from "../../base/text.ts";
import type { VerifiedCase } from "../../evidence/case/index.ts";
import { COVERAGE_WORDS } from "../../views/inspection.ts";
import { andMore, type Content, html, type Markup, table } from "../html.ts";
import { statedParty } from "../parties.ts";
import { isChosen, type ValueChoice } from "../values/choice.ts";
import { type RecordValue, type RecordValues, valuesOf } from "../values/fields.ts";

/** A list whose items have more members than this is printed an item a line. */
const MOST_COLUMNS = 7;

export function valuesSection(verified: VerifiedCase, choice: ValueChoice): Content {
  if (!choice.withPayloads && !choice.show?.length) return undefined;
  const types = valuesOf(verified);
  const blocks = types.flatMap(({ label, total, records, privateFields }): Content[] => {
    const shown = records.flatMap((record) => {
      const values = record.values.filter(({ field }) => isChosen(choice, field, privateFields.has(field)));
      const party = statedParty(verified, record.event);
      return values.length > 0 ? recordBlock(label, party, record, values) : [];
    });
    const more = andMore(total - records.length, "more record of this type", "more records of this type");
    return shown.length > 0 ? [...shown, more] : [];
  });
  if (blocks.length === 0) return undefined;
  const more = andMore(
    verified.context.byType.size - types.length,
    "more type of record",
    "more types of record",
  );
  return html`<h3 class="chosen-values">What the records say</h3>${blocks}${more}`;
}

function recordBlock(
  label: string,
  party: string,
  record: RecordValues,
  values: readonly RecordValue[],
): Markup {
  const left =
    unique(record.values.map(({ field }) => field)).length - unique(values.map(({ field }) => field)).length;
  const remarks = [
    `record ${quote(record.event.id)}, from ${party}`,
    listOf(unique(values.map(({ coverage }) => COVERAGE_WORDS[coverage]))),
    left > 0 && `${count(left, "field")} not shown`,
    record.isShortened && "shortened",
  ];
  const lists = [...groupBy(values, ({ item }) => item?.list)].map(([list, ofList]) =>
    list === undefined ? html`<p>${pairsOf(ofList)}</p>` : listTable(list, ofList),
  );
  return html`<div class="record"><p><b>${label}</b> <span class="muted">${remarks.filter(Boolean).join(" · ")}. ${record.notes.join(" ")}</span></p>${lists}</div>`;
}

function pairsOf(values: readonly RecordValue[]): Content {
  return [...groupBy(values, ({ field }) => field).values()].map(
    (same) => html`<span class="pair">${same[0].label} <b>${cellOf(same)}</b></span> `,
  );
}

function cellOf(values: readonly RecordValue[]): Content {
  return values.map(({ value, isDisputed }, index) => [
    index > 0 && ", ",
    isDisputed ? html`<b class="failed">✕ ${value}</b>` : value,
  ]);
}

function listTable(list: string, values: readonly RecordValue[]): Markup {
  const columns = [...groupBy(values, ({ field }) => field)];
  const isWide = columns.length > MOST_COLUMNS;
  const rows = [...groupBy(values, ({ item }) => item?.position ?? 0)].map(([position, ofItem]) => [
    position + 1,
    ...(isWide
      ? [pairsOf(ofItem)]
      : columns.map(([name]) => cellOf(ofItem.filter(({ field }) => field === name)))),
  ]);
  return table([list, ...(isWide ? ["Values"] : columns.map(([, [{ label }]]) => label))], rows);
}
