import type { ReactNode } from "react";
import { unique } from "../../base/collections.ts";
import { formatNumber, listOf } from "../../base/text.ts";
import type { RecordGroup } from "../../evidence/case/views/index.ts";
import type { Fact, FactRecord } from "../../views/facts.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import { keyed, Muted, Text } from "../ui/index.ts";
import { columnsFor } from "./columns.ts";
import { FactTable, FactTree, MemberCells, Members } from "./FactTree.tsx";
import { EventButton, RecordContent } from "./RecordContent.tsx";

/** The events of one type: a table if they are alike and flat, and otherwise a card each. */
export function RecordGroupView({ id, group }: { id: string; group: RecordGroup }): ReactNode {
  const { records, total } = group;
  const columns = tableColumnsFor(records);
  if (!columns) return records.map((record) => <RecordCard key={record.key} id={id} record={record} />);
  return (
    <article className="record card across">
      <header className="row wrap">
        <h4>
          <Text>{records[0].typeName}</Text> × {formatNumber(total)}
        </h4>
        <Muted>{listOf(unique(records.map(({ organization }) => organization)))}</Muted>
      </header>
      <div className="sideways">
        <FactTable first="Event" columns={columns}>
          {records.map((record) => (
            <RecordRow key={record.key} id={id} record={record} columns={columns} />
          ))}
        </FactTable>
      </div>
    </article>
  );
}

function tableColumnsFor(records: readonly FactRecord[]): Fact[] | undefined {
  if (records.length < 2 || records.some(({ contents }) => contents.length > 1)) return undefined;
  const objects = records.flatMap(({ contents }) => contents.map(({ fact }) => fact));
  const holdsTable = ({ children = [] }: Fact): boolean => children.some((child) => child.children);
  return objects.some(({ children = [] }) => children.some(holdsTable)) ? undefined : columnsFor(objects);
}

function RecordRow({ id, record, columns }: { id: string; record: FactRecord; columns: Fact[] }): ReactNode {
  const { key, contents, about, lacking, notes, problems } = record;
  const [content] = contents;
  return (
    <tr>
      <th scope="row">
        <span className="row">
          {content && <CoverageMark coverage={content.coverage} />}
          <EventButton eventKey={key}>{record.id}</EventButton>
        </span>
        <div className="small muted">
          {keyed(about, ({ label }) => label).map(([reactKey, fact]) => (
            <div key={reactKey} title={fact.label}>
              <FactTree fact={fact} />
            </div>
          ))}
        </div>
        <Problems problems={problems} />
        {notes.length > 0 && <div className="small muted">{notes.join(" ")}</div>}
        {lacking.length > 0 && <Members facts={lacking} />}
      </th>
      <MemberCells fact={content?.fact} columns={columns} origin={{ id, key, content: 0 }} />
    </tr>
  );
}

function RecordCard({ id, record }: { id: string; record: FactRecord }): ReactNode {
  return (
    <article className="record card">
      <header className="row wrap">
        <h4>
          <EventButton eventKey={record.key}>{record.typeName}</EventButton>
        </h4>
        <span className="muted">
          <Text>{record.organization}</Text> · <Text>{record.id}</Text>
        </span>
        <Problems problems={record.problems} />
      </header>
      <RecordContent id={id} record={record} />
    </article>
  );
}

function Problems({ problems }: Pick<FactRecord, "problems">): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Text as="span" className="pill bad">
      {problems.join(", ")}
    </Text>
  );
}
