import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { outcomeOf, toneOf } from "../../report/outcome.ts";
import { editedSuffix } from "../../trust/profile/naming.ts";
import { ORIGIN_WORDS } from "../../trust/root.ts";
import type { Overview } from "../../views/overview.ts";
import { summaryIn, useStore } from "../store/store.ts";
import { KeyPrompt } from "../trust/KeyPrompt.tsx";
import { RootForm } from "../trust/RootForm.tsx";
import { Fact, Hash, Text, ToneIcon } from "../ui/index.ts";

export function Banner({ overview }: { overview: Overview }): ReactNode {
  const { result, words, qualifiers, limits } = overview;
  const tone = toneOf(result);
  return (
    <section className={`banner column ${tone}`} aria-label="Decision">
      <div className="verdict row" role="status">
        <h2 data-testid="decision">
          <ToneIcon tone={tone} /> {outcomeOf(result)}
          {result.simulation && <small> (simulated)</small>}
        </h2>
        <Text as="p">{result.summary}</Text>
      </div>
      <Facts result={result} words={words} />
      {qualifiers.map(({ code, meaning }) => (
        <p key={code} className="qualifier" data-testid="qualifier">
          <TriangleAlert />{" "}
          <span>
            {meaning} <code>{code}</code>
          </span>
        </p>
      ))}
      <p className="muted small">
        {result.advisory &&
          "This was found inside a case, whose own codes say what it means for the decision. "}
        {limits}
      </p>
      {words.anchoringKey ? (
        <KeyPrompt result={result} wanted={words.anchoringKey} />
      ) : (
        result.decision === "UNANCHORED" && !result.simulation && <AnchorPrompt />
      )}
    </section>
  );
}

function Facts({
  result: { subject, given_root: given, computed_root: rebuilt, profile, anchored },
  words,
}: Pick<Overview, "result" | "words">): ReactNode {
  return (
    <dl className="facts">
      <Fact label={words.subject}>
        <Text>{subject}</Text>
      </Fact>
      {given && (
        <Fact label={anchored ? "Trusted root" : "Untrusted root"}>
          <Hash value={given.value} short /> from {ORIGIN_WORDS[given.origin]} (<Text>{given.source}</Text>)
        </Fact>
      )}
      {rebuilt !== undefined && rebuilt !== given?.value && (
        <Fact label="Rebuilt root">
          <Hash value={rebuilt} short />
          {!given && ", with no trusted root to compare"}
        </Fact>
      )}
      {profile && (
        <Fact title={`${profile.source}; digest ${profile.sha256}`} label="Profile">
          <Text>{`${profile.title} v${profile.version}${editedSuffix(profile)}`}</Text>
        </Fact>
      )}
    </dl>
  );
}

function AnchorPrompt(): ReactNode {
  // A pending offer, shown just above, already asks for the root's origin.
  const offered = useStore((state) =>
    summaryIn(state)?.offers.some(({ adoptedAs, asksOrigin }) => asksOrigin && !adoptedAs),
  );
  const advice =
    "To decide, get the root recorded when this case was sealed, from your own records or an independent custodian.";
  return offered ? (
    <details className="anchor-prompt no-print">
      <summary>{advice}</summary>
      <RootForm />
    </details>
  ) : (
    <div className="anchor-prompt no-print">
      <strong>{advice}</strong>
      <RootForm />
    </div>
  );
}
