import type { ReactNode } from "react";
import { formatNumber } from "../../base/text.ts";
import type { SideBySide, SideCell } from "../../evidence/case/views/index.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import { keyed, Pager, Table, Text } from "../ui/index.ts";
import { FactValue } from "./FactValue.tsx";
import { EventButton } from "./RecordContent.tsx";

const BASIS_WORDS: Record<SideBySide["basis"], string> = {
  rulebook: "Matched as the rulebook matches them.",
  links: "Matched by their links and shared codes, which is a guess.",
};

interface Props {
  table: SideBySide;
  onPage: (page: number) => void;
}

export function SideBySideTable({ table, onPage }: Props): ReactNode {
  const { basis, headings, throughout, items } = table;
  const shared = throughout.map(({ label, value }) => `${label} ${value}`).join(", ");
  const columns = keyed(headings, String);
  return (
    <div className="stack tight">
      <div className="row wrap">
        <h3>Side by side</h3>
        <p className="muted small grow">
          {BASIS_WORDS[basis]} A text that a row repeats is shown once.
          {shared && <Text>{` In every row: ${shared}.`}</Text>}
        </p>
        <Pager {...table} onChange={onPage} />
      </div>
      <div className="sideways card">
        <Table
          className="fact-table related-records"
          aria-label="Related records, side by side"
          headings={headings}
        >
          {keyed(items, (cells) => cells.map(({ entries }) => entries[0]?.name).join()).map(
            ([key, cells]) => (
              <tr key={key}>
                {cells.map((cell, index) => (
                  <Cell key={columns[index]?.[0]} cell={cell} />
                ))}
              </tr>
            ),
          )}
        </Table>
      </div>
    </div>
  );
}

function Cell({ cell: { entries, more } }: { cell: SideCell }): ReactNode {
  return (
    <td>
      {entries.length === 0 && <i className="muted">none</i>}
      {keyed(entries, ({ name }) => name).map(([reactKey, { key, name, coverage, facts }]) => (
        <div key={reactKey} className="side-entry">
          <div className="small with-icon top">
            <CoverageMark coverage={coverage} /> <EventButton eventKey={key}>{name}</EventButton>
          </div>
          {keyed(facts, ({ label }) => label).map(([factKey, fact]) => (
            <div key={factKey}>
              <Text as="span" className="muted small">
                {fact.label}
              </Text>{" "}
              <span className="side-value">
                <FactValue fact={fact} />
              </span>
            </div>
          ))}
        </div>
      ))}
      {more > 0 && (
        <span className="muted small">and {formatNumber(more)} more, among the records below</span>
      )}
    </td>
  );
}
