// "Would it pass if this were APPROVED?" The copy is sealed with the other value, and its own root is trusted,
// so that the rules run on it.

import { InputError } from "../../../base/input-error.ts";
import type { Job } from "../../../base/job.ts";
import { quote } from "../../../base/text.ts";
import { type Context, readCase } from "../../../core/context.ts";
import { answerOf } from "../../../core/format/answer.ts";
import { type Bundle, hashEvent, hashExchange, type Located } from "../../../core/format/bundle.ts";
import { EXTENDS_ROOT, editionWithRoot } from "../../../core/format/editions.ts";
import { modelOf, soleExchange } from "../../../core/format/model.ts";
import { follow } from "../../../core/rules/starts.ts";
import type { CaseTrust } from "../../../core/trust.ts";
import { sameValue } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { parseJson } from "../../../json/read.ts";
import { WHAT_IF } from "../../../report/outcome.ts";
import { eventAt } from "../elements.ts";
import { contentSourcesOf } from "../views/facts/content.ts";
import { nameOf } from "../wording/names.ts";
import { changedAt } from "./change.ts";
import { resealed } from "./reseal.ts";
import type { SupposedRoot } from "./supposed-root.ts";

export interface Supposition {
  key: string;
  /** Which of the record's contents the reader saw the value in. */
  content: number;
  path: JsonPath;
  json: string;
}

export function* supposing(
  { key, content, path, json }: Supposition,
  context: Context,
): Job<{ bundle: Bundle; trust: CaseTrust; description: string }> {
  const { model, profile } = context;
  const event = eventAt(model, key);
  const source = event && contentSourcesOf(event)[content];
  if (!source) throw new InputError("That value is no longer in the copy.");
  const steps = path.slice(source.path.length);
  const [before, after] = [follow(source.node, steps), parseJson(json)];
  // The payload, the Artifact and the response may each hold the value, and must go on agreeing.
  const changedIn = (record: Located, starts: (node: JsonNode) => JsonPath[]): Located =>
    starts(record.node).reduce((changed, start) => {
      const found = follow(changed.node, [...start, ...steps]);
      const isCopy =
        found && before
          ? sameValue(found, before)
          : record === source.record && start.join() === source.path.join();
      return isCopy ? changedAt(changed, [...start, ...steps], after) : changed;
    }, record);
  const parts = (node: JsonNode): JsonPath[] => answerOf(node).map((part) => part.path);
  const exchange = soleExchange(event);
  const edited: Bundle = {
    ...model.bundle,
    events: model.bundle.events.map((record) =>
      record.node === event.node ? hashEvent(changedIn(event, () => [["payload"]])) : record,
    ),
    // The response's copy of the Artifacts is listed only once it differs, and so needs a second pass.
    exchanges: model.bundle.exchanges.map((record) =>
      record === exchange ? hashExchange(changedIn(changedIn(record, parts), parts)) : record,
    ),
  };
  const bundle = yield* withEditionsSealed(edited, context);
  // The new value stays out of the description, which goes into reports.
  const field = steps.length > 0 ? quote(steps.join(".")) : "content";
  return {
    bundle,
    trust: yield* trusting(bundle, context),
    description: `Supposed that the ${nameOf(profile, event)} was sealed with another ${field}`,
  };
}

/** Each later edition commits to the root of the one before, which has changed. */
function* withEditionsSealed(edited: Bundle, { model, trust }: Context): Job<Bundle> {
  let bundle = yield* resealed(yield* readCase(edited, trust));
  for (const [index, { added }] of model.editions.slice(1).entries()) {
    const now = yield* modelOf(bundle, model.names);
    const later = new Set(added.flatMap(({ id }) => now.byId.get(id) ?? []).map(({ node }) => node));
    const events = bundle.events.map((record) =>
      later.has(record.node)
        ? hashEvent(changedAt(record, [EXTENDS_ROOT], now.editions[index]?.root ?? ""))
        : record,
    );
    bundle = yield* resealed(yield* readCase({ ...bundle, events }, trust));
  }
  return bundle;
}

/** The given root, as it would be for the copy: it covers the same editions and the same exchanges. */
function* trusting(bundle: Bundle, { model, trust }: Context): Job<CaseTrust> {
  const { given } = trust;
  const { editions, byId } = yield* modelOf(bundle, model.names);
  const rootNow = (root: string): string => editions[editionWithRoot(model.editions, root) - 1]?.root ?? root;
  const hashNow = ([id, hash]: [string, string]): [string, string] => [
    id,
    byId.get(id)?.[0]?.exchanges[0]?.hash ?? hash,
  ];
  const supposed: SupposedRoot | undefined = given && {
    ...given,
    root: rootNow(given.root),
    extends: given.extends?.map(rootNow),
    envelopeHashes: given.envelopeHashes && new Map([...given.envelopeHashes].map(hashNow)),
    source: WHAT_IF,
    isSupposed: true,
  };
  return { ...trust, given: supposed, custody: undefined };
}
