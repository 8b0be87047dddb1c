import type { ReactNode } from "react";
import { codePointName, HIDDEN_CHARACTER } from "../../base/text.ts";

/** Shows text from a file safely: it cannot reorder the text around it, and invisible characters are made visible. */
export function Text({ children }: { children: string }): ReactNode {
  const pieces = children.split(HIDDEN_CHARACTER).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one string never move
      <span key={index} className="hidden-character" title="An invisible or direction-changing character">
        {codePointName(piece)}
      </span>
    ),
  );
  return <bdi dir="ltr">{pieces}</bdi>;
}
