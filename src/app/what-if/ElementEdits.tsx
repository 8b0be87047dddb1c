import { Scissors, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Inspection } from "../../views/inspection.ts";
import { addEdit } from "../store/simulation.ts";
import { announce } from "../store/store.ts";
import { Button } from "../ui/Button.tsx";

export function ElementEdits({ inspection: { kind, key } }: { inspection: Inspection }): ReactNode {
  if (kind === "ghost") return null;
  return (
    <Button
      className="what-if"
      onClick={() => addEdit({ kind: kind === "edge" ? "cut" : "remove", key }).then(announce)}
    >
      {kind === "edge" ? (
        <>
          <Scissors /> Cut this link
        </>
      ) : (
        <>
          <Trash2 /> Remove this event
        </>
      )}
    </Button>
  );
}
