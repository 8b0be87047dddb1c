import { type KeyboardEvent, type ReactNode, useState } from "react";
import { notesOn } from "../../review/standing.ts";
import type { Row } from "../engine/summary.ts";
import { changeDraft, draftKey } from "../store/drafts.ts";
import { recordDraft } from "../store/review.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Button, focusOnArrival, TextArea } from "../ui/index.ts";
import { History } from "./History.tsx";
import { isSaveKey } from "./use-save-and-next.ts";

interface Props {
  row: Row;
  elementKey: string;
  /** Names the element in the history and the report. */
  label: string;
}

/** The notes on the event or link that the inspector shows. */
export function ElementNotes({ row, elementKey, label }: Props): ReactNode {
  const about = { kind: "element", key: elementKey, label } as const;
  const key = draftKey(row.id, about.key);
  const text = useStore(({ drafts }) => drafts[key]?.note ?? "");
  const [isOpened, setOpened] = useState(false);
  const notes = notesOn(useStore(activeReviewer), row.id).filter(
    (note) => note.about?.kind === "element" && note.about.key === elementKey,
  );
  const save = (): void => recordDraft(key, row, () => setOpened(false));
  const discard = (): void => {
    changeDraft(key, undefined);
    setOpened(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isSaveKey(event.nativeEvent)) return;
    event.preventDefault();
    save();
  };
  return (
    <div className="stack tight">
      {notes.length > 0 && <History resultId={row.id} entries={notes} withoutHeadings />}
      {isOpened || text !== "" ? (
        <>
          <TextArea
            label="Your note on this"
            rows={2}
            ref={isOpened ? focusOnArrival : undefined}
            value={text}
            onChange={(note) => changeDraft(key, note === "" ? undefined : { note, about })}
            onFocus={() => setOpened(true)}
            onKeyDown={onKeyDown}
          />
          <div className="row">
            <Button disabled={text.trim() === ""} onClick={save}>
              Save the note
            </Button>
            <Button className="quiet" onClick={discard}>
              Discard
            </Button>
          </div>
        </>
      ) : (
        <div>
          <Button className="link" onClick={() => setOpened(true)}>
            Add a note
          </Button>
        </div>
      )}
    </div>
  );
}
