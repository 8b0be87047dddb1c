import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { capitalize, count, inSentence, listOf } from "../../base/text.ts";
import { type Content, STORY_CAUTION, type Step } from "../../evidence/case/views/story.ts";
import { useQuery } from "../engine/use-query.ts";
import { CoverageMark } from "../inspector/CoverageMark.tsx";
import type { PaneProps } from "../result/pane-props.ts";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Button, keyed, Scroller, Text } from "../ui/index.ts";

export function StoryPane({ id }: PaneProps): ReactNode {
  const story = useQuery("story", id);
  if (!story) return null;
  const { steps, missing, untold, offPath } = story;
  return (
    <Scroller label="What the evidence says" className="reading stack">
      <p className="callout open">
        <TriangleAlert /> {STORY_CAUTION}
      </p>
      {missing.length > 0 && (
        <p className="toned bad">
          The evidence does not show{" "}
          <Text>
            {listOf(
              missing.map((label) => `the ${inSentence(label)}`),
              8,
            )}
          </Text>
          .
        </p>
      )}
      <ol className="story">
        {steps.map((step) => (
          <StoryStep key={step.key} step={step} />
        ))}
      </ol>
      {untold > 0 && (
        <p className="muted">The path has {count(untold, "more event")}: see the Events table.</p>
      )}
      {offPath > 0 && (
        <p className="muted">Left out: {count(offPath, "event")} that the claim does not rest on.</p>
      )}
    </Scroller>
  );
}

function StoryStep({ step: { key, title, sentence, problems, contents } }: { step: Step }): ReactNode {
  const selected = useStore(({ selection }) => selection.key === key);
  return (
    <li>
      <div className="row wrap">
        <Button className="link strong" aria-pressed={selected} onClick={() => selectElement(key)}>
          <Text>{title}</Text>
        </Button>
        {problems.length > 0 && <span className="pill bad">{problems.join(", ")}</span>}
      </div>
      <Text as="p">{sentence}</Text>
      {contents.map((content) => (
        <Values key={content.source} content={content} />
      ))}
    </li>
  );
}

function Values({ content: { source, coverage, values, more } }: { content: Content }): ReactNode {
  return (
    <div className="values card">
      <dl>
        {keyed(values, ({ name }) => name).map(([key, { name, value }]) => (
          <div key={key}>
            <Text as="dt">{capitalize(name)}</Text>
            <Text as="dd">{value}</Text>
          </div>
        ))}
      </dl>
      <p className="row wrap small muted">
        <CoverageMark coverage={coverage} spelled /> From {source}.{more && " The inspector has the rest."}
      </p>
    </div>
  );
}
