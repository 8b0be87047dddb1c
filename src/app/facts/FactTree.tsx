// Any content: an object as named values, a list of objects as a table, and any other list item by item.

import { type ReactNode, useState } from "react";
import { formatNumber } from "../../base/text.ts";
import { SIMULATION_ID } from "../../evidence/case/index.ts";
import type { Fact } from "../../views/facts.ts";
import { useQuery } from "../engine/use-query.ts";
import { Button, keyed, Text } from "../ui/index.ts";
import { SupposeButton } from "../what-if/EditButtons.tsx";
import { columnsFor, isList, isNumber } from "./columns.ts";
import { FactValue, Marked } from "./FactValue.tsx";

const MORE_AT_ONCE = 500;
/** A longer text gets a line of its own. */
const SHORT_TEXT = 40;

/** Where to ask for the rest of what is shortened. */
export interface Origin {
  id: string;
  key: string;
  /** Its index among the record's contents. */
  content: number;
}

interface Props {
  fact: Fact;
  origin?: Origin;
}

interface Shortened extends Props {
  /** Asks for this many children, and for texts in full. */
  onMore: (count: number) => void;
}

export function FactTree({ fact, origin }: Props): ReactNode {
  const [count, setCount] = useState<number>();
  if (origin && count !== undefined)
    return <Longer fact={fact} origin={origin} count={count} onMore={setCount} />;
  return <Shown fact={fact} origin={origin} onMore={setCount} />;
}

function Longer({ fact, origin, count, onMore }: Shortened & { origin: Origin; count: number }): ReactNode {
  const longer = useQuery("moreOfFact", origin.id, origin.key, origin.content, fact.path, count);
  return <Shown fact={longer ?? fact} origin={origin} onMore={onMore} isWhole />;
}

function Shown({ fact, origin, onMore, isWhole }: Shortened & { isWhole?: boolean }): ReactNode {
  const { children, more, isShortened } = fact;
  const rest = more ? `Show more: ${formatNumber(more)} left` : isShortened && !isWhole && "Show all of it";
  return (
    <>
      {!children ? (
        <>
          <FactValue fact={fact} />
          {origin?.id === SIMULATION_ID && <SupposeButton fact={fact} origin={origin} />}
        </>
      ) : isList(fact) ? (
        <Items items={children} origin={origin} />
      ) : (
        <Members facts={children} origin={origin} />
      )}
      {rest && origin && (
        <Button className="link more" onClick={() => onMore((children?.length ?? 0) + MORE_AT_ONCE)}>
          {rest}
        </Button>
      )}
    </>
  );
}

export function Members({ facts, origin }: { facts: readonly Fact[]; origin?: Origin }): ReactNode {
  const isWide = ({ children, value = "" }: Fact): boolean =>
    children
      ? children.some((child) => child.children) || children.length > 3 || !isList({ children })
      : value.length > SHORT_TEXT;
  return (
    <dl className="members">
      {keyed([...facts.filter((fact) => !isWide(fact)), ...facts.filter(isWide)], ({ label }) => label).map(
        ([key, fact]) => (
          <div key={key} className={isWide(fact) ? "wide" : undefined}>
            <dt>
              <Marked mark={fact.children && fact.mark}>
                <Text>{fact.label}</Text>
              </Marked>
            </dt>
            <dd>
              <FactTree fact={fact} origin={origin} />
            </dd>
          </div>
        ),
      )}
    </dl>
  );
}

function Items({ items, origin }: { items: readonly Fact[]; origin: Origin | undefined }): ReactNode {
  const columns = columnsFor(items);
  if (!columns)
    return (
      <ul className="bare items">
        {items.map((item) => (
          <li key={item.label}>
            <FactTree fact={item} origin={origin} />
          </li>
        ))}
      </ul>
    );
  return (
    <FactTable first="No." columns={columns}>
      {items.map((item) => (
        <tr key={item.label}>
          <th scope="row" className="muted">
            <Marked mark={item.mark}>{item.label}</Marked>
          </th>
          <MemberCells fact={item} columns={columns} origin={origin} />
        </tr>
      ))}
    </FactTable>
  );
}

interface TableProps {
  /** The heading of the column that names each row. */
  first: string;
  columns: readonly Fact[];
  children: ReactNode;
}

export function FactTable({ first, columns, children }: TableProps): ReactNode {
  return (
    <table className="fact-table">
      <thead>
        <tr>
          <th scope="col">{first}</th>
          {columns.map((column) => (
            <th key={column.path.at(-1)} scope="col" className={isNumber(column) ? "number" : undefined}>
              <Text>{column.label}</Text>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

type CellsProps = Partial<Props> & Pick<TableProps, "columns">;

export function MemberCells({ fact, columns, origin }: CellsProps): ReactNode {
  return columns.map((column) => {
    const member = fact?.children?.find(({ path }) => path.at(-1) === column.path.at(-1));
    return (
      <td key={column.path.at(-1)} className={isNumber(column) ? "number" : undefined}>
        {member && <FactTree fact={member} origin={origin} />}
      </td>
    );
  });
}
