import type { ReactNode } from "react";
import { Entry } from "../shell/Entry.tsx";
import { restoreWithdrawn, withdraw } from "../store/inputs.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { Link, Text } from "../ui/index.ts";

/** What one adopted offer gives. To replace a piece, the reviewer removes it and adds its successor. */
export function AdoptedPieces({ offerId }: { offerId: string }): ReactNode {
  const pieces = useStore(summaryIn)?.pieces.adopted.filter((piece) => piece.offerId === offerId) ?? [];
  return (
    <ul className="bare pieces small">
      {pieces.map(({ digest, label }) => (
        <Entry key={digest} label={label} onRemove={() => withdraw([digest])} />
      ))}
    </ul>
  );
}

export function WithdrawnPieces(): ReactNode {
  return useStore(summaryIn)?.pieces.withdrawn.map(({ digest, label }) => (
    <p key={digest} className="small muted">
      Not used: <Text>{label}</Text>. <Link onClick={() => restoreWithdrawn(digest)}>Use it again</Link>
    </p>
  ));
}
