// Gathers what the custody checks of all open cases draw on: the parties' confirmations and records, and the time-stamps.
import { groupBy } from "../base/collections.ts";
import type { Runner } from "../base/job.ts";
import { comparableText, listOf, quote } from "../base/text.ts";
import { type JudgedConfirmation, judgeConfirmation } from "../core/anchors/confirmation.ts";
import type { KeyTrust } from "../core/anchors/signatures.ts";
import type { CustodyTrust, PartyLog } from "../core/trust.ts";
import { compareWithOwnRecords, OwnRecords } from "../evidence/case/index.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { Result } from "../report/report.ts";
import type { Trust } from "../trust/resolve.ts";
import type { Item, OpenedFile } from "./open/open.ts";
import { datingsOf, distinctItems, type Stamp } from "./time-stamps.ts";

/** The platform checks this many signatures at a time, on other threads. */
const BATCH = 256;

interface Custody extends CustodyTrust {
  confirmations: ReadonlyMap<string | undefined, readonly JudgedConfirmation[]>;
}

export async function custodyOf(
  files: readonly OpenedFile[],
  trust: Trust & KeyTrust,
  stamps: readonly Stamp[],
  runner: Runner,
): Promise<Custody> {
  const byParty = groupBy(
    trust.keys.filter(({ role }) => role === "party"),
    (key) => comparableText(key.for ?? ""),
  );
  return {
    keyHolders: new Map(
      [...byParty].map(([party, keys]) => [party, { isInEveryCase: keys.some((key) => key.every_case) }]),
    ),
    unconfirmedParties: new Set(trust.unconfirmedParties.map(comparableText)),
    confirmations: groupBy(
      await judgeAll(distinctItems(files, "confirmation"), trust, runner),
      ({ caseId }) => caseId,
    ),
    logs: logsOf(trust),
    datings: datingsOf(stamps),
    sealedBefore: trust.sealedBefore,
  };
}

/** A change of roots or rules checks no signature again. */
const lastJudged = new WeakMap<Item, { under: string; judged: Promise<JudgedConfirmation> }>();

async function judgeAll(
  items: readonly Item[],
  trust: KeyTrust,
  runner: Runner,
): Promise<JudgedConfirmation[]> {
  const keys = JSON.stringify([trust.keys, trust.asOf]);
  const judge = (item: Item): Promise<JudgedConfirmation>[] => {
    if (item.content.role !== "confirmation") return [];
    const { signed } = item.content;
    const under = keys + trust.stampedAt?.(signed.jws).join();
    const known = lastJudged.get(item);
    const judged = known?.under === under ? known.judged : judgeConfirmation(signed, item.record.name, trust);
    lastJudged.set(item, { under, judged });
    return [judged];
  };
  const all: JudgedConfirmation[] = [];
  while (all.length < items.length) {
    await runner.pause({ stage: "Checking confirmations", done: all.length, total: items.length });
    all.push(...(await Promise.all(items.slice(all.length, all.length + BATCH).flatMap(judge))));
  }
  return all;
}

function logsOf({ partyRecords }: Trust): PartyLog[] {
  return [...groupBy(partyRecords, ({ party }) => party)].map(([party, files]) => {
    const records = new OwnRecords(files.flatMap(({ parts }) => parts));
    return {
      party,
      source: files[0].source,
      statementOn(sealed): ReturnType<PartyLog["statementOn"]> {
        const { holdsCase, statement } = compareWithOwnRecords(records, party, sealed);
        return holdsCase ? statement : undefined;
      },
    };
  });
}

/** What was given and played no part must not pass for checked. */
export function noteUnused(
  { confirmations }: Custody,
  { partyRecords }: Trust,
  results: readonly Result[],
  diagnostics: Diagnostics,
): void {
  const cases = results.filter(({ kind }) => kind === "case");
  const open = new Set<string | undefined>(cases.map(({ subject }) => subject));
  for (const [caseId, all] of confirmations)
    for (const { source } of open.has(caseId) ? [] : all)
      diagnostics.note(source, "skipped", "This confirmation is of a case that is not open.");
  const parties = new Set(
    cases.flatMap(({ custody }) => custody?.parties ?? []).flatMap(({ party }) => party ?? []),
  );
  // Under a misspelt name, nothing that was invented in the party's true name would be found.
  for (const { party, source, parts } of parties.size > 0 ? partyRecords : []) {
    const named = new OwnRecords(parts).organizations();
    if (!parties.has(party) && !named.includes(party) && named.some((name) => parties.has(name)))
      diagnostics.error(
        source,
        `No record is in the name ${quote(party)}. These records name ${listOf(named.map(quote), 5)}. Give the party's name as the records spell it.`,
      );
  }
}
