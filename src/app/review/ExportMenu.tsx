import type { ReactNode } from "react";
import { DisclosureDialog } from "../disclosure/DisclosureDialog.tsx";
import { QueueCsvDialog, QueueSummaryDialog } from "../queue/QueueExportDialogs.tsx";
import { showDialog } from "../store/dialog.ts";
import { openCaseIn, summaryIn, useStore } from "../store/store.ts";
import { MenuButton } from "../ui/index.ts";
import { SaveReviewDialog } from "./ExportDialogs.tsx";
import { exportAs } from "./exporting.ts";
import { ReportDialog } from "./ReportDialog.tsx";

export function ExportMenu(): ReactNode {
  const summary = useStore(summaryIn);
  const onQueue = useStore(({ openId }) => openId === undefined);
  const simulated = useStore(({ simulation }) => simulation !== undefined);
  const openCase = useStore(openCaseIn)?.id;
  const hasNotes = useStore(({ reviewer }) => Object.keys(reviewer.results).length > 0);
  const nothing = !summary || summary.rows.length + summary.errors.length === 0;
  // The queue's exports ask which columns to hold, if it has any.
  const queue = summary?.queue.columns.length ? summary.queue : undefined;
  const asks = queue ? "…" : "";
  return (
    <MenuButton
      label="Export"
      choices={[
        {
          label: "Report to print or file (HTML)…",
          action: () => showDialog(<ReportDialog />),
          disabled: nothing,
        },
        { label: "Report for machines (JSON)", action: () => exportAs("json"), disabled: nothing },
        { label: "Graph (PNG)", action: () => exportAs("picture"), disabled: nothing || onQueue },
        {
          label: `Queue summary to print (HTML)${asks}`,
          action: () => (queue ? showDialog(<QueueSummaryDialog queue={queue} />) : exportAs("summary")),
          disabled: nothing || simulated,
        },
        {
          label: `Queue as a spreadsheet (CSV)${asks}`,
          action: () => (queue ? showDialog(<QueueCsvDialog queue={queue} />) : exportAs("csv")),
          disabled: nothing || simulated,
        },
        {
          label: "Partial disclosure…",
          action: () => showDialog(<DisclosureDialog id={openCase ?? ""} />),
          disabled: openCase === undefined || simulated,
        },
        {
          label: "Save the review (ZIP)…",
          action: () => showDialog(<SaveReviewDialog />),
          disabled: !summary || (nothing && !hasNotes) || simulated,
        },
      ]}
    />
  );
}
