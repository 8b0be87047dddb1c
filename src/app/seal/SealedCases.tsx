import { zipSync } from "fflate";
import { Download, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { baseName, fileNamePart } from "../../base/file-name.ts";
import { count, listOf } from "../../base/text.ts";
import type { SealedCase } from "../../report/sealing.ts";
import { Button, Checkbox, Hash, keyed, saveFile, Text } from "../ui/index.ts";

export function SealedCases({ cases }: { cases: readonly SealedCase[] }): ReactNode {
  return (
    <>
      {keyed(cases, ({ root }) => root).map(([key, sealed]) => (
        <Sealed key={key} sealed={sealed} />
      ))}
      <p className="muted">
        Keep the two files apart. Give the manifest to a records office or custodian: a root that travels with
        its evidence proves nothing.
      </p>
    </>
  );
}

/** One ZIP for the reviewer. The manifest stays out of it. */
function saveDelivery({ caseId, bundle, documents }: SealedCase): void {
  const entries = Object.fromEntries([
    ["bundle.json", bundle],
    ...documents.map(({ name, bytes }) => [name, bytes]),
  ]);
  saveFile(
    `${fileNamePart(caseId)}.bundle.zip`,
    new Uint8Array(zipSync(entries, { level: 1 })),
    "application/zip",
  );
}

function Sealed({ sealed }: { sealed: SealedCase }): ReactNode {
  const { caseId, root, bundle, manifest, documents, warnings, reasonCodes } = sealed;
  const [accepted, setAccepted] = useState(reasonCodes.length === 0);
  const saving = (role: string, bytes: Uint8Array): ReactNode => (
    <Button
      disabled={!accepted}
      onClick={() =>
        saveFile(`${fileNamePart(caseId)}.${role}.json`, new Uint8Array(bytes), "application/json")
      }
    >
      <Download /> Save the {role}
    </Button>
  );
  return (
    <div className="card stack tight" data-testid="sealed">
      <h3>
        Case <Text>{caseId}</Text>
      </h3>
      <p>
        Root <Hash value={root} />
      </p>
      {documents.length > 0 && (
        <Text as="p">{`It commits to ${listOf(documents.map(({ name }) => baseName(name)))}.`}</Text>
      )}
      {keyed(warnings, (warning) => warning).map(([key, warning]) => (
        <p key={key} className="callout open">
          <TriangleAlert /> <Text>{warning}</Text>
        </p>
      ))}
      {reasonCodes.length > 0 && (
        <Checkbox checked={accepted} onChange={setAccepted}>
          Seal it although it fails its profile
        </Checkbox>
      )}
      <div className="row">
        {documents.length === 0 ? (
          saving("bundle", bundle)
        ) : (
          <Button disabled={!accepted} onClick={() => saveDelivery(sealed)}>
            <Download /> Save the bundle with {count(documents.length, "document")}
          </Button>
        )}
        {saving("manifest", manifest)}
      </div>
    </div>
  );
}
