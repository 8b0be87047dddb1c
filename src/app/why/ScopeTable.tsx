import type { ReactNode } from "react";
import { capitalize } from "../../base/text.ts";
import { type Detection, SCOPES } from "../../evidence/case/index.ts";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { Scroller } from "../ui/index.ts";

const WORDS: Record<Detection, string> = { detects: "✓ catches", depends: "△ depends", misses: "✗ misses" };

export function ScopeTable({ id }: PaneProps): ReactNode {
  const table = useQuery("scopes", id);
  const cells = (detections: readonly Detection[]): ReactNode =>
    SCOPES.map((scope, index) => (
      <td key={scope} className="word">
        {WORDS[detections[index] ?? "misses"]}
      </td>
    ));
  return (
    table && (
      <Scroller label="Narrower verifiers" className="reading stack tight">
        <h3>Would a narrower verifier have caught this?</h3>
        <p className="muted small">
          The four verifier scopes of the A2A-CaseVerify paper, worked out from the checks that failed.
          “Depends” turns on which fields that verifier commits to or checks.
        </p>
        <table className="data" data-testid="scopes">
          <thead>
            <tr>
              <th>Failure</th>
              {SCOPES.map((scope) => (
                <th key={scope}>{scope}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(({ failure, codes, detections }) => (
              <tr key={failure}>
                <td title={codes.join(", ")}>{capitalize(failure)}</td>
                {cells(detections)}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">This bundle</th>
              {cells(table.overall)}
            </tr>
          </tfoot>
        </table>
      </Scroller>
    )
  );
}
