import { X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { formatNumber, listOf } from "../../base/text.ts";
import { lacksReason } from "../../review/record.ts";
import { STANDING_WORDS } from "../../review/reviewer.ts";
import { DISPOSITIONS, type Disposition } from "../../verify/saved-review/review-entries.ts";
import { recordDisposition, withName } from "../store/review.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Button, IconButton, Input, Select } from "../ui/index.ts";
import type { Line } from "./lines.ts";

const CHOICES: readonly (readonly [Disposition | "", string])[] = [
  ["", "Choose a disposition"],
  ...DISPOSITIONS.map((one) => [one, one === "undecided" ? "Withdraw mine" : STANDING_WORDS[one]] as const),
];

/** One disposition, and one note, for all the selected results. */
export function SelectionForm({
  selected,
  onDone,
}: {
  selected: readonly Line[];
  onDone: () => void;
}): ReactNode {
  const [disposition, setDisposition] = useState<Disposition | "">("");
  const [note, setNote] = useState("");
  const name = useStore((state) => activeReviewer(state).name);
  const dissents = selected.filter(
    ({ standing, entry }) =>
      disposition && lacksReason(standing, name, { disposition, decision: entry.outcome }, note),
  ).length;
  const choose = (choice: Disposition | ""): void =>
    selected.some(({ status }) => status !== "undecided")
      ? withName(() => setDisposition(choice))
      : setDisposition(choice);
  const record = (event: FormEvent): void => {
    event.preventDefault();
    if (disposition === "" || dissents > 0) return;
    const results = selected.map(({ entry: { id = "", outcome } }) => ({ id, outcome }));
    recordDisposition(results, disposition, { note, onRecorded: onDone });
  };
  return (
    <form className="row wrap" aria-label="Disposition for the selection" onSubmit={record}>
      <IconButton icon={X} label="Clear the selection" onClick={onDone} />
      <strong className="word">{formatNumber(selected.length)} selected</strong>
      <Select aria-label="Disposition" value={disposition} options={CHOICES} onChange={choose} />
      <Input
        aria-label="Note on each"
        placeholder={dissents > 0 ? "Say why you differ" : "Note on each (optional)"}
        value={note}
        onChange={setNote}
      />
      <Button type="submit" className="primary" disabled={disposition === "" || dissents > 0}>
        Record for {formatNumber(selected.length)}
      </Button>
      <span className="small toned open" role="status">
        {dissents > 0 && `On ${formatNumber(dissents)} this differs from a colleague, so it needs a note. `}
        {cautionOn(selected, disposition)}
      </span>
    </form>
  );
}

/** A selection can reach over several pages, so what a reviewer might not expect in it is counted. */
function cautionOn(selected: readonly Line[], disposition: Disposition | ""): string {
  const counted = (words: string, holds: (line: Line) => boolean): string[] => {
    const total = selected.filter(holds).length;
    return total > 0 ? [`${formatNumber(total)} ${words}`] : [];
  };
  const cautions = [
    ...counted("already decided", ({ status }) => status !== "undecided"),
    ...(disposition === "accept"
      ? [
          ...counted(
            "with evidence in doubt",
            ({ entry }) => entry.tone !== "good" || entry.causes.length > 0,
          ),
          ...counted("with no values compared", ({ entry }) => entry.isUncompared),
        ]
      : []),
    ...(disposition === "decline"
      ? counted("with sound evidence", ({ entry }) => entry.tone === "good")
      : []),
  ];
  return cautions.length > 0 ? `Includes ${listOf(cautions)}.` : "";
}
