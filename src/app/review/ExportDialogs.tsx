import { type ReactNode, useState } from "react";
import { closeDialog } from "../store/dialog.ts";
import { useStore } from "../store/store.ts";
import { Modal } from "../ui/Modal.tsx";
import { exportAs } from "./exporting.ts";

export function HtmlReportDialog(): ReactNode {
  const onQueue = useStore(({ openId }) => openId === undefined);
  const [withPayloads, setWithPayloads] = useState(false);
  return (
    <Modal title="Export the report" onClose={closeDialog}>
      <p>
        One HTML file for {onQueue ? "every result in the queue" : "this result"}, with no scripts. Open it in
        a browser to print it on A4 or save it as a PDF.
      </p>
      <label className="row">
        <input
          type="checkbox"
          checked={withPayloads}
          onChange={({ target }) => setWithPayloads(target.checked)}
        />
        Include payload values, which may be patient data
      </label>
      <div className="row end">
        <button
          type="button"
          className="primary"
          onClick={() => exportAs("html", withPayloads).then(closeDialog)}
        >
          Save the report
        </button>
      </div>
    </Modal>
  );
}

export function SaveReviewDialog(): ReactNode {
  return (
    <Modal title="Save the review" onClose={closeDialog}>
      <p>
        One ZIP with the evidence, the trust that you used, your notes and the report. Open it here later to
        carry on.
      </p>
      <p className="callout open">
        The evidence is saved exactly as it came, with any patient data and credentials in it unmasked. Keep
        the file as you would keep the evidence.
      </p>
      <div className="row end">
        <button type="button" className="primary" onClick={() => exportAs("review").then(closeDialog)}>
          Save the ZIP
        </button>
      </div>
    </Modal>
  );
}
