import { type ReactNode, useRef } from "react";
import { inSentence, listOf } from "../../base/text.ts";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { usePage, useRemembered } from "../store/memory.ts";
import { keyed, Pager, Scroller, Text } from "../ui/index.ts";
import { Decimals, decimalsByLabel } from "./decimals.ts";
import { RecordGroupView } from "./RecordGroupView.tsx";
import { SideBySideTable } from "./SideBySideTable.tsx";

const CAUTION =
  "Only a rulebook's rules compare these values, and only with one another. Check yourself that they are about the person, service and amount on the claim that you are reviewing.";

export function FactsPane({ id }: PaneProps): ReactNode {
  const [at, setAt] = usePage(id, "records");
  const [pages, setPages] = useRemembered<Record<number, number>>(id, "pages of related records", {});
  const records = useQuery("records", id, at);
  const tables = useQuery("relatedRecords", id, pages);
  const heading = useRef<HTMLHeadingElement>(null);
  if (!records || !tables) return null;
  const { items } = records;
  const missing = records.missing.map((label) => `the ${inSentence(label)}`);
  const turnTo = (next: number): void => {
    setAt(next);
    heading.current?.scrollIntoView({ block: "nearest" });
  };
  const pager = <Pager {...records} onChange={turnTo} />;
  const decimals = decimalsByLabel([
    ...items.flatMap((group) => group.records).flatMap(({ contents }) => contents.map(({ fact }) => fact)),
    ...tables
      .flatMap((table) => table.items.flat())
      .flatMap(({ entries }) => entries.flatMap(({ facts }) => facts)),
  ]);
  return (
    <Decimals value={decimals}>
      <Scroller label="Facts" className="reading stack">
        {missing.length > 0 && (
          <Text as="p" className="toned bad">{`The evidence does not show ${listOf(missing, 8)}.`}</Text>
        )}
        {keyed(tables, ({ headings }) => headings.join()).map(([key, table], index) => (
          <SideBySideTable key={key} table={table} onPage={(next) => setPages({ ...pages, [index]: next })} />
        ))}
        <div className="row spread">
          <h3 ref={heading}>Records</h3>
          {pager}
        </div>
        <div className="records">
          {items.map((group) => (
            <RecordGroupView key={group.type} id={id} group={group} />
          ))}
        </div>
        <div className="row spread">
          <p className="muted small grow">{CAUTION}</p>
          {pager}
        </div>
      </Scroller>
    </Decimals>
  );
}
