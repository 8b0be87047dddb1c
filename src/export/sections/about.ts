// What a case is about, who took part, and what it was judged by.

import { numberText } from "../../base/amounts.ts";
import { groupBy, unique } from "../../base/collections.ts";
import { count, listOf } from "../../base/text.ts";
import { fieldOfColumn } from "../../core/rules/field-names.ts";
import { summaryValuesOf, type VerifiedCase } from "../../evidence/case/index.ts";
import { typeNameOf } from "../../evidence/case/views/index.ts";
import { WITHHELD } from "../../report/audience.ts";
import { hasRules, originWords } from "../../report/outcome.ts";
import { editedSuffix } from "../../report/profile-name.ts";
import type { Overview } from "../../views/overview.ts";
import { andMore, type Content, facts, html, lines, type Markup, muted } from "../html.ts";
import { reliableParty, statedParty } from "../parties.ts";

const PARTIES_LISTED = 6;
const TYPES_PER_PARTY = 4;
const SUMMARY_VALUES = 8;

export function aboutSection(verified: VerifiedCase, claimReference: string): Markup {
  const { profile } = verified.context;
  return html`<div class="columns"><section><h3>What the case is about</h3>${facts([
    ["Kind of case", profile.title],
    ["Our reference", claimReference || undefined],
    ...summaryRows(verified),
  ])}</section><section><h3>The parties, as their records name them</h3>${partiesOf(verified)}</section></div>`;
}

/** A case that was changed is not headed by its changed values. */
function summaryRows({ context, isIntact, privacy }: VerifiedCase): [string, Content][] {
  const columns = context.rulebooks.flatMap(({ summary }) => summary);
  if (columns.length > 0 && !isIntact)
    return [["Key values", "Not given, because the evidence is not as it was sealed."]];
  const rows = columns.flatMap((column, index): [string, Content][] => {
    const values = summaryValuesOf(context)[index]?.values ?? [];
    const isHidden = privacy.coversField(fieldOfColumn(column)) || values.some(privacy.occursIn);
    const text = listOf(
      column.type === "number" ? values.map((value) => numberText({ label: column.label, value })) : values,
    );
    return values.length > 0 ? [[column.label, isHidden ? WITHHELD : text]] : [];
  });
  const more = rows.splice(SUMMARY_VALUES).length;
  return more > 0 ? [...rows, ["Not listed here", count(more, "more key value")]] : rows;
}

function partiesOf(verified: VerifiedCase): Content {
  const { context } = verified;
  const parties = [...groupBy(context.model.events, (event) => statedParty(verified, event))];
  if (parties.length === 0) return html`<p>The bundle holds no record.</p>`;
  const rows = parties.slice(0, PARTIES_LISTED).map(([name, events]): [string, Content] => {
    const types = unique(events.map(({ type }) => type));
    const main = types.filter((type) => context.profile.types.has(type));
    const names = unique([...main, ...types]).map((type) => typeNameOf(context, type));
    const isDoubtful =
      name !== WITHHELD && !events.some((event) => reliableParty(verified, event) !== undefined);
    return [
      name,
      lines([
        listOf(names, TYPES_PER_PARTY),
        isDoubtful && muted("No record that is known to be unchanged names it."),
      ]),
    ];
  });
  return [facts(rows), andMore(parties.length - rows.length, "more party", "more parties")];
}

/** In words. The digests are in the annex. */
export function basisSentence(result: Overview["result"]): string {
  const { kind, given_root: given, anchored, profile, rulebooks = [] } = result;
  if (kind !== "case" && kind !== "disclosure") return "";
  const basis = [
    given && anchored ? `a root from ${originWords(result, given.origin)}` : "no trusted root",
    profile && `the profile “${profile.title}”${editedSuffix(profile)}, version ${profile.version}`,
    ...rulebooks.map(({ title, version }) => `the rulebook “${title}”, version ${version}`),
  ];
  return `Checked with ${basis.filter(Boolean).join("; ")}.${kind === "case" && !hasRules(result) ? " No rule was applied, so no values were compared." : ""}`;
}
