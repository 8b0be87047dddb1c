import type { ComponentProps, ReactNode } from "react";
import { Pager } from "../ui/index.ts";

type Props = ComponentProps<typeof Pager> & { title: string; children: ReactNode };

/** A titled part of a pane, with pages of its own. */
export function Section({ title, children, ...pager }: Props): ReactNode {
  return (
    <section className="stack tight" aria-label={title}>
      <div className="row spread">
        <h3>{title}</h3>
        <Pager {...pager} />
      </div>
      {children}
    </section>
  );
}
