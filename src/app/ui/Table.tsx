import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"table"> & { headings: readonly string[] };

export function Table({ headings, className = "", children }: Props): ReactNode {
  return (
    <table className={`data ${className}`}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
