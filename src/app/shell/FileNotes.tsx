// Lists the files that were skipped, and the flaws that were tolerated in the files that were read.

import { Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import { groupBy } from "../../base/collections.ts";
import { pageOf } from "../../base/paging.ts";
import { formatNumber } from "../../base/text.ts";
import type { InputNote } from "../../report/report.ts";
import { showDialog } from "../store/dialog.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { Button, keyed, Modal, Pager, Table, Text } from "../ui/index.ts";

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
      <Button className="list-item small" onClick={() => showDialog(<FileNotesDialog />)}>
        <Info /> Files: {totals.join(", ")}
      </Button>
    )
  );
}

function FileNotesDialog(): ReactNode {
  const notes = useNotes().sort((a, b) => Number(b.kind === "skipped") - Number(a.kind === "skipped"));
  const [page, setPage] = useState(0);
  const shown = pageOf(notes, page, PAGE_SIZE);
  return (
    <Modal title="What was skipped or tolerated" wide>
      <Table headings={["File", "What happened", "Detail"]}>
        {keyed(shown.items, ({ input }) => input).map(([key, { input, kind, message }]) => (
          <tr key={key}>
            <Text as="td">{input}</Text>
            <td className="word">{kind}</td>
            <Text as="td">{message}</Text>
          </tr>
        ))}
      </Table>
      <Pager {...shown} onChange={setPage} />
    </Modal>
  );
}
