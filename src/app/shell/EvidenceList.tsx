import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { groupBy } from "../../base/collections.ts";
import { formatNumber } from "../../base/text.ts";
import type { Row } from "../engine/summary.ts";
import { closeFiles } from "../store/inputs.ts";
import { openResult } from "../store/selection.ts";
import { activeInputs, summaryIn, useStore } from "../store/store.ts";
import { Button, Text, ToneIcon, useCloseDropDown } from "../ui/index.ts";
import { Entry } from "./Entry.tsx";
import { browse } from "./FileInputs.tsx";
import { FileNotesLink } from "./FileNotes.tsx";
import { fileGroups } from "./file-groups.ts";

const RESULTS_PER_FILE = 4;

export function EvidenceList(): ReactNode {
  const { evidence } = useStore(activeInputs);
  const summary = useStore(summaryIn);
  const openId = useStore((state) => state.openId);
  const rows = summary?.rows ?? [];
  const listed = rows.concat(summary?.innerRows ?? []);
  return (
    <section className="stack tight">
      <h2>Evidence</h2>
      <p className="muted small">What the other party sent.</p>
      <ul className="bare">
        {fileGroups(evidence, summary?.digests).map(({ label, files }) => {
          const ids = new Set(files.map(({ id }) => id));
          return (
            <Entry key={files[0].id} label={label} onRemove={() => closeFiles([...ids])}>
              <Results rows={listed.filter(({ fileId }) => ids.has(fileId))} openId={openId} />
            </Entry>
          );
        })}
      </ul>
      <FileNotesLink />
      <Button onClick={() => browse("evidence-input")}>
        <Plus /> Add evidence
      </Button>
    </section>
  );
}

/** Results with the same subject are told apart by file name, leaving out the folders that they all share. */
function TwinName({ input, twins }: { input: string; twins: readonly Row[] }): ReactNode {
  if (twins.length < 2) return null;
  const shared = [...input.matchAll(/\//g)]
    .map(({ index }) => input.slice(0, index + 1))
    .findLast((folder) => twins.every((twin) => twin.input.startsWith(folder)));
  return (
    <span className="twin-name muted small">
      {" "}
      <Text>{input.slice(shared?.length)}</Text>
    </span>
  );
}

function Results({ rows, openId }: { rows: Row[]; openId: string | undefined }): ReactNode {
  const shown = rows.filter(({ id }, index) => index < RESULTS_PER_FILE || id === openId);
  const bySubject = groupBy(rows, ({ subject }) => subject);
  const close = useCloseDropDown();
  const open = (id: string): void => {
    close();
    openResult(id);
  };
  return (
    <>
      {shown.map(({ id, tone, outcome, subject, input, parent }) => (
        <Button
          key={id}
          className={parent ? "list-item inner" : "list-item"}
          aria-current={id === openId}
          onClick={() => open(id)}
        >
          <ToneIcon tone={tone} label={outcome} />
          <span className="clipped">
            <Text>{subject}</Text>
            <TwinName input={input} twins={bySubject.get(subject) ?? []} />
          </span>
        </Button>
      ))}
      {rows.length > shown.length && (
        <p className="muted small">and {formatNumber(rows.length - shown.length)} more</p>
      )}
    </>
  );
}
