import type { ReactNode } from "react";
import { unique } from "../../base/collections.ts";
import { listOf, truncate } from "../../base/text.ts";
import { lacksReason } from "../../review/record.ts";
import { authorText, STANDING_WORDS, topicText } from "../../review/reviewer.ts";
import { claimReferenceOf, isSameName, type Standing } from "../../review/standing.ts";
import { DISPOSITIONS, type Disposition, type Topic } from "../../verify/saved-review/review-entries.ts";
import type { Overview } from "../../views/overview.ts";
import type { Row, Summary } from "../engine/summary.ts";
import { changeDraft, draftKey } from "../store/drafts.ts";
import { recordDraft, withName } from "../store/review.ts";
import { activeReviewer, type Draft, useStore } from "../store/store.ts";
import { Button, Checkbox, SelectField, Text, TextArea, TextField } from "../ui/index.ts";
import { useSaveAndNext } from "./use-save-and-next.ts";

const CHOICES = DISPOSITIONS.filter((disposition) => disposition !== "undecided");

interface Props {
  row: Row;
  summary: Summary;
  overview: Overview;
  standing: Standing;
}

export function ConclusionForm({ row, summary, overview, standing }: Props): ReactNode {
  const reviewer = useStore(activeReviewer);
  const key = draftKey(row.id);
  const draft = useStore(({ drafts }) => drafts[key]);
  const change = (part: Draft): void => changeDraft(key, part);
  const { disposition, overrule = false, note = "", about } = draft ?? {};
  const own = standing.positions.findLast(({ author }) => isSameName(author, reviewer.name));
  const differing = standing.positions.filter(
    (other) => disposition && other.disposition !== disposition && !isSameName(other.author, reviewer.name),
  );
  const needsNote =
    disposition !== undefined &&
    lacksReason(standing, reviewer.name, { disposition, decision: row.outcome, overrule }, note);
  // Without a name, the reviewer's own disposition of yesterday would look like a colleague's.
  const choose = (choice: Disposition): void =>
    standing.positions.length > 0
      ? withName(() => change({ disposition: choice }))
      : change({ disposition: choice });
  const { saveAndNext, hasQueue, firstField } = useSaveAndNext(row, summary, !needsNote);
  const reference = claimReferenceOf(reviewer, row.id);
  return (
    <div className="stack">
      <div className="dispositions form-grid" role="radiogroup" aria-label="Disposition" ref={firstField}>
        {CHOICES.map((choice) => (
          <label key={choice} className="row">
            <input
              type="radio"
              name="disposition"
              checked={choice === (disposition ?? own?.disposition)}
              // A click on the one that is already chosen confirms it, which matters once the decision has changed.
              onClick={() => choose(choice)}
              onChange={() => choose(choice)}
            />
            {STANDING_WORDS[choice]}
          </label>
        ))}
      </div>
      {differing.length > 0 && (
        <div className="callout open stack tight">
          <p>
            This differs from <Text>{listOf(unique(differing.map(({ author }) => authorText(author))))}</Text>
            . {overrule ? "Theirs stays in the history." : "Both will stand, as a disagreement."} Say why in
            the note.
          </p>
          <Checkbox checked={overrule} onChange={(checked) => change({ overrule: checked })}>
            Overrule: mine takes the place of theirs
          </Checkbox>
        </div>
      )}
      <TextArea label="Note" rows={2} value={note} onChange={(text) => change({ note: text })} />
      <div className="form-grid">
        <TopicSelect overview={overview} about={about} onChange={(topic) => change({ about: topic })} />
        <TextField
          label="Claim reference"
          value={draft?.reference ?? reference}
          onChange={(text) => change({ reference: text === reference ? undefined : text })}
        />
      </div>
      <div className="row wrap">
        {hasQueue && (
          <Button
            className="primary"
            aria-keyshortcuts="Control+Enter Meta+Enter"
            disabled={needsNote}
            onClick={saveAndNext}
          >
            Save and next
          </Button>
        )}
        <Button
          className={hasQueue ? undefined : "primary"}
          disabled={!draft || needsNote}
          onClick={() => recordDraft(key, row)}
        >
          Save
        </Button>
        {draft && (
          <Button className="quiet" onClick={() => changeDraft(key, undefined)}>
            Discard
          </Button>
        )}
        <span className="muted small">
          <kbd>Ctrl</kbd>+<kbd>Enter</kbd> saves{hasQueue && " and opens the next"}
        </span>
      </div>
    </div>
  );
}

interface TopicProps {
  overview: Overview;
  about: Topic | undefined;
  onChange: (about: Topic | undefined) => void;
}

function TopicSelect({ overview, about, onChange }: TopicProps): ReactNode {
  const findings = overview.checks
    .flatMap(({ groups }) => groups)
    .flatMap((group) => group.findings)
    .map(({ code, message }): Topic => ({ kind: "finding", code, message }));
  const topics = new Map([...(about ? [about] : []), ...findings].map((topic) => [topicText(topic), topic]));
  return (
    <SelectField
      label="About"
      value={about ? topicText(about) : ""}
      options={[
        ["", "The whole case"],
        ...[...topics.keys()].map((text) => [text, truncate(text, 130)] as const),
      ]}
      onChange={(text) => onChange(topics.get(text))}
    />
  );
}
