import { zipSync } from "fflate";
import { Check, Download, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { baseName, fileNamePart } from "../../base/file-name.ts";
import { count, listOf, quote } from "../../base/text.ts";
import { inFolders, rootsCsv } from "../../export/sealed-files.ts";
import type { SealedCase } from "../../report/sealing.ts";
import type { SealOutcome } from "../engine/sealing.ts";
import { askIf } from "../store/unsaved-work.ts";
import {
  Button,
  Checkbox,
  Hash,
  keyed,
  Modal,
  Muted,
  Problem,
  Scroller,
  saveFile,
  Text,
} from "../ui/index.ts";

/** Those with a warning come first, and the list of roots has the rest. */
const CASES_LISTED = 100;

interface Props {
  outcome: SealOutcome;
  holdsWork: boolean;
  onBack: () => void;
}

export function SealedCases({ outcome, holdsWork, onBack }: Props): ReactNode {
  const { cases, conflicts, unsealed } = outcome;
  const failing = cases.filter(({ reasonCodes }) => reasonCodes.length > 0).length;
  const [accepted, setAccepted] = useState(failing === 0);
  const [saved, setSaved] = useState<readonly string[]>([]);
  const files = filesOf(cases);
  // Sealing again gives other salts and so other roots, which would not fit a file that is saved already.
  const isUnsaved = saved.length < files.length;
  const listed = cases.toSorted((a, b) => b.warnings.length - a.warnings.length).slice(0, CASES_LISTED);
  return (
    <Modal title={`Sealed ${count(cases.length, "case")}`} wide holdsWork={holdsWork || isUnsaved}>
      <p className="muted">
        {cases.length === 0
          ? "The parts add nothing to what is sealed."
          : "Save both files, and keep them apart. The second is for a records office or custodian: a root that travels with its evidence proves nothing."}
      </p>
      {failing > 0 && (
        <Checkbox checked={accepted} onChange={setAccepted}>
          {cases.length === 1
            ? "Seal it although it fails its profile"
            : `Seal them although ${count(failing, "case")} will be rejected`}
        </Checkbox>
      )}
      <div className="row wrap">
        {files.map(({ label, save }) => (
          <Button
            key={label}
            className={saved.includes(label) ? undefined : "primary"}
            disabled={!accepted}
            onClick={() => {
              save();
              setSaved([...saved.filter((other) => other !== label), label]);
            }}
          >
            {saved.includes(label) ? <Check /> : <Download />} Save {label}
          </Button>
        ))}
        <span className="grow" />
        <Button onClick={() => askIf(isUnsaved, "What was sealed has not been saved.", onBack)}>Back</Button>
      </div>
      <Scroller label="What was sealed" className="stack tight sealed-cases">
        {keyed(conflicts, String).map(([key, conflict]) => (
          <Problem key={key} className="callout" message={conflict} />
        ))}
        {unsealed.length > 0 && (
          <Muted>{`Passed over, with no bundle to extend: ${listOf(unsealed.map(quote))}.`}</Muted>
        )}
        {keyed(listed, ({ root }) => root).map(([key, sealed]) => (
          <Sealed key={key} sealed={sealed} />
        ))}
        {cases.length > listed.length && (
          <p className="muted">And {count(cases.length - listed.length, "more case")}.</p>
        )}
      </Scroller>
    </Modal>
  );
}

/** What goes to the reviewer, and what stays with the records office. */
function filesOf(cases: readonly SealedCase[]): { label: string; save: () => void }[] {
  const [first, another] = cases;
  if (!first) return [];
  if (another) {
    const all = (): Entry[] => inFolders(cases).flatMap((one) => entriesOf(one, `${one.folder}/`));
    return [
      { label: `the ${cases.length} bundles`, save: () => saveZip("bundles.zip", all()) },
      { label: "the roots", save: () => saveFile("roots.csv", rootsCsv(cases), "text/csv") },
    ];
  }
  const stem =
    fileNamePart(first.caseId) + (first.extends.length > 0 ? `.edition-${first.extends.length + 1}` : "");
  const json = (role: "bundle" | "manifest"): ReturnType<typeof filesOf>[number] => ({
    label: `the ${role}`,
    save: () => saveFile(`${stem}.${role}.json`, new Uint8Array(first[role]), "application/json"),
  });
  const withDocuments = {
    label: `the bundle with ${count(first.documents.length, "document")}`,
    save: (): void => saveZip(`${stem}.bundle.zip`, entriesOf(first, "")),
  };
  return [first.documents.length > 0 ? withDocuments : json("bundle"), json("manifest")];
}

type Entry = [path: string, bytes: Uint8Array];

function entriesOf({ bundle, documents }: SealedCase, folder: string): Entry[] {
  const files = [{ name: "bundle.json", bytes: bundle }, ...documents];
  return files.map(({ name, bytes }) => [folder + name, bytes]);
}

function saveZip(name: string, entries: readonly Entry[]): void {
  saveFile(name, new Uint8Array(zipSync(Object.fromEntries(entries), { level: 1 })), "application/zip");
}

function Sealed({ sealed }: { sealed: SealedCase }): ReactNode {
  const { caseId, root, documents, warnings } = sealed;
  return (
    <div className="card stack tight" data-testid="sealed">
      <div className="row spread wrap">
        <h3>
          Case <Text>{caseId}</Text>
          {sealed.extends.length > 0 && `, edition ${sealed.extends.length + 1}`}
        </h3>
        <span>
          Root <Hash value={root} />
        </span>
      </div>
      {documents.length > 0 && (
        <Text as="p">{`It commits to ${listOf(documents.map(({ name }) => baseName(name)))}.`}</Text>
      )}
      {keyed(warnings, (warning) => warning).map(([key, warning]) => (
        <p key={key} className="callout open">
          <TriangleAlert /> <Text>{warning}</Text>
        </p>
      ))}
    </div>
  );
}
