import { MailQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { listOf } from "../../base/text.ts";
import type { Offer } from "../../verify/offers.ts";
import { adopt } from "../store/inputs.ts";
import { useRemembered } from "../store/memory.ts";
import { Button, Scroller, Text } from "../ui/index.ts";
import { OriginButtons } from "./OriginButtons.tsx";

const OFFERS_SHOWN = 20;

/** Lists trust that came with the evidence. It is not used until the reviewer adopts it. */
export function Offers({ offers }: { offers: readonly Offer[] }): ReactNode {
  const [declined, setDeclined] = useRemembered<readonly string[]>("", "offers declined", []);
  const waiting = offers
    .filter(({ id, adoptedAs, addsNothing }) => !adoptedAs && !addsNothing && !declined.includes(id))
    .slice(0, OFFERS_SHOWN);
  if (waiting.length === 0) return null;
  return (
    <Scroller label="Trust on offer" className="problems">
      {waiting.map(({ id, inputs, description, asksOrigin, fromSavedReview }) => (
        <div key={id} className="strip" data-testid="offer">
          <MailQuestion />
          <div className="stack tight grow">
            <p>
              <Text as="strong">{listOf(inputs, 2)}</Text>{" "}
              {fromSavedReview ? "was saved with" : "came with the evidence, giving"}{" "}
              <Text>{description}</Text>. None of it is used until you adopt it.
            </p>
            {asksOrigin && (
              <OriginButtons
                question="To adopt it, say where it came from:"
                onChoose={(origin) => adopt(id, origin)}
              />
            )}
          </div>
          {!asksOrigin && (
            <Button onClick={() => adopt(id, "own-records")}>I have checked it: trust it</Button>
          )}
          <Button onClick={() => setDeclined([...declined, id])}>Do not use</Button>
        </div>
      ))}
    </Scroller>
  );
}
