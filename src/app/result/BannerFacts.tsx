import type { ReactNode } from "react";
import { numberText } from "../../base/amounts.ts";
import { listOf } from "../../base/text.ts";
import { hasRules, originWords } from "../../report/outcome.ts";
import { editedSuffix } from "../../report/profile-name.ts";
import type { Overview } from "../../views/overview.ts";
import { useQuery } from "../engine/use-query.ts";
import { Fact, Hash, keyed, Text } from "../ui/index.ts";
import type { PaneProps } from "./pane-props.ts";

interface Props extends Pick<PaneProps, "id" | "overview"> {
  inFull: boolean;
}

/** Which case this is, and what it was judged against. Where room is short, the case's values give way first. */
export function BannerFacts({ id, overview: { result, words }, inFull }: Props): ReactNode {
  const header = (useQuery("caseHeader", id) ?? []).filter(({ values }) => values.length > 0);
  return (
    <div className="banner-facts">
      <dl className="facts case-header" data-testid="case-header">
        <Fact label={words.subject}>
          <Text as="strong">{result.subject}</Text>
        </Fact>
        {keyed(header, ({ column }) => column).map(([key, { label, type, values }]) => (
          <div key={key}>
            <Text as="dt">{label}</Text>
            <Text as="dd">{listOf(type === "number" ? numbersText(label, values) : values)}</Text>
          </div>
        ))}
        {result.kind === "case" && !hasRules(result) && <Fact label="Values">not compared</Fact>}
      </dl>
      <Basis result={result} inFull={inFull} />
    </div>
  );
}

function numbersText(label: string, values: readonly string[]): string[] {
  const numbers = values.map((value) => ({ label, value }));
  return numbers.map((one) => numberText(one, numbers));
}

function Basis({ result, inFull }: Pick<Overview, "result"> & { inFull: boolean }): ReactNode {
  const { given_root: given, computed_root: rebuilt, profile, anchored, rulebooks = [] } = result;
  if (!given && rebuilt === undefined && !profile) return null;
  return (
    <dl className="facts basis">
      {given ? (
        <Fact label={anchored ? "Root" : "Untrusted root"} title={given.source}>
          {inFull && <Hash value={given.value} short />} from {originWords(result, given.origin)} (
          <Text>{given.source}</Text>)
        </Fact>
      ) : (
        <Fact label="Root">none that is trusted</Fact>
      )}
      {inFull && rebuilt !== undefined && rebuilt !== given?.value && (
        <Fact label="Rebuilt root">
          <Hash value={rebuilt} short />
        </Fact>
      )}
      {profile && (
        <div title={`${profile.source}; digest ${profile.sha256}`}>
          <dt>Profile</dt>
          <Text as="dd">{`${profile.title} v${profile.version}`}</Text>
          {editedSuffix(profile) && <dd className="never-cut">{editedSuffix(profile)}</dd>}
        </div>
      )}
      {inFull &&
        rulebooks.map(({ title, version, source, sha256 }) => (
          <Fact key={sha256} title={`${source}; digest ${sha256}`} label="Rulebook">
            <Text>{`${title} v${version}`}</Text>
          </Fact>
        ))}
    </dl>
  );
}
