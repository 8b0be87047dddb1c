import { isDefined, memoize, unique } from "../../../base/collections.ts";
import type { Context } from "../../../core/context.ts";
import { contentsOf } from "../../../core/format/contents.ts";
import { partiesOf } from "../../../core/format/party.ts";
import { artifactOf } from "../../../core/rules/starts.ts";
import type { ValueType } from "../../../core/rules/values.ts";
import { readingsOf } from "../../../intake/spreadsheet/amounts.ts";
import { dateReadingsOf } from "../../../intake/spreadsheet/dates.ts";
import { labelFor } from "../../../trust/rulebook/read-table.ts";
import { type GivenTable, isWhole, type WholeTable } from "../../../trust/tables/given.ts";
import { likelyLayout } from "../../../trust/tables/layout.ts";
import { QUEUE_COLUMN } from "../../../trust/tables/read.ts";
import { type Field, type SurveyedTable, samplesOf, surveyOf } from "./survey.ts";

export interface PickableTable extends SurveyedTable {
  /** The names of its events' Artifacts. */
  artifacts: string[];
}

const MOST = { events: 200, cells: 1000, artifacts: 8 };

/** `context` is undefined while no case is open. */
export function pickableIn(context: Context | undefined, tables: readonly GivenTable[]): PickableTable[] {
  const ofCase = context ? surveyOf(context).map((table) => withParties(context, table)) : [];
  return [...tables.filter(isWhole).map(surveyOfTable), ...ofCase];
}

function withParties(context: Context, table: SurveyedTable): PickableTable {
  const events = context.byType.get(table.eventType)?.slice(0, MOST.events) ?? [];
  const parties = events.flatMap((event) => partiesOf(context, event).slice(0, 1));
  const party: Field = {
    label: "Party",
    path: "/party",
    type: "text",
    samples: samplesOf(parties, []),
    isTechnical: table.each !== undefined,
  };
  const artifacts = events.flatMap((event) => contentsOf(context, event).map(artifactOf)).filter(isDefined);
  return {
    ...table,
    fields: parties.length > 0 ? [...table.fields, party] : table.fields,
    artifacts: unique(artifacts).slice(0, MOST.artifacts),
  };
}

/** Of a workbook, the sheet with the most rows. */
const surveyOfTable: (table: WholeTable) => PickableTable = memoize(({ name, sheets }) => {
  const [sheet] = sheets.toSorted((a, b) => b.rows.length - a.rows.length);
  const { header, body = [] } = (sheet && likelyLayout(sheet)) ?? {};
  const fields = (header?.cells ?? []).flatMap((heading, index): Field[] => {
    const cells = body.map((row) => row.cells[index] ?? "");
    const filled = cells.filter(Boolean).slice(0, MOST.cells);
    const type = typeOfCells(filled);
    const field = {
      label: labelFor(heading.replace(QUEUE_COLUMN.prefix, "").replace(/(?<=\w)\.(?=\w)/, " ")),
      path: heading,
      type,
      // A blank code matches nothing, whereas a blank amount or date needs the reviewer's word.
      optional: type === "text" && cells.includes(""),
      samples: samplesOf(filled, [heading]),
      isTechnical: false,
    };
    return heading === "" ? [] : [field];
  });
  return {
    label: `${labelFor(name)} row`,
    reference: name,
    eventType: "",
    each: undefined,
    latest: false,
    rows: body.length,
    amended: 0,
    isRequired: true,
    artifacts: [],
    fields,
  };
});

/** Bare digits are a code, such as 83036, unless one of the cells shows that they are an amount. */
function typeOfCells(cells: readonly string[]): ValueType {
  if (cells.length > 0 && cells.every((cell) => dateReadingsOf(cell).size > 0)) return "time";
  const areAmounts = cells.every((cell) => readingsOf(cell.replace(/\s/g, " ")).size > 0);
  return areAmounts && cells.some((cell) => /[.,\p{Sc}]/u.test(cell)) ? "number" : "text";
}
