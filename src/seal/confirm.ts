// A party compares sealed cases with its own log, and signs what it found of each.

import { addTo, groupBy, sortedUnique, unique } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { Runner } from "../base/job.ts";
import { comparableText, compareCodePoints, count, quote, toUtf8 } from "../base/text.ts";
import type { NamedRecord } from "../core/anchors/confirmation.ts";
import type { CaseModel } from "../core/format/model.ts";
import { type Comparison, compareWithOwnRecords, type SortedRecords } from "../evidence/case/index.ts";
import type { Source } from "../intake/files.ts";
import { printableJson } from "../json/printable.ts";
import { Diagnostics } from "../report/diagnostics.ts";
import type { Confirmations, ConfirmedCase, DisputedRecord } from "../report/sealing.ts";
import { signConfirmation } from "../trust/signing.ts";
import type { VerificationInputs } from "../verify/inputs.ts";
import { isSealed } from "./inputs.ts";
import { keyIn } from "./key-file.ts";
import { type OwnLogChoices, readOwnLog } from "./own-log.ts";
import { sealedCasesIn } from "./sealed-cases.ts";

export interface ConfirmChoices extends OwnLogChoices {
  /** Also sign for the cases that hold nothing of the party's. */
  everyCase?: boolean;
}

/** A fault in the key or the log is thrown. A fault in one sealed case is listed, and the others are confirmed. */
export async function confirmAll(
  logs: readonly Source[],
  sealed: VerificationInputs,
  keyFile: Source,
  choices: ConfirmChoices = {},
): Promise<Confirmations> {
  const runner = new Runner(choices);
  const key = await keyIn(keyFile);
  const party = partyFrom(key.party, choices.party, keyFile.name);
  const { records, skipped } = await readOwnLog(logs, runner);
  if (records.parts.length === 0) throw new InputError("This is no log of any case.", logs[0]?.name);
  const bundle = records.parts.find(isSealed);
  if (bundle)
    throw new InputError(
      "This is a sealed bundle, and not your own log. It would confirm itself.",
      bundle.inputs[0],
    );
  const diagnostics = new Diagnostics();
  const { intact, caseIds, names, warnings } = await sealedCasesIn(sealed, runner, diagnostics);
  const [cases, unconcerned]: [ConfirmedCase[], string[]] = [[], []];
  const otherParties = new Map<string, string[]>();
  for (const [done, model] of intact.entries()) {
    await runner.pause({ stage: "Confirming cases", done, total: intact.length });
    // The case id at the top of a bundle is under no hash, so the events' own is taken.
    const [caseId, root] = [model.bundle.majorityCaseId ?? "", model.tree.root];
    const comparison = compareWithOwnRecords(records, party, {
      model,
      trusted: undefined,
      targetCase: caseId,
    });
    for (const name of comparison.otherParties) addTo(otherParties, name, caseId);
    if (!choices.everyCase && !comparison.holdsCase && comparison.differences.length === 0) {
      unconcerned.push(caseId);
      continue;
    }
    const jws = await signConfirmation({ ...comparison.statement, party, caseId, root }, key);
    cases.push({ caseId, root, confirmation: toUtf8(printableJson(jws)), ...described(comparison, model) });
  }
  const sorted = records.sorted(names);
  return {
    party,
    cases,
    neverSealed: sortedUnique([...sorted.cases.keys()].filter((caseId) => !caseIds.has(caseId))),
    unconcerned,
    otherParties: [...otherParties]
      .map(([name, ids]) => ({ name, caseIds: unique(ids) }))
      .sort((a, b) => compareCodePoints(a.name, b.name)),
    warnings: [...skipped, ...describeUnplaced(sorted), ...warnings],
    errors: diagnostics.errors,
  };
}

function partyFrom(ofKey: string | undefined, given: string | undefined, input: string): string {
  const [party, another] = unique([ofKey, given].map((name) => comparableText(name ?? "")).filter(Boolean));
  if (party === undefined)
    throw new InputError(
      "This key names no party. Make one with keygen --role party, or give the party's name.",
      input,
    );
  if (another !== undefined)
    throw new InputError(`This is the key of ${quote(party)}, and not of ${quote(another)}.`, input);
  return party;
}

function described(
  { statement, differences }: Comparison,
  { events }: CaseModel,
): Omit<ConfirmedCase, "caseId" | "root" | "confirmation"> {
  const [confirmed, disowned] = [new Set(statement.confirmed), new Set(statement.disowned)];
  const causes = groupBy(
    differences.filter(({ kind }) => kind !== "harmless" && kind !== "added"),
    ({ eventId }) => eventId,
  );
  const explained = (record: NamedRecord): DisputedRecord => ({
    ...record,
    reasons: unique(causes.get(record.eventId)?.map(({ message }) => message) ?? []),
  });
  const later = new Set(statement.later.map(({ eventId }) => eventId));
  const open = groupBy(
    events.filter(({ id }) => causes.has(id) && !later.has(id)),
    ({ recordedHash }) => disowned.has(recordedHash),
  );
  const listed = (isDisowned: boolean): DisputedRecord[] =>
    open.get(isDisowned)?.map(({ id, type }) => explained({ eventId: id, eventType: type })) ?? [];
  return {
    confirmed: confirmed.size,
    disowned: listed(true),
    omitted: statement.omitted.map(explained),
    later: statement.later.map(explained),
    unconfirmed: listed(false),
    warnings: unique(
      differences.flatMap(({ sealed, message }) =>
        sealed && confirmed.has(sealed.recordedHash) ? message : [],
      ),
    ),
  };
}

function describeUnplaced({ unplaced }: SortedRecords): string[] {
  const records = [...unplaced.events, ...[...unplaced.exchanges.values()].flat()];
  return [...groupBy(records, ({ input }) => input)].map(
    ([input, own]) =>
      `${input}: The case of ${count(own.length, "record")} cannot be told, the first at ${own[0].path}. Such a record confirms nothing, and is not missed if it was left out.`,
  );
}
