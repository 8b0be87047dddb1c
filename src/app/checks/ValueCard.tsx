import { Fragment, type ReactNode } from "react";
import { numberText } from "../../base/amounts.ts";
import { inSentence } from "../../base/text.ts";
import type { Finding } from "../../report/report.ts";
import { openResult, selectFinding } from "../store/selection.ts";
import { Button, keyed, Link, Muted, Text } from "../ui/index.ts";

/** The values that a rule compared, the one at fault first. Each leads to its event. */
export function ValueCard({ finding }: { finding: Finding }): ReactNode {
  const { values = [], expected } = finding;
  if (values.length === 0) return null;
  const isReadable = finding.code !== "VALUE_UNREADABLE";
  return (
    <table className="value-card" data-testid="values">
      <tbody>
        {keyed(values, ({ path }) => path).map(([key, { record, label, type, value, node }], index) => (
          <Fragment key={key}>
            <tr>
              <th scope="row">
                <Button className="link" onClick={() => selectFinding(finding, node || undefined)}>
                  <Text>{record}</Text> <Muted>{inSentence(label)}</Muted>
                </Button>
              </th>
              <Text as="td">
                {type === "number" && isReadable ? numberText({ label, value }, values) : value}
              </Text>
            </tr>
            {index === 0 && expected !== undefined && (
              <tr className="expected">
                <th scope="row">Expected</th>
                <Text as="td">{expected}</Text>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

export function OtherCases({ finding }: { finding: Finding }): ReactNode {
  return (
    finding.other_cases && (
      <p className="row wrap">
        <span className="muted">Also in</span>
        {finding.other_cases.map(({ result, case_id }) => (
          <Link key={result} onClick={() => openResult(result)}>
            {case_id}
          </Link>
        ))}
      </p>
    )
  );
}
