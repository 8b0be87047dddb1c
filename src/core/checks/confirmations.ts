// A root takes the sealer's word for all that came before it. This sets each party's own word against that.

import { addTo, groupBy } from "../../base/collections.ts";
import { hasDissent, type JudgedConfirmation, type Statement } from "../anchors/confirmation.ts";
import type { Context } from "../context.ts";
import type { CustodyFacts, Witness } from "../facts.ts";
import { finding, isFailure, type Outcome, onEvent } from "../findings.ts";
import { anchorOf } from "../format/contents.ts";
import { editionWithRoot } from "../format/editions.ts";
import { omittedKey } from "../format/element-keys.ts";
import type { CaseEvent } from "../format/model.ts";
import { partiesOf } from "../format/party.ts";
import type { CustodyTrust } from "../trust.ts";
import type { Custody, Finding, PartyStanding } from "../verdict.ts";

/** A confirmation that counts, or what a party's own records say of the case. */
interface Answer extends Witness, Statement {
  source: string;
  /** The edition that it is about. */
  edition: number;
}

type Lacking = Extract<CustodyFacts, { kind: "unconfirmed" }>["why"];

export function checkConfirmations(
  context: Context,
  custody: CustodyTrust,
): Outcome & Omit<Custody, "datings"> {
  const { tree, editions } = context.model;
  const given = custody.confirmations.get(context.targetCase) ?? [];
  const editionOf = ({ root }: JudgedConfirmation): number => editionWithRoot(editions, root);
  const counts = (one: JudgedConfirmation): boolean => one.shortfall === undefined && editionOf(one) > 0;
  const answers: Answer[] = [
    ...given.filter(counts).map((one) => ({
      ...one,
      by: "confirmation" as const,
      edition: editionOf(one),
      // An answer on an earlier edition keeps its dissent, but says nothing of whether this one is complete.
      confirmed: one.root === tree.root ? one.confirmed : [],
    })),
    ...custody.logs.flatMap(({ party, source, statementOn }) => {
      const statement = statementOn(context);
      return statement
        ? { ...statement, party, source, by: "records" as const, edition: editions.length }
        : [];
    }),
  ];
  // An expired key must not make a dissent go away.
  const silenced = new Set(
    given
      .filter((one) => one.isKeyOutOfDate && editionOf(one) > 0 && hasDissent(one))
      .map(({ party }) => party),
  );
  const byParty = groupBy(answers, ({ party }) => party);
  const { shares, owners } = sharesOf(context, answers);
  for (const [party, { isInEveryCase }] of custody.keyHolders)
    if (isInEveryCase || silenced.has(party))
      shares.set(party, shares.get(party) ?? { events: 0, unconfirmed: [] });
  const findings = given.filter((one) => !counts(one)).map((one) => notCounted(one, tree.root));
  const parties = [...shares].map(([party, { events, unconfirmed }]): PartyStanding => {
    const own = party === undefined ? undefined : byParty.get(party);
    const dissents = own ? dissentsIn(own, context) : [];
    const why = silenced.has(party as string)
      ? "key out of date"
      : whyLacking(party, own, unconfirmed, custody, editions.length);
    const nodes = unconfirmed.map(({ key }) => key);
    const isWaived = !why && nodes.length > 0 && party !== undefined && custody.unconfirmedParties.has(party);
    for (const dissent of dissents) findings.push(dissent);
    if (why) findings.push(finding("PARTY_NOT_CONFIRMED", { kind: "unconfirmed", party, why }, { nodes }));
    if (isWaived)
      findings.push(finding("ON_SEALERS_WORD", { kind: "taken on the sealer's word", party }, { nodes }));
    const isConfirmed = own?.some(({ edition }) => edition === editions.length) && nodes.length === 0;
    const standing = dissents.some(isFailure)
      ? "disputed"
      : why
        ? "unconfirmed"
        : isConfirmed
          ? "confirmed"
          : "sealers-word";
    return { party, standing, events };
  });
  const isAsked = answers.length > 0 || parties.some(({ standing }) => standing === "unconfirmed");
  return { findings, examined: byParty.size, short: isAsked ? undefined : "NOT_CHECKED", parties, owners };
}

/** How many events are a party's, and those of them that it has not confirmed and nobody has disowned. */
interface Share {
  events: number;
  unconfirmed: CaseEvent[];
}

