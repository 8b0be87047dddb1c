import { type ReactNode, useMemo, useState } from "react";
import { count } from "../../base/text.ts";
import { headlineFor, isNewTo, type Pattern, type Search } from "../../evidence/case/patterns/index.ts";
import type { PatternBook } from "../engine/queries/patterns.ts";
import { closeDialog } from "../store/dialog.ts";
import { openResult } from "../store/selection.ts";
import { rowThatWas, summaryIn, useStore } from "../store/store.ts";
import { Button, Modal, Scroller } from "../ui/index.ts";
import { AcceptAll, PatternList } from "./PatternList.tsx";
import { applyPatterns, saveRulebook } from "./pattern-book.ts";

/** It keeps its own copy of the search, and so stays as it is while each new rule has the queue verified again. */
export function PatternDialog({ search, start }: { search: Search; start: PatternBook }): ReactNode {
  const { searched, patterns } = search;
  const [book, setBook] = useState(start);
  const summary = useStore(summaryIn);
  const totals = summary?.totals.sentence;
  const fresh = useMemo(() => patterns.filter((one) => isNewTo(book.draft, one)), [patterns, book]);
  const actions = {
    fresh,
    isBusy: totals === undefined,
    onAccept: (some: readonly Pattern[]): void => setBook(applyPatterns(book, some)),
    onShowCase: (id: string): void => {
      closeDialog();
      openResult((summary && rowThatWas(summary, id)?.id) ?? id);
    },
  };
  return (
    <Modal title="Patterns" className="pattern-modal">
      <p>
        <strong>{headlineFor(searched, patterns)}</strong>{" "}
        <span className="muted">
          A pattern is only what most cases do. Make it a rule if a sound case must keep it.
        </span>
      </p>
      <Scroller label="The patterns">
        <PatternList patterns={patterns} {...actions} />
      </Scroller>
      <div className="row">
        <p className="grow small muted" role="status">
          {book.inUse
            ? `${count(patterns.length - fresh.length, "pattern")} accepted. ${totals ?? "Verifying…"}`
            : "No decision changes until you accept a pattern."}
        </p>
        <Button disabled={!book.inUse} onClick={() => saveRulebook(book)}>
          Save the rulebook
        </Button>
        <AcceptAll {...actions} />
      </div>
    </Modal>
  );
}
