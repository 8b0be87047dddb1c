import { ChevronDown, ChevronUp, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capitalize, count } from "../../base/text.ts";
import { outcomeOf, toneOf } from "../../report/outcome.ts";
import type { CodeGroup } from "../../views/overview.ts";
import { openResult } from "../store/selection.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { KeyPrompt } from "../trust/KeyPrompt.tsx";
import { Button, IconButton, Text, ToneIcon } from "../ui/index.ts";
import { BannerFacts } from "./BannerFacts.tsx";
import { EditionLine } from "./EditionLine.tsx";
import type { PaneProps } from "./pane-props.ts";

/** A case's banner keeps to two lines until it is opened, which leaves the rest of the screen to the graph. */
export function Banner({ id, overview }: Pick<PaneProps, "id" | "overview">): ReactNode {
  const { result, words, questions, qualifiers, limits } = overview;
  const isCase = result.kind === "case";
  const [isOpen, setOpen] = useState(!isCase);
  const tone = toneOf(result);
  const rejectedTwin = useStore((state) =>
    summaryIn(state)?.rows.find(
      (row) => row.id !== id && row.kind === "case" && row.subject === result.subject && row.tone === "bad",
    ),
  );
  return (
    <section className={`banner column ${tone} ${isOpen ? "" : "brief"}`} aria-label="Decision">
      <div className="verdict row">
        <div className="row grow" role="status">
          <h2 className="row" data-testid="decision">
            <ToneIcon tone={tone} /> {outcomeOf(result)}
            {result.simulation && <small> (simulated)</small>}
          </h2>
          <Text as="p">{result.summary}</Text>
        </div>
        {!isOpen && qualifiers.length > 0 && (
          <Button className="caveats open" onClick={() => setOpen(true)}>
            <TriangleAlert /> <Text>{gistOf(qualifiers)}</Text>
          </Button>
        )}
        {isCase && tone !== "bad" && !result.simulation && rejectedTwin && (
          <Button className="caveats open" onClick={() => openResult(rejectedTwin.id)}>
            <TriangleAlert /> Another submission is rejected
          </Button>
        )}
        {isCase && (
          <IconButton
            icon={isOpen ? ChevronUp : ChevronDown}
            label="Details of the decision"
            className="no-print"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        )}
      </div>
      <EditionLine result={result} />
      {result.custody && (isOpen || hasCustody(result)) && (
        <Text as="p" className="muted">
          {result.custody.summary}
        </Text>
      )}
      <BannerFacts id={id} overview={overview} inFull={isOpen} />
      {isOpen && (
        <>
          {[
            ...questions.map(({ code, question, ask }) => ({ code, meaning: `${question} ${ask}` })),
            ...qualifiers,
          ].map(({ code, meaning }) => (
            <p key={code} className="banner-qualifier with-icon">
              <TriangleAlert />{" "}
              <span>
                <Text>{meaning}</Text> <code>{code}</code>
              </span>
            </p>
          ))}
          <p className="muted small">
            {result.parent &&
              result.advisory &&
              "This was found inside a case, whose own codes say what it means for the decision. "}
            {limits}
          </p>
        </>
      )}
      {words.anchoringKey && <KeyPrompt result={result} wanted={words.anchoringKey} />}
    </section>
  );
}

/** Where nobody was asked, the lanes and the checks say so, and the banner keeps to its two lines. */
function hasCustody({ custody, existed_at, editions }: PaneProps["overview"]["result"]): boolean {
  return (
    (existed_at ?? editions?.[0]?.existed_at) !== undefined ||
    Boolean(custody?.parties.some(({ standing }) => standing !== "sealers-word"))
  );
}

function gistOf(qualifiers: readonly CodeGroup[]): string {
  const [first, ...others] = qualifiers.map(({ tag }) => tag);
  return capitalize(first ?? "") + (others.length > 0 ? ` and ${count(others.length, "more caveat")}` : "");
}
