import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import type { Piece } from "../../base/text-diff.ts";
import { keyed, Text } from "../ui/index.ts";

export function ComparedValue({ pieces }: { pieces: readonly Piece[] | undefined }): ReactNode {
  if (!pieces) return <span className="muted">absent</span>;
  return (
    <code className="compared-value">
      {keyed(pieces, ({ kind }) => kind).map(([key, piece]) => (
        <ShownPiece key={key} piece={piece} />
      ))}
    </code>
  );
}

function ShownPiece({ piece }: { piece: Piece }): ReactNode {
  if (piece.kind === "omitted")
    return <span className="omitted">… {count(piece.characters, "character")} left out …</span>;
  const text = <Text>{piece.text}</Text>;
  return piece.kind === "changed" ? <mark>{text}</mark> : text;
}
