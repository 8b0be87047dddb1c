import { Runner } from "../../../base/job.ts";
import { fromUtf8 } from "../../../base/text.ts";
import {
  type PickableTable,
  pickableIn,
  type Trial,
  tryRule,
} from "../../../evidence/case/authoring/index.ts";
import { casesAmong } from "../../../evidence/case/index.ts";
import { writeJson } from "../../../json/write.ts";
import type { OpenResults } from "../open-results.ts";

export interface RulebookInUse {
  title: string;
  digest: string;
  text: string;
  /** It applies to the open case. */
  applies: boolean;
}

export function rulebooksInUse(open: OpenResults, id: string | undefined): RulebookInUse[] {
  const applied = id === undefined ? undefined : open.case(id).context.rulebooks;
  return (open.evaluation?.trust.rulebooks ?? []).map((rulebook) => ({
    title: rulebook.title,
    digest: rulebook.digest,
    text: fromUtf8(writeJson(rulebook.document)),
    applies: applied?.includes(rulebook) ?? true,
  }));
}

export function valuesToPick(open: OpenResults, id: string | undefined): PickableTable[] {
  return pickableIn(
    id === undefined ? undefined : open.case(id).context,
    open.evaluation?.trust.tables ?? [],
  );
}

export function ruleTrial(open: OpenResults, id: string, text: string): Promise<Trial> {
  return new Runner({ signal: open.signal }).run(
    tryRule(casesAmong(open.evaluation?.allDetails.values()), id, text, open.evaluation?.trust.tables),
  );
}
