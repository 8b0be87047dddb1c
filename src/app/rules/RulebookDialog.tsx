import { type ReactNode, useEffect, useState } from "react";
import { messageOf } from "../../base/input-error.ts";
import type { RulebookInUse } from "../engine/queries/rulebook-editor.ts";
import { ask } from "../engine/use-query.ts";
import { announce, openCaseIn, useStore } from "../store/store.ts";
import { Modal } from "../ui/index.ts";
import { Editor, type Start } from "./Editor.tsx";
import { newDraft, openText } from "./use-draft.ts";

/** Opens the rulebook that applies to the open case, or a new one. */
export function RulebookDialog(): ReactNode {
  const [inUse, setInUse] = useState<RulebookInUse[]>();
  const [start, setStart] = useState<Start & { count: number }>();
  const canAsk = useStore(({ run }) => run?.state !== "running") && !inUse;
  useEffect(() => {
    if (!canAsk) return;
    ask("rulebooksInUse", openCaseIn(useStore.getState())?.id).then(
      (rulebooks) => {
        const earlier = rulebooks.find(({ applies }) => applies);
        setInUse(rulebooks);
        setStart({ ...(earlier ? openText(earlier.text) : { draft: newDraft() }), earlier, count: 0 });
      },
      (error: unknown) => announce(messageOf(error)),
    );
  }, [canAsk]);
  if (inUse && start)
    return (
      <Editor
        key={start.count}
        start={start}
        inUse={inUse}
        onStart={(next) => setStart({ ...next, count: start.count + 1 })}
      />
    );
  return (
    !canAsk && (
      <Modal title="Rulebook">
        <p role="status">The editor opens when the cases have been verified.</p>
      </Modal>
    )
  );
}
