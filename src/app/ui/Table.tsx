import type { ComponentProps, ReactNode } from "react";
import { keyed } from "./keyed.ts";
import { Text } from "./Text.tsx";

type Props = ComponentProps<"table"> & { headings: readonly string[] };

export function Table({ headings, className = "data", children, ...table }: Props): ReactNode {
  return (
    <table className={className} {...table}>
      <thead>
        <tr>
          {keyed(headings, String).map(([key, heading]) => (
            <th key={key} scope="col">
              <Text>{heading}</Text>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
