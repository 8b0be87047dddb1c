import { type ReactNode, useState } from "react";
import { listOf } from "../../base/text.ts";
import { SIMULATION_ID } from "../../evidence/case/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { closeDialog } from "../store/dialog.ts";
import { useRemembered } from "../store/memory.ts";
import { activeReviewer, useStore } from "../store/store.ts";
import { Checkbox, FormDialog, SelectField, Text } from "../ui/index.ts";
import { DraftsWarning } from "./DraftsWarning.tsx";
import { exportAs } from "./exporting.ts";
import { FieldChooser } from "./FieldChooser.tsx";

const NO_COMPARISON = "none";

export function ReportDialog(): ReactNode {
  const openId = useStore((state) => state.openId);
  const id = useStore(({ simulation }) => (simulation ? SIMULATION_ID : openId));
  const reviewer = useStore(activeReviewer);
  const choices = useQuery("reportChoices", id);
  const { groups = [], submissions = [] } = choices ?? {};
  const [annex, setAnnex] = useState(false);
  const [withPayloads, setWithPayloads] = useState(false);
  const [show, setShow] = useState<string[]>([]);
  const [comparedInPane] = useRemembered(id ?? "", "copy to compare with", openId);
  const [wanted, setWanted] = useState(comparedInPane);
  const other = submissions.find((one) => one.id === wanted) ?? submissions[0];
  const compareWith = wanted === NO_COMPARISON ? undefined : other?.id;
  const options = { annex, withPayloads, show, compareWith };
  const preview = useQuery("reportPreview", id, { ...options, reviewer });
  const disclosed = groups.flatMap(({ label, fields }) =>
    fields
      .filter(({ name, isPrivate }) => isPrivate && show.includes(name))
      .map((one) => `${label} › ${one.label}`),
  );
  return (
    <FormDialog
      title="Export the report"
      className="report-modal"
      submitLabel="Save the report"
      canSubmit={choices !== undefined}
      onSubmit={() => exportAs("html", options).then(closeDialog)}
    >
      <DraftsWarning onlyId={openId} />
      <div className="report-dialog">
        <div className="stack">
          <p>
            One HTML file for {id === undefined ? "every result in the queue" : "this result"}. Open it in a
            browser to print it on A4 or save it as a PDF.
          </p>
          <Checkbox checked={annex} onChange={setAnnex}>
            Add the annex: hashes, checks and audit
          </Checkbox>
          {submissions.length > 0 && (
            <SelectField
              label="Compare with another submission"
              value={compareWith ?? NO_COMPARISON}
              options={[
                ...submissions.map((one) => [one.id, one.name] as const),
                [NO_COMPARISON, "No comparison"],
              ]}
              onChange={setWanted}
            />
          )}
          <Checkbox checked={withPayloads} onChange={setWithPayloads}>
            Include payload values, private ones too
          </Checkbox>
          {!withPayloads && groups.length > 0 && (
            <section aria-label="Values to show">
              <h3>Or choose values by field</h3>
              <p className="muted small">
                Only a rulebook marks a field private, so read the values before you tick them.
              </p>
              <FieldChooser groups={groups} show={show} onChange={setShow} />
            </section>
          )}
        </div>
        <div className="report-preview">
          <p className="muted small">{id === undefined ? "Preview of one of the results" : "Preview"}</p>
          <iframe
            title="Preview of the report"
            sandbox="allow-same-origin"
            srcDoc={preview}
            onLoad={({ currentTarget }) => showChosenValues(currentTarget)}
          />
        </div>
      </div>
      {(withPayloads || disclosed.length > 0) && (
        <Text as="p" className="callout open">
          {`The report will hold what may be personal data: ${withPayloads ? "every value of the records" : listOf(disclosed, 5)}.`}
        </Text>
      )}
    </FormDialog>
  );
}

/** They lie on a later page, and are what a tick changes. */
function showChosenValues({ contentDocument, contentWindow }: HTMLIFrameElement): void {
  const heading = contentDocument?.querySelector<HTMLElement>(".chosen-values");
  if (heading) contentWindow?.scrollTo(0, heading.offsetTop);
}
