import type { ReactNode } from "react";
import { capitalize } from "../../base/text.ts";
import { ORIGIN_WORDS } from "../../report/outcome.ts";
import type { Origin } from "../../report/report.ts";
import { Button } from "../ui/index.ts";

const EFFECTS: Partial<Record<Origin, string>> = {
  "own-records": "Anchors the case",
  custodian: "Anchors the case",
  sender: "Is compared, but anchors nothing",
};

interface Props {
  question: string;
  onChoose: (origin: Origin) => void;
}

/** Each button names an origin and starts to use the root. There is no default, so the reviewer has to choose. */
export function OriginButtons({ question, onChoose }: Props): ReactNode {
  return (
    <fieldset className="origins row wrap">
      <legend>{question}</legend>
      {(Object.keys(EFFECTS) as Origin[]).map((origin) => (
        <Button key={origin} title={EFFECTS[origin]} onClick={() => onChoose(origin)}>
          {capitalize(ORIGIN_WORDS[origin])}
        </Button>
      ))}
    </fieldset>
  );
}
