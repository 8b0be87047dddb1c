import { GitCompare } from "lucide-react";
import type { ReactNode } from "react";
import { count, formatNumber, shortHash, visible } from "../../base/text.ts";
import type { Rivals } from "../../trust/versions.ts";
import type { RivalOutcomes } from "../../verify/rival-outcomes.ts";
import { useQuery } from "../engine/use-query.ts";
import { withdraw } from "../store/inputs.ts";
import { Button, Note, Scroller, Text } from "../ui/index.ts";

const CASES_LISTED = 200;

/** Asks which of two versions of a rulebook or a table to use, and shows the cases that depend on the answer. */
export function ChooseVersion({ rivals: { subject, versions } }: { rivals: Rivals }): ReactNode {
  const compared = useQuery("versionsCompared");
  const choose = (chosen: string): void =>
    withdraw(versions.map(({ digest }) => digest).filter((digest) => digest !== chosen));
  return (
    <section className="continue choose-version" aria-label="Choose a version">
      <GitCompare />
      <div className="stack tight grow">
        <h2>
          Which version of <Text>{subject}</Text> should be used?
        </h2>
        <p role="status">{compared ? inWords(compared) : "Judging the cases under each…"}</p>
        <Scroller label="Decisions under each version">
          <table className="data">
            <thead>
              <tr>
                <th scope="col">Case</th>
                {versions.map(({ digest, label, source }, index) => (
                  <th key={digest} scope="col">
                    <Text as="p">{label}</Text>
                    <Note>{`${source}, ${shortHash(digest)}`}</Note>
                    <Button aria-label={visible(`Use this one: ${label}`)} onClick={() => choose(digest)}>
                      Use this one
                    </Button>
                    <Text as="p" className="toned open small">
                      {compared?.faults[index] ?? ""}
                    </Text>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {compared?.differing.slice(0, CASES_LISTED).map(({ id, subject: caseId, outcomes }) => (
                <tr key={id}>
                  <Text as="td" className="word">
                    {caseId}
                  </Text>
                  {versions.map(({ digest }, index) => (
                    <td key={digest}>
                      {outcomes[index]?.decision ?? "Not judged"}{" "}
                      <Text as="code" className="muted">
                        {outcomes[index]?.reason_codes.join(" ") ?? ""}
                      </Text>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      </div>
    </section>
  );
}

function inWords({ cases, differing }: RivalOutcomes): string {
  if (differing.length === 0)
    return cases > 0 ? `They agree on ${cases > 1 ? "all " : ""}${count(cases, "case")}.` : "";
  const decisions = differing.filter(({ outcomes }) =>
    outcomes.some((one) => one?.decision !== outcomes[0]?.decision),
  );
  const others = differing.length - decisions.length;
  return [
    `The decision differs in ${formatNumber(decisions.length)} of ${count(cases, "case")}`,
    others > 0 ? `, and only the reasons in ${formatNumber(others)}.` : ".",
    differing.length > CASES_LISTED ? ` The first ${CASES_LISTED} are listed.` : "",
  ].join("");
}
