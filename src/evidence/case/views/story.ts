// For the printed report: the path to the claim in plain words, with each step's content.

import { unique } from "../../../base/collections.ts";
import { inSentence, listOf, quote, truncate } from "../../../base/text.ts";
import type { JsonNode } from "../../../json/node.ts";
import { labelOf } from "../../../trust/profile/profile.ts";
import { fieldsOf } from "../../../views/fields.ts";
import type { Coverage, Field } from "../../../views/inspection.ts";
import { PROVENANCE, provenanceOf } from "../provenance.ts";
import type { CaseEvent } from "../read/model.ts";
import type { VerifiedCase } from "../result.ts";
import type { Context } from "../verify/context.ts";
import { reachableFrom } from "../verify/structure.ts";
import { contentSourcesOf, coverageIn } from "./facts/content.ts";

const MOST_STEPS = 40;
const MOST_VALUES = 14;

export const STORY_CAUTION =
  "Only a rulebook's rules compare these values, and only with one another. Check yourself that they are about the person, service and amount on the claim that you are reviewing.";

export interface Content {
  /** Where in the evidence the values are. */
  source: string;
  coverage: Coverage;
  values: { name: string; value: string }[];
  more: boolean;
}

export interface Step {
  title: string;
  sentence: string;
  contents: Content[];
}

export function storyOf({ context }: VerifiedCase): { steps: Step[] } {
  const { model, profile, finalClaim } = context;
  const reached = finalClaim && reachableFrom(finalClaim);
  const path = reached ? model.events.filter((event) => reached.has(event)) : model.events;
  const main = path.length > MOST_STEPS ? path.filter(({ type }) => profile.types.has(type)) : path;
  const told =
    main.length > MOST_STEPS ? [...main.slice(0, MOST_STEPS / 2), ...main.slice(-MOST_STEPS / 2)] : main;
  return {
    steps: told.map((event) => ({
      title: labelOf(profile, event.type),
      sentence: [sentenceFor(context, event), provenanceNote(event)].join(" ").trim(),
      contents: contentsOf(context, event),
    })),
  };
}

function provenanceNote({ node }: CaseEvent): string {
  const provenance = provenanceOf(node);
  return provenance ? PROVENANCE[provenance] : "";
}

function sentenceFor({ profile }: Context, event: CaseEvent): string {
  const actor = event.node.get("actor")?.string;
  const role = (event.node.get("actor_role") ?? event.node.get("actor_type"))?.string;
  const who =
    actor === undefined
      ? "Someone who is not named"
      : quote(actor) + (role ? ` (${truncate(role, 40)})` : "");
  const bases = unique(
    event.links.map(({ from }) =>
      from ? `the ${inSentence(labelOf(profile, from.type))}` : "an event that is not in the bundle",
    ),
  );
  const label = inSentence(labelOf(profile, event.type));
  return bases.length === 0
    ? `${who} began with the ${label}.`
    : `${who} recorded the ${label}, on the basis of ${listOf(bases)}.`;
}

function contentsOf(context: Context, event: CaseEvent): Content[] {
  return contentSourcesOf(event).map(({ name, record, path, node }) =>
    contentOf(name, node, coverageIn(context, event, record)(path)),
  );
}

function contentOf(source: string, node: JsonNode, coverage: Coverage): Content {
  const scalars = (fields: readonly Field[]): Field[] =>
    fields.flatMap((field) => (field.children ? scalars(field.children) : [field]));
  const all = scalars(fieldsOf(node, () => coverage).fields);
  const values = all
    .slice(0, MOST_VALUES)
    .map(({ path, value = "" }) => ({ name: path.join(" ").replaceAll("_", " ") || "value", value }));
  return { source, coverage, values, more: all.length > values.length };
}
