import type { ReactNode } from "react";
import type { DetailRow } from "../../views/detail-view.ts";
import { keyed, Table, Text, ToneIcon } from "../ui/index.ts";
import { ElementLink } from "./ElementLink.tsx";

export function DetailTable({ columns, rows }: { columns: string[]; rows: DetailRow[] }): ReactNode {
  return (
    <Table headings={columns}>
      {keyed(rows, ({ cells }) => cells[0] ?? "").map(([reactKey, { key, resultId, tone, cells }]) => (
        <tr key={reactKey}>
          <th scope="row">
            <span className="row">
              <ToneIcon tone={tone} />
              <ElementLink target={{ key, resultId }}>{cells[0] ?? ""}</ElementLink>
            </span>
          </th>
          {columns.slice(1).map((column, index) => (
            <Text as="td" key={column}>
              {cells[index + 1] ?? ""}
            </Text>
          ))}
        </tr>
      ))}
    </Table>
  );
}
