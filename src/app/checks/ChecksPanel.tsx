import { ChevronDown, ChevronRight } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { groupBy } from "../../base/collections.ts";
import { capitalize, count, listOf } from "../../base/text.ts";
import { isFailure } from "../../core/findings.ts";
import { hasRules, STATUS_TONES, STATUS_WORDS, tallyOf } from "../../report/outcome.ts";
import type { Layer, ListedCode } from "../../views/layers.ts";
import { useQuery } from "../engine/use-query.ts";
import type { PaneProps } from "../result/pane-props.ts";
import { RulebookDialog } from "../rules/RulebookDialog.tsx";
import { showDialog } from "../store/dialog.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { AnchorPrompt } from "../trust/AnchorPrompt.tsx";
import { Button, Note, Scroller, Text, ToneIcon } from "../ui/index.ts";
import { CodeItem } from "./CodeItem.tsx";

/** With more causes than this only the first is spelled out, so that the other codes stay in view. */
const CAUSES_THAT_FIT = 2;

export function ChecksPanel({ id, overview }: Pick<PaneProps, "id" | "overview">): ReactNode {
  const layers = useQuery("layers", id);
  if (!layers) return null;
  const { result, words, limits } = overview;
  const isCase = result.kind === "case";
  const byRole = groupBy(
    layers.flatMap(({ codes }) => codes),
    ({ role }) => role,
  );
  const notices = byRole.get("notice");
  const questions = <Codes id={id} heading="Open questions" codes={byRole.get("question")} />;
  const causes = byRole.get("cause") ?? [];
  const folded = new Set(causes.length > CAUSES_THAT_FIT ? causes.slice(1) : []);
  const lastFailing = layers.findLastIndex(({ codes }) => codes.some(isFailure));
  return (
    <Scroller label="Checks" className="checks">
      {result.decision === "UNANCHORED" && !words.anchoringKey && !result.simulation && <AnchorPrompt />}
      {result.decision === "INCONCLUSIVE" && questions}
      {layers.map((layer, index) => (
        <Fragment key={layer.name}>
          {layer.name === "custody" && !hasRules(result) && (
            <NoRules isRulebookEmpty={result.rulebooks !== undefined} />
          )}
          {/* Other kinds have no one decision that sums their checks up, so their statuses are shown below the codes. */}
          <LayerSection id={id} layer={layer} folded={folded} startsOpen={!isCase && index >= lastFailing} />
        </Fragment>
      ))}
      {result.decision !== "INCONCLUSIVE" && questions}
      <Codes id={id} heading="Caveats" codes={byRole.get("qualifier")} />
      {notices && (
        <details className="layer notices">
          <summary>{count(notices.length, "notice")}</summary>
          {notices.map((notice) => (
            <CodeItem key={notice.code} id={id} listed={notice} />
          ))}
        </details>
      )}
      {isCase && <p className="limits muted small">{limits}</p>}
    </Scroller>
  );
}

function Codes({ id, heading, codes }: { id: string; heading: string; codes?: ListedCode[] }): ReactNode {
  return (
    codes && (
      <section className="layer" aria-label={heading}>
        <h3 className="layer-heading">{heading}</h3>
        {codes.map((listed) => (
          <CodeItem key={listed.code} id={id} listed={listed} />
        ))}
      </section>
    )
  );
}

interface LayerProps {
  id: string;
  layer: Layer;
  folded: ReadonlySet<ListedCode>;
  startsOpen: boolean;
}

function LayerSection({ id, layer: { name, checks, codes }, folded, startsOpen }: LayerProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  // What was not checked has a line of its own below.
  const applied = checks.filter(({ status }) => status !== "NOT_CHECKED");
  const { tone } = tallyOf(checks);
  const { words } = tallyOf(applied.some(({ status }) => status !== "NOT_PRESENT") ? applied : checks);
  return (
    <section className="layer" aria-label={`${capitalize(name)} checks`}>
      <h3>
        <Button className="layer-heading" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <span className="grow">{capitalize(name)}</span>
          <span className={`tally row toned ${tone}`}>
            <ToneIcon tone={tone} /> {words}
          </span>
        </Button>
      </h3>
      {codes.map(
        (listed) =>
          isFailure(listed) && (
            <CodeItem key={listed.code} id={id} listed={listed} folded={folded.has(listed)} />
          ),
      )}
      <Unchecked checks={checks} />
      <ul className="bare statuses" hidden={!isOpen}>
        {checks.map(({ id: checkId, title, status, summary }) => (
          <li key={checkId} className="with-icon" data-check={checkId} data-status={status}>
            <ToneIcon tone={STATUS_TONES[status]} label={STATUS_WORDS[status]} />
            <span>
              <Text>{title}</Text>
              {status !== "NOT_CHECKED" && <Note>{summary}</Note>}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What was not checked is never folded away, so that it cannot be taken for passed. */
function Unchecked({ checks }: Pick<Layer, "checks">): ReactNode {
  const unchecked = checks.filter(({ status }) => status === "NOT_CHECKED");
  return [...groupBy(unchecked, ({ summary }) => summary)].map(([summary, alike]) => {
    const titles = alike.map(({ title }) => `“${title}”`);
    return (
      <p key={summary} className="muted small">
        {alike.length < checks.length && <Text as="strong">{`Not checked: ${listOf(titles, 10)}. `}</Text>}
        <Text>{summary.replace(/\.?$/, ".")}</Text>
      </p>
    );
  });
}

function NoRules({ isRulebookEmpty }: { isRulebookEmpty: boolean }): ReactNode {
  const hasRulebook = useStore((state) => Boolean(summaryIn(state)?.rulebooks.length));
  return (
    <section className="layer" aria-label="Consistency checks">
      <h3 className="layer-heading">
        <span className="grow">Consistency</span>
        <span className="tally row muted">
          <ToneIcon tone="plain" /> not checked
        </span>
      </h3>
      <p>
        <strong>No values were compared.</strong>{" "}
        {isRulebookEmpty
          ? "Your rulebook has no rules."
          : hasRulebook
            ? "None of your rulebooks is for this case's profile."
            : "Without rules, nothing shows that amounts, codes and names agree from one record to the next."}
      </p>
      <Button onClick={() => showDialog(<RulebookDialog />)}>Set up rules…</Button>
    </section>
  );
}
