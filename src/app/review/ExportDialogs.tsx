import { type ReactNode, useState } from "react";
import { count, listOf } from "../../base/text.ts";
import { notedBeyond } from "../../review/notes.ts";
import { evidenceIdOf } from "../../verify/ids.ts";
import { ColumnChoice } from "../queue/ColumnChoice.tsx";
import { useView } from "../queue/view.ts";
import { closeDialog } from "../store/dialog.ts";
import { activeReviewer, openCaseIn, summaryIn, useStore } from "../store/store.ts";
import { FormDialog, Text } from "../ui/index.ts";
import { DraftsWarning } from "./DraftsWarning.tsx";
import { exportAs } from "./exporting.ts";

export function SaveReviewDialog(): ReactNode {
  const summary = useStore(summaryIn);
  const reviewer = useStore(activeReviewer);
  const shown = useStore(openCaseIn);
  const isUnsaved = useStore(({ unsaved }) => unsaved);
  // One case's review would leave the work on the others unsaved.
  const [wantsAll, setWantsAll] = useState(
    isUnsaved &&
      Object.entries(reviewer.results).some(([id, history]) => id !== shown?.id && history.length > 0),
  );
  const onlyCase = wantsAll ? undefined : shown?.id;
  const listColumns = summary?.queue.columns.filter(({ from }) => from === "list") ?? [];
  const [chosen, setChosen] = useState<string[]>();
  const shownColumns = useView((view) => view.shown);
  // The whole review reopens with the queue as it is shown. One case's review may go outside the office.
  const kept =
    chosen ?? (onlyCase ? [] : listColumns.map(({ key }) => key).filter((key) => shownColumns[key] ?? true));
  const listHeadings = listColumns.filter(({ key }) => kept.includes(key)).map(({ name }) => name);
  const closed = notedBeyond(reviewer, new Set(summary?.open.map(({ id }) => evidenceIdOf(id))));
  const everything = (
    <>
      Every open file, with {count(summary?.rows.length ?? 0, "result")}, and all your notes.
      {closed.length > 0 && (
        <>
          {" "}
          Your notes on <Text>{listOf(closed, 3)}</Text> are saved without that evidence, which is closed.
          They return when you open it again.
        </>
      )}
    </>
  );
  return (
    <FormDialog
      title="Save the review"
      submitLabel="Save the ZIP"
      onSubmit={() => exportAs("review", { onlyCase, listHeadings }).then(closeDialog)}
    >
      <DraftsWarning onlyId={onlyCase} />
      <p>
        One ZIP with the evidence, the trust that you used, your notes and the report. Open it here later to
        carry on.
      </p>
      {shown ? (
        <div className="stack tight" role="radiogroup" aria-label="What to save">
          <label className="scope">
            <input type="radio" name="scope" checked={!wantsAll} onChange={() => setWantsAll(false)} />
            <strong>
              This case: <Text>{shown.subject}</Text>
            </strong>
            <span className="muted small">
              Its open submissions and editions, the documents that it commits to, its root and your notes.
              Other cases and all other files stay out.
            </span>
          </label>
          <label className="scope">
            <input type="radio" name="scope" checked={wantsAll} onChange={() => setWantsAll(true)} />
            <strong>Everything</strong>
            <span className="muted small">{everything}</span>
          </label>
        </div>
      ) : (
        <p>{everything}</p>
      )}
      <ColumnChoice
        legend="Keep these columns of the list of roots"
        columns={listColumns}
        chosen={kept}
        onChange={setChosen}
      />
      <p className="callout open">
        The evidence is saved exactly as it came, with any patient data and credentials in it unmasked. Keep
        the file as you would keep the evidence.
      </p>
    </FormDialog>
  );
}
