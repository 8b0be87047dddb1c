// The patterns of a search, each with the cases that break it. The queue's dialog and the rulebook editor both show it.
import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatNumber } from "../../base/text.ts";
import { type Pattern, tallyFor } from "../../evidence/case/patterns/index.ts";
import { Button, keyed, Link, Text, ToneIcon } from "../ui/index.ts";

const CASES_AT_FIRST = 1;

interface Actions {
  /** Those that the rulebook does not have yet. */
  fresh: readonly Pattern[];
  isBusy?: boolean;
  onAccept: (patterns: readonly Pattern[]) => void;
  /** Without it, a case's name leads nowhere. */
  onShowCase?: (id: string) => void;
}

export function PatternList({ patterns, ...actions }: Actions & { patterns: readonly Pattern[] }): ReactNode {
  return (
    <ul className="bare pattern-list">
      {keyed(patterns, ({ sentence }) => sentence).map(([key, pattern]) => (
        <Item key={key} pattern={pattern} {...actions} />
      ))}
    </ul>
  );
}

function Item({ pattern, fresh, isBusy, onAccept, onShowCase }: Actions & { pattern: Pattern }): ReactNode {
  const { sentence, breaking } = pattern;
  const [showsAll, setShowsAll] = useState(false);
  const isNew = fresh.includes(pattern);
  const canAccept = isNew && !isBusy;
  const shown = showsAll ? breaking : breaking.slice(0, CASES_AT_FIRST);
  return (
    <li data-testid="pattern" className={breaking.length > 0 ? "broken" : undefined}>
      <div className="row">
        <Text as="p" className="grow">
          {sentence}
        </Text>
        <span className={`row word small ${breaking.length > 0 ? "toned open" : "muted"}`}>
          {breaking.length > 0 && <ToneIcon tone="open" />} {tallyFor(pattern)}
        </span>
        <Button
          className={isNew ? "accept" : "accept done"}
          aria-disabled={!canAccept}
          onClick={() => canAccept && onAccept([pattern])}
        >
          {!isNew && <Check />} {isNew ? "Make it a rule" : "Now a rule"}
        </Button>
      </div>
      {shown.map(({ id, subject, messages }, index) => (
        <p key={id} className="breaking-case small">
          {onShowCase ? (
            <Link onClick={() => onShowCase(id)}>{subject}</Link>
          ) : (
            <Text as="strong">{subject}</Text>
          )}{" "}
          <Text>{messages.join(" ")}</Text>{" "}
          {breaking.length > CASES_AT_FIRST && index === CASES_AT_FIRST - 1 && (
            <Button className="link word" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Show fewer" : `Show ${formatNumber(breaking.length - CASES_AT_FIRST)} more`}
            </Button>
          )}
        </p>
      ))}
    </li>
  );
}

export function AcceptAll({ fresh, isBusy, onAccept }: Actions): ReactNode {
  const canAccept = fresh.length > 0 && !isBusy;
  return (
    <Button className="primary word" aria-disabled={!canAccept} onClick={() => canAccept && onAccept(fresh)}>
      Accept all{fresh.length > 0 && ` ${formatNumber(fresh.length)}`}
    </Button>
  );
}
