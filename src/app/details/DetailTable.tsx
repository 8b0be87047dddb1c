import type { ReactNode } from "react";
import type { DetailRow } from "../../views/detail-view.ts";
import { keyed, Table, Texts, ToneIcon } from "../ui/index.ts";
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
          <Texts as="td">{columns.slice(1).map((_, index) => cells[index + 1] ?? "")}</Texts>
        </tr>
      ))}
    </Table>
  );
}
