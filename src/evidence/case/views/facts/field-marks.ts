// Which values of an event the findings point at.

import { memoize } from "../../../../base/collections.ts";
import type { Reading, RuleFacts } from "../../../../core/facts.ts";
import { isFailure } from "../../../../core/findings.ts";
import type { Located } from "../../../../core/format/bundle.ts";
import type { CaseEvent } from "../../../../core/format/model.ts";
import { type JsonPath, pointerTo } from "../../../../json/pointer.ts";
import type { Finding } from "../../../../report/report.ts";
import type { FieldMarks } from "../../../../views/fields.ts";
import { type FieldMark, placeKey } from "../../../../views/inspection.ts";
import { findingsByElement } from "../../../../views/marking.ts";
import type { ReadableCase } from "../../result.ts";

/** The marks in an event, or in one of its exchanges. */
export function marksIn(readable: ReadableCase, event: CaseEvent, { input, path }: Located): FieldMarks {
  const { severities, onTheWay } = placesByEvent(readable)(event);
  const placeOf = (inside: JsonPath): string => placeKey({ input, path: path + pointerTo(inside) });
  return {
    at(inside: JsonPath): FieldMark | undefined {
      const severity = severities.size > 0 ? severities.get(placeOf(inside)) : undefined;
      return severity && { severity, place: placeOf(inside) };
    },
    leadsTo: (inside: JsonPath): boolean => onTheWay.size > 0 && onTheWay.has(placeOf(inside)),
  };
}

/** Of the notices, only an open question and a value that another case has too are matters of dispute. */
export function disputesOver({ findings }: ReadableCase, { key }: CaseEvent): Finding[] {
  return (findingsByElement(findings).get(key) ?? []).filter(
    (one) => isFailure(one) || one.open_question || one.other_cases,
  );
}

interface Places {
  severities: ReadonlyMap<string, FieldMark["severity"]>;
  /** The marked places, and all that hold them. */
  onTheWay: ReadonlySet<string>;
}

const placesByEvent: (readable: ReadableCase) => (event: CaseEvent) => Places = memoize((readable) =>
  memoize((event) => {
    const severities = new Map<string, FieldMark["severity"]>();
    for (const finding of disputesOver(readable, event))
      for (const place of [finding, ...(finding.values ?? [])].map(placeKey)) {
        const isBystander = finding.values && isFailure(finding) && !placesAtFault(readable).has(place);
        if (severities.get(place) !== "failure")
          severities.set(place, isBystander ? (severities.get(place) ?? "compared") : finding.severity);
      }
    return { severities, onTheWay: new Set([...severities.keys()].flatMap(withParents)) };
  }),
);

const placesAtFault: (readable: ReadableCase) => ReadonlySet<string> = memoize(
  ({ checks = [] }) =>
    new Set(
      checks
        .flatMap(({ findings }) => findings.filter(isFailure))
        .flatMap((finding) => {
          const { facts } = finding;
          if (!("row" in facts)) return [];
          return facts.readings.length > 0 ? readingsAtFault(facts).map(placeKey) : placeKey(finding);
        }),
    ),
);

/** The values of the row that the rule judged, or else of its partners. The key that joined the rows agrees. */
function readingsAtFault(facts: RuleFacts): readonly Reading[] {
  if (facts.kind === "ambiguous") return facts.readings;
  const columns =
    facts.kind === "unmet" &&
    facts.unmet.flatMap(({ left, right }) => [left, ...right]).flatMap((term) => term.columns);
  const compared = facts.readings.filter(({ column }) => !columns || columns.some((one) => one === column));
  const own = compared.filter(
    ({ row }) => row.node === facts.row.node && row.position === facts.row.position,
  );
  // A count of partners reads no value, and then it is the key that finds too few or too many.
  return [own, compared].find((some) => some.length > 0) ?? facts.readings;
}

function withParents(place: string): string[] {
  return [place, ...[...place.matchAll(/\//g)].map(({ index }) => place.slice(0, index))];
}