function sharesOf(
  context: Context,
  answers: readonly Answer[],
): { shares: Map<string | undefined, Share>; owners: Custody["owners"] } {
  const confirmers = new Map<string, Answer[]>();
  for (const answer of answers) for (const hash of answer.confirmed) addTo(confirmers, hash, answer);
  const disowned = new Set(answers.flatMap((answer) => answer.disowned));
  const shares = new Map<string | undefined, Share>();
  const owners: Custody["owners"] = new Map();
  for (const event of context.model.events) {
    // The recomputed hash, because an altered event keeps the recorded one that its party confirmed.
    const confirming = ((answers.length > 0 && confirmers.get(event.hash)) || [])
      .filter(({ by }) => by === "records" || !restsOnManifest(context, event))
      .map(({ party }) => party);
    const isDisowned = disowned.size > 0 && disowned.has(event.recordedHash);
    const named = partiesOf(context, event);
    const owner = named.length === 0 ? confirming.toSorted()[0] : undefined;
    if (owner !== undefined) owners.set(event.key, owner);
    for (const party of named.length > 0 ? named : [owner]) {
      const share = shares.get(party) ?? { events: 0, unconfirmed: [] };
      shares.set(party, share);
      share.events++;
      if (!confirming.includes(party as string) && !isDisowned) share.unconfirmed.push(event);
    }
  }
  // A party that was left out altogether has no event, and may have the most to say.
  for (const { party } of answers.filter(hasDissent))
    shares.set(party, shares.get(party) ?? { events: 0, unconfirmed: [] });
  return { shares, owners };
}

/** Rules read such an exchange, and a confirmed hash does not pin it: the party may have been shown another. */
export function restsOnManifest(context: Context, event: CaseEvent): boolean {
  return event.exchanges.some((exchange) => anchorOf(context, event, exchange) === "manifest");
}

/** Undefined if the party has said all that the reviewer needs of it. */
function whyLacking(
  party: string | undefined,
  answers: readonly Answer[] | undefined,
  unconfirmed: readonly CaseEvent[],
  { keyHolders, unconfirmedParties, logs }: CustodyTrust,
  lastEdition: number,
): Lacking | undefined {
  if (party === undefined) return keyHolders.size > 0 && unconfirmed.length > 0 ? "no answer" : undefined;
  const key = keyHolders.get(party);
  const hasLog = logs.some((log) => log.party === party);
  // One key makes every party's word needed, or a sealer would write under a name that has none.
  const isNeeded = hasLog || (keyHolders.size > 0 && !unconfirmedParties.has(party));
  const hasAnswered = answers?.some(({ edition }) => edition === lastEdition);
  if (!(isNeeded && unconfirmed.length > 0) && !(key?.isInEveryCase && !hasAnswered)) return undefined;
  if (answers) return hasAnswered ? "partly" : "earlier edition";
  return hasLog ? "not in records" : key ? "no answer" : "no key";
}

/** One party's dissents, each once. No confirmation cancels one, except its own of a record that a later edition adds. */
function dissentsIn(answers: readonly Answer[], context: Context): Finding[] {
  const { byId, events, editions } = context.model;
  const found = new Map<string, Finding>();
  for (const { party, by, source, edition, disowned, ...unsealed } of answers.toSorted(byEdition)) {
    const byHash = disowned.length > 0 ? groupBy(events, ({ recordedHash }) => recordedHash) : undefined;
    for (const hash of disowned) {
      const event = byHash?.get(hash)?.[0];
      const isInItsName = event !== undefined && partiesOf(context, event).includes(party);
      const place = event ? onEvent(event) : { input: source, recorded: hash };
      found.set(hash, finding("RECORD_DISOWNED", { kind: "disowned", party, by, isInItsName }, place));
    }
    for (const kind of ["omitted", "later"] as const)
      for (const record of unsealed[kind]) {
        const [event] = byId.get(record.eventId) ?? [];
        const addedIn = event && event.edition > edition ? event.edition : undefined;
        const nodes =
          event && (addedIn || kind === "later")
            ? [event.key]
            : kind === "omitted"
              ? [omittedKey(party, record.eventId)]
              : [];
        const code = kind === "omitted" ? "RECORD_OMITTED" : "RECORD_AFTER_SEALING";
        const isMadeGood =
          event &&
          edition < editions.length &&
          answers.some(({ confirmed }) => confirmed.includes(event.hash));
        const dissent = finding(
          code,
          { kind, party, by, record, addedIn },
          { nodes, input: source },
          !isMadeGood,
        );
        found.set(`${kind} ${record.eventId}`, isMadeGood ? { ...dissent, severity: "notice" } : dissent);
      }
  }
  return [...found.values()];
}

function byEdition(a: Answer, b: Answer): number {
  return a.edition - b.edition;
}

function notCounted(one: JudgedConfirmation, root: string): Finding {
  const { party, shortfall, source } = one;
  return finding(
    "CONFIRMATION_NOT_VERIFIED",
    { kind: "confirmation not counted", party, hasDissent: hasDissent(one), shortfall },
    { input: source, ...(one.root !== root && { recorded: one.root, recomputed: root }) },
  );
}
