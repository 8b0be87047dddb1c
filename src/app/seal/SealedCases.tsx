import { Download, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { fileNamePart } from "../../base/file-name.ts";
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

function Sealed({ sealed }: { sealed: SealedCase }): ReactNode {
  const { caseId, root, bundle, manifest, warnings, reasonCodes } = sealed;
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
      {warnings.map((warning) => (
        <p key={warning} className="callout open">
          <TriangleAlert /> <Text>{warning}</Text>
        </p>
      ))}
      {reasonCodes.length > 0 && (
        <Checkbox checked={accepted} onChange={setAccepted}>
          Seal it although it fails its profile
        </Checkbox>
      )}
      <div className="row">
        {saving("bundle", bundle)}
        {saving("manifest", manifest)}
      </div>
    </div>
  );
}
