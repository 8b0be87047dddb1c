import { IdCard } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import { UNIDENTIFIED } from "../../evidence/traffic/index.ts";
import type { ShownConversation } from "../engine/queries/traffic.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Button, keyed, Note, Text, ToneIcon, useReveal } from "../ui/index.ts";

export function ConversationCard({ conversation }: { conversation: ShownConversation }): ReactNode {
  const { entry, key, from, to, method, card, turns, moreTurns, coverage, event } = conversation;
  const selected = useStore(({ selection }) => selection.key === key);
  const parties = (
    <>
      <Text>{from}</Text> → <Text>{to}</Text>
    </>
  );
  return (
    <article
      ref={useReveal<HTMLElement>(selected)}
      className="card conversation stack tight"
      data-testid="conversation"
      aria-current={selected}
    >
      <div className="row wrap">
        <span className="muted small word">Entry {entry}</span>
        <p className="grow">
          {event ? (
            <>
              <Text as="strong">{event.name}</Text>{" "}
              <Text as="span" className="muted small">
                {event.id}
              </Text>{" "}
              · {from === UNIDENTIFIED ? <Text>{to}</Text> : parties}
            </>
          ) : (
            <strong>{parties}</strong>
          )}
        </p>
        <Text as="code">{method}</Text>
        {coverage && (
          <span className="small">
            <CoverageMark coverage={coverage} spelled />
          </span>
        )}
        <Button
          className="link word"
          aria-label={`Raw JSON of entry ${entry}`}
          onClick={() => selectElement(key)}
        >
          Raw JSON
        </Button>
      </div>
      {event && event.faults.length > 0 && (
        <p className="row toned bad">
          <ToneIcon tone="bad" /> <Text>{`Its event fails: ${event.faults.join(", ")}`}</Text>
        </p>
      )}
      {card && (
        <p className="callout plain small">
          <IdCard />{" "}
          <span>
            <strong>Agent Card.</strong> <Text>{card}</Text>
          </span>
        </p>
      )}
      {keyed(turns, ({ heading }) => heading).map(([turnKey, { side, heading, parts }]) => (
        <div key={turnKey} className={`turn ${side}`}>
          <Note>{heading}</Note>
          {keyed(parts, ({ text }) => text).map(([partKey, { kind, text }]) => (
            <Text as="p" key={partKey} className={kind === "text" ? undefined : "mono"}>
              {text}
            </Text>
          ))}
        </div>
      ))}
      {moreTurns > 0 && <p className="muted small">and {count(moreTurns, "more event")}</p>}
    </article>
  );
}
