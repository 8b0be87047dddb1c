// Without a rulebook, an event belongs with the one event of a type that it rests on, and the items of a list
// belong with those records of a linked event that have the same code.
import { isDefined, memoize, unique } from "../../../../base/collections.ts";
import type { Context } from "../../../../core/context.ts";
import type { CaseEvent } from "../../../../core/format/model.ts";
import { typeNameOf } from "../type-names.ts";
import { type ContentSource, contentSourcesOf } from "./content.ts";
import { type Entry, type Match, predecessorTypes, type Side } from "./matches.ts";
import { inWords } from "./record.ts";

/** Matches are looked for among this many types, and in this many records of each. */
const TYPES_TRIED = 8;
const RECORDS_SAMPLED = 20;
const LISTS_TRIED = 3;

interface ContentSide extends Side {
  isList: boolean;
  sourceOf(entry: Entry): ContentSource | undefined;
}

/** The profile's own steps are tried first, because the others mostly add width. */
export function matchesByLinks(context: Context): Match[] {
  const types = [...context.byType.keys()];
  const amongSteps = matchesAmong(
    context,
    types.filter((type) => context.profile.types.has(type)),
  );
  return amongSteps.length > 0 ? amongSteps : matchesAmong(context, types);
}

function matchesAmong(context: Context, types: readonly string[]): Match[] {
  const tried = types.slice(0, TYPES_TRIED);
  const sides = tried.flatMap((type) => [eventSide(context, type), ...listSides(context, type)]);
  const before = new Map(tried.map((type) => [type, predecessorTypes(context, type)]));
  const several = sides.filter(({ entries }) => entries.length > 1);
  return several.flatMap((later) =>
    several
      .filter(({ eventType }) => before.get(later.eventType)?.includes(eventType))
      .map((earlier) => (later.isList || earlier.isList ? byCode(later, earlier) : byLink(later, earlier)))
      .filter(isDefined),
  );
}

function byLink(later: Side, earlier: Side): Match | undefined {
  const bases = new Map<CaseEvent | undefined, CaseEvent | undefined>();
  for (const { event } of later.entries) {
    const direct = event.links.filter(({ from }) => from?.type === earlier.eventType);
    // An amendment rests only on the record that it amends, and belongs where that does.
    const amended = event.links.find(({ from }) => from?.type === event.type)?.from;
    bases.set(
      event,
      direct.length === 1 ? direct[0]?.from : direct.length === 0 ? bases.get(amended) : undefined,
    );
  }
  if (unique([...bases.values()].filter(isDefined)).length < 2) return undefined;
  return [
    { side: later, keyOf: ({ event }) => bases.get(event) },
    { side: earlier, keyOf: ({ event }) => event },
  ];
}

/** The code is a text member of both sides that has several values, and at least one on both. */
function byCode(later: ContentSide, earlier: ContentSide): Match | undefined {
  const list = later.isList ? later : earlier;
  const [first] = list.entries as [Entry];
  const codeOf =
    (side: ContentSide, name: string) =>
    (entry: Entry): string | undefined =>
      side.sourceOf(entry)?.node.get(name)?.string;
  const sample = (side: ContentSide, name: string): string[] =>
    side.entries.slice(0, RECORDS_SAMPLED).map(codeOf(side, name)).filter(isDefined);
  const name = list
    .sourceOf(first)
    ?.node.names()
    .slice(0, RECORDS_SAMPLED)
    .find((candidate) => {
      const theirs = sample(earlier, candidate);
      const ours = unique(sample(later, candidate));
      return ours.length > 1 && ours.some((code) => theirs.includes(code));
    });
  if (name === undefined) return undefined;
  return [
    { side: later, keyOf: codeOf(later, name) },
    { side: earlier, keyOf: codeOf(earlier, name) },
  ];
}

function eventSide(context: Context, type: string): ContentSide {
  const entries = (context.byType.get(type) ?? []).map((event) => ({ event, position: undefined }));
  const label = typeNameOf(context, type);
  return contentSide(label, type, entries, false, ({ event }) => contentSourcesOf(event)[0]);
}

function listSides(context: Context, type: string): ContentSide[] {
  const events = context.byType.get(type) ?? [];
  const names = events
    .slice(0, RECORDS_SAMPLED)
    .flatMap((event) => contentSourcesOf(event)[0]?.node.entries() ?? [])
    .flatMap(([name, node]) => (node.items()[0]?.type === "object" ? name : []));
  return unique(names)
    .slice(0, LISTS_TRIED)
    .map((name) => {
      const listOf = memoize((event: CaseEvent) => {
        const [content] = contentSourcesOf(event);
        return { content, items: content?.node.get(name)?.items() ?? [] };
      });
      const entries = events.flatMap((event) =>
        listOf(event).items.map((_, position) => ({ event, position })),
      );
      const label = `${typeNameOf(context, type)}: ${inWords(name).toLowerCase()}`;
      return contentSide(label, type, entries, true, ({ event, position = 0 }) => {
        const { content, items } = listOf(event);
        const node = items[position];
        return content && node && { ...content, path: [...content.path, name, position], node };
      });
    });
}

function contentSide(
  label: string,
  eventType: string,
  entries: readonly Entry[],
  isList: boolean,
  sourceOf: ContentSide["sourceOf"],
): ContentSide {
  const valuesOf: Side["valuesOf"] = (entry) => {
    const source = sourceOf(entry);
    if (!source) return [];
    const { record, path, node } = source;
    return node.entries().map(([name]) => ({ label: inWords(name), record, path: [...path, name] }));
  };
  return { label, eventType, entries, isList, sourceOf, valuesOf };
}
