import type { ReactNode } from "react";
import { TONE_MARKS } from "../../report/outcome.ts";
import type { TimelineStep } from "../../views/detail-view.ts";
import { keyed, Text } from "../ui/index.ts";
import { ElementLink } from "./ElementLink.tsx";

interface Props {
  parties: [string, string];
  steps: TimelineStep[];
}

/** One party's steps stand on the left of the line, the other's on the right, and pauses and gaps across it. */
export function Timeline({ parties, steps }: Props): ReactNode {
  return (
    <ol className="bare timeline">
      {keyed(steps, ({ title }) => title).map(
        ([reactKey, { key, tone, party, title, detail, time, tags }]) => (
          <li key={reactKey} className={`party-${party ?? "none"}`}>
            <div className={`step ${tone}`}>
              <p className="row spread">
                <strong>
                  <ElementLink target={{ key }}>{title}</ElementLink>
                </strong>
                {party !== undefined && <span className="muted small">{parties[party]}</span>}
              </p>
              <p className="muted">
                <Text>{detail}</Text>{" "}
                {time && (
                  <Text as="span" className="word small">
                    {time}
                  </Text>
                )}
              </p>
              {tags.length > 0 && (
                <p className={`small toned ${tone}`}>
                  {TONE_MARKS[tone]} <Text>{tags.join(", ")}</Text>
                </p>
              )}
            </div>
          </li>
        ),
      )}
    </ol>
  );
}
