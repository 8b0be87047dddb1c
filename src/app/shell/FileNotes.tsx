// Lists the files that were skipped, and the flaws that were tolerated in the files that were read.
import { Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import { groupBy } from "../../base/collections.ts";
import { formatNumber } from "../../base/text.ts";
import type { InputNote } from "../../report/report.ts";
import { closeDialog, showDialog } from "../store/dialog.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { keyed } from "../ui/keyed.ts";
import { Modal } from "../ui/Modal.tsx";
import { Pager } from "../ui/Pager.tsx";
import { Text } from "../ui/Text.tsx";

const PAGE_SIZE = 12;

function useNotes(): InputNote[] {
  return (useStore(summaryIn)?.notes ?? []).filter(({ kind }) => kind !== "offered");
}

export function FileNotesLink(): ReactNode {
  const totals = [...groupBy(useNotes(), ({ kind }) => kind)].map(
    ([kind, notes]) => `${formatNumber(notes.length)} ${kind}`,
  );
  return (
    totals.length > 0 && (
      <button type="button" className="list-item small" onClick={() => showDialog({ name: "notes" })}>
        <Info /> Files: {totals.join(", ")}
      </button>
    )
  );
}

export function FileNotesDialog(): ReactNode {
  const notes = useNotes().sort((a, b) => Number(b.kind === "skipped") - Number(a.kind === "skipped"));
  const [page, setPage] = useState(0);
  return (
    <Modal title="What was skipped or tolerated" onClose={closeDialog} wide>
      <table className="data">
        <thead>
          <tr>
            <th>File</th>
            <th>What happened</th>
            <th>Detail</th>
          </tr>
        </thead>
        <tbody>
          {keyed(notes.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE), ({ input }) => input).map(
            ([key, { input, kind, message }]) => (
              <tr key={key}>
                <td>
                  <Text>{input}</Text>
                </td>
                <td className="word">{kind}</td>
                <td>
                  <Text>{message}</Text>
                </td>
              </tr>
            ),
          )}
        </tbody>
      </table>
      <Pager page={page} pageSize={PAGE_SIZE} total={notes.length} onChange={setPage} />
    </Modal>
  );
}
