import { type ReactNode, useState } from "react";
import { truncate, visible } from "../../base/text.ts";
import { requestText } from "../../export/request.ts";
import type { CaseNotes } from "../../intake/saved-review.ts";
import { DISPOSITION_WORDS, dispositionText, notesOn } from "../../review/reviewer.ts";
import type { Overview } from "../../views/overview.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { showDialog } from "../store/dialog.ts";
import { changeNotes, changeReviewer, noteFinding } from "../store/review.ts";
import { identityOf } from "../store/selection.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Button, CopyButton, Scroller, SelectField, Text, TextArea, TextField } from "../ui/index.ts";

const DISPOSITIONS = Object.entries(DISPOSITION_WORDS) as [CaseNotes["disposition"], string][];

export function ReviewPane({ id, overview, row }: PaneProps): ReactNode {
  const reviewer = useStore(activeReviewer);
  const unsaved = useStore((state) => state.unsaved && !state.sample);
  const notes = notesOn(reviewer, id);
  const request = requestText(overview, notes.claim_reference, reviewer.name);
  return (
    <Scroller label="Your review" className="reading review">
      <div className="stack">
        <div>
          <h3>Your conclusion</h3>
          <p className="muted small">
            It is filed beside the findings and never changes them. A rejection is about the evidence, and
            does not mean “deny the claim”.
          </p>
        </div>
        <div className="form-grid">
          <TextField label="Your name" value={reviewer.name} onChange={(name) => changeReviewer({ name })} />
          <TextField
            label="Date"
            type="date"
            value={reviewer.date}
            onChange={(date) => changeReviewer({ date })}
          />
          <TextField
            label="Claim reference"
            value={notes.claim_reference}
            onChange={(claim_reference) => changeNotes(id, { claim_reference })}
          />
          <SelectField
            label="Disposition"
            value={notes.disposition}
            options={DISPOSITIONS}
            onChange={(disposition) => changeNotes(id, { disposition, disposition_on: row.outcome })}
          />
        </div>
        {dispositionText(notes, row.outcome) !== DISPOSITION_WORDS[notes.disposition] && (
          <p className="callout open">
            You chose this disposition when the decision was <Text>{notes.disposition_on}</Text>. It is now{" "}
            {row.outcome}.
          </p>
        )}
        <TextArea
          label="Notes on the case"
          rows={3}
          value={notes.notes}
          onChange={(text) => changeNotes(id, { notes: text })}
        />
        <FindingNotes id={id} overview={overview} notes={notes.finding_notes} />
        <div className="row wrap">
          <Button className="primary" onClick={() => showDialog({ name: "html-report" })}>
            Export the report…
          </Button>
          <Button onClick={() => showDialog({ name: "save-review" })}>Save the review…</Button>
          {unsaved && <span className="small toned open">Not saved yet</span>}
        </div>
      </div>
      {request && (
        <div className="stack tight">
          <div className="row spread">
            <h3>Request for what is lacking</h3>
            <CopyButton text={request} label="Copy for an e-mail" />
          </div>
          <pre className="request card" data-testid="request">
            {request}
          </pre>
        </div>
      )}
    </Scroller>
  );
}

interface FindingNotesProps {
  id: string;
  overview: Overview;
  notes: CaseNotes["finding_notes"];
}

/** A note is kept when its finding disappears, for example after the root changes, so that no writing is lost. */
function FindingNotes({ id, overview, notes }: FindingNotesProps): ReactNode {
  const findings = overview.checks.flatMap(({ groups }) => groups).flatMap((group) => group.findings);
  const [opened, setOpened] = useState(() => notes.map(({ code, message }) => ({ code, message })));
  const isOpen = (finding: { code: string; message: string }): boolean =>
    opened.some(({ code, message }) => code === finding.code && message === finding.message);
  const addable = findings.filter((finding) => !isOpen(finding));
  return (
    <>
      {opened.map(({ code, message }) => (
        <TextArea
          key={code + message}
          label={
            <span>
              Note on <Text as="code">{code}</Text>: <Text>{message}</Text>
            </span>
          }
          rows={2}
          value={notes.find((note) => note.code === code && note.message === message)?.note ?? ""}
          onChange={(note) => noteFinding(id, code, message, note)}
        />
      ))}
      {addable.length > 0 && (
        <select
          aria-label="Add a note on a finding"
          value=""
          onChange={({ target }) =>
            setOpened([...opened, ...addable.slice(target.selectedIndex - 1, target.selectedIndex)])
          }
        >
          <option value="">Add a note on a finding…</option>
          {addable.map((finding) => (
            <option key={identityOf(finding)}>
              {visible(truncate(`${finding.code}: ${finding.message}`, 130))}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
