import type { ReactNode } from "react";
import { entriesDigest } from "../../review/entries-digest.ts";
import { NAMES_ARE_STATED } from "../../review/reviewer.ts";
import { claimReferenceOf, historyOf, standingOf } from "../../review/standing.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { showDialog } from "../store/dialog.ts";
import { changeReviewer, today } from "../store/review.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Button, Scroller, TextField } from "../ui/index.ts";
import { ConclusionForm } from "./ConclusionForm.tsx";
import { SaveReviewDialog } from "./ExportDialogs.tsx";
import { History } from "./History.tsx";
import { ReportDialog } from "./ReportDialog.tsx";
import { RequestLetters } from "./RequestLetters.tsx";
import { StandingCard } from "./StandingCard.tsx";

export function ReviewPane({ id, overview, row, summary }: PaneProps): ReactNode {
  const reviewer = useStore(activeReviewer);
  const unsaved = useStore((state) => state.unsaved && !state.sample);
  const standing = standingOf(reviewer, row.id);
  const history = historyOf(reviewer, row.id);
  return (
    <Scroller label="Your review" className="reading review">
      <div className="stack">
        <div>
          <h3>Your conclusion</h3>
          <p className="muted small">
            It never changes the findings. A rejection is about the evidence, and does not mean “deny the
            claim”.
          </p>
        </div>
        <StandingCard row={row} standing={standing} />
        <ConclusionForm row={row} summary={summary} overview={overview} standing={standing} />
      </div>
      <div className="stack">
        <div className="stack tight">
          <div className="form-grid">
            <TextField
              label="Your name"
              value={reviewer.name}
              onChange={(name) => changeReviewer({ name })}
            />
            <TextField
              label="Date"
              type="date"
              value={reviewer.date || today()}
              onChange={(date) => changeReviewer({ date })}
            />
          </div>
          <p className="muted small">{NAMES_ARE_STATED}</p>
        </div>
        {history.length > 0 && (
          <div className="stack tight">
            <h3>History</h3>
            <History resultId={row.id} entries={history} />
            <p className="muted small">
              Digest of these entries, as a report on this result prints it:{" "}
              <code>{entriesDigest(reviewer, [overview.result])}</code>
            </p>
          </div>
        )}
        <div className="row wrap">
          <Button onClick={() => showDialog(<ReportDialog />)}>Export the report…</Button>
          <Button onClick={() => showDialog(<SaveReviewDialog />)}>Save the review…</Button>
          {unsaved && <span className="small toned open">Not in a file yet</span>}
        </div>
        <RequestLetters
          id={id}
          claimReference={claimReferenceOf(reviewer, row.id)}
          reviewerName={reviewer.name}
        />
      </div>
    </Scroller>
  );
}
