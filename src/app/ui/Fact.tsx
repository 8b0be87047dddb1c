import type { ComponentProps, ReactNode } from "react";

/** One labelled value in a `<dl>`. */
export function Fact({ label, title, children }: ComponentProps<"div"> & { label: string }): ReactNode {
  return (
    <div title={title}>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
