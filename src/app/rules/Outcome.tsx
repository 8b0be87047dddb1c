// How a rule fares, on the case that is shown and on the queue.

import type { ReactNode } from "react";
import { count, formatNumber } from "../../base/text.ts";
import type { Trial } from "../../evidence/case/authoring/index.ts";
import { useQuery } from "../engine/use-query.ts";
import { Link, Text, Texts, ToneIcon } from "../ui/index.ts";

interface Props {
  caseId: string;
  /** A rulebook of this rule alone. */
  text: string;
}

type FullProps = Props & { onShowCase: (id: string) => void };

const LOOKS = {
  holds: { tone: "good", words: "Holds" },
  fails: { tone: "bad", words: "Fails" },
  "not applied": { tone: "plain", words: "Not applied" },
  altered: { tone: "plain", words: "Not tried" },
} as const;

export function ShortOutcome({ caseId, text }: Props): ReactNode {
  const trial = useQuery("ruleTrial", caseId, text);
  if (!trial?.here) return <span className="outcome" />;
  const { tone, words } = LOOKS[trial.here.outcome];
  return (
    <span className="outcome small" data-testid="rule-outcome">
      <span className={tone === "bad" ? "row toned bad" : "row"}>
        <ToneIcon tone={tone} /> {words} here
      </span>
      <span className={trial.counts.fails > 0 ? "in-queue toned bad" : "in-queue muted"}>
        {queueInWords(trial)}
      </span>
    </span>
  );
}

function queueInWords({ counts }: Trial): string {
  const { holds, fails, altered } = counts;
  const tried = holds + fails + counts["not applied"];
  if (tried + altered < 2) return "";
  const parts = [
    `${fails > 0 ? "Fails" : "Holds"} in ${formatNumber(fails || holds)} of ${count(tried, "case")}`,
    fails === 0 && holds < tried && `${formatNumber(tried - holds)} not applied`,
    altered > 0 && `${count(altered, "altered case")} not tried`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function FullOutcome({ caseId, text, onShowCase }: FullProps): ReactNode {
  const trial = useQuery("ruleTrial", caseId, text);
  if (!trial?.here) return null;
  const { here, counts, failing } = trial;
  const { tone } = LOOKS[here.outcome];
  const unlisted = counts.fails - failing.length - Number(here.outcome === "fails");
  return (
    <div className={`callout ${tone}`} role="status">
      <ToneIcon tone={tone} />
      <div className="stack tight grow">
        <Text as="p">{`${here.subject}: ${here.summary}.`}</Text>
        <Texts as="p">{here.messages}</Texts>
        {failing.length > 0 && (
          <p className="row wrap">
            {here.outcome === "fails" ? "It also fails in" : "It fails in"}
            {failing.map(({ id, subject }) => (
              <Link key={id} onClick={() => onShowCase(id)}>
                {subject}
              </Link>
            ))}
            {unlisted > 0 && `and ${formatNumber(unlisted)} more`}
          </p>
        )}
      </div>
    </div>
  );
}
