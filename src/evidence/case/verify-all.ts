// Decides and words each open case in turn, and goes back to those that a later one bears on.

import { unique } from "../../base/collections.ts";
import { listOf, quote } from "../../base/text.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { InputRecord } from "../../core/public-types.ts";
import type { CaseTrust, DocumentFiles } from "../../core/trust.ts";
import type { Container, EvidenceItem, Found, Run, TrustUsed } from "../kind.ts";
import { SharedValues } from "./across-cases.ts";
import { type VerifiedAlone, verifyAlone } from "./alone.ts";
import { caseDetails } from "./details.ts";
import { disclosureDetails } from "./disclosure/details.ts";
import { verifyProofs } from "./disclosure/verify.ts";
import { deferToLatestEditions } from "./editions.ts";
import { withoutModel } from "./lean.ts";
import { bundleReader, type CaseContent, claimOf } from "./recognize.ts";
import { type VerifiedCase, verifyCase } from "./result.ts";
import { verifiedInThreads, type WaitingCase } from "./threads/send.ts";

type Item = EvidenceItem<CaseContent>;

interface Judged extends Pick<VerifiedAlone, "verified" | "compared"> {
  item: Item;
  readBundle: () => Bundle;
  trustUsed: TrustUsed;
}

/** What can be known only once every case has been read. */
type KnownLater = Pick<CaseTrust, "attached"> & Pick<DocumentFiles, "isAccountedFor">;

export function containerOf({ id: itemId, content }: Item): Container | undefined {
  if (content.type === "released")
    return {
      itemId,
      inputs: content.claim.inputs,
      receipts: [],
      names: content.names,
      get exchanges(): Container["exchanges"] {
        return bundleReader(content)?.().exchanges ?? [];
      },
    };
  if (content.type !== "bundle") return undefined;
  const { inputs, exchanges, receipts } = content.bundle;
  return { itemId, inputs, exchanges, receipts };
}

export async function verifyCases(items: readonly Item[], run: Run): Promise<Found[]> {
  const cases = run.trust.lacksRules ? [] : await judgeAll(items, run);
  deferToLatestEditions(cases.map(({ verified }) => verified));
  return [
    ...cases.map(({ verified, trustUsed }) => ({
      details: caseDetails(verified),
      trustUsed: ["chosen-profile", "preferred_profile", ...trustUsed],
      documents: verified.documents.flatMap(({ file, status, privateFields }) =>
        file ? { file, matches: status === "matched", isPrivate: privateFields.length > 0 } : [],
      ),
    })),
    ...items.flatMap((item) => disclosureIn(item, run)),
  ];
}

function disclosureIn(item: Item, run: Run): Found[] {
  if (item.content.type !== "disclosure" || !run.identify(item)) return [];
  const verdict = verifyProofs(item.content.disclosure, rootOf(item.id, run));
  return [
    { details: disclosureDetails(item.id, verdict, run.pairOf(item.id).judgedBy.problems), trustUsed: [] },
  ];
}

function rootOf(id: string, run: Run): Pick<CaseTrust, "given" | "caseId"> {
  const { judgedBy, targetCase } = run.pairOf(id);
  return { given: judgedBy.given, caseId: targetCase };
}

/** A bundle that cannot be judged is left out, with an input error. */
async function judgeAll(items: readonly Item[], run: Run): Promise<Judged[]> {
  const shared = new SharedValues();
  const typesSeen = new Map<string, Set<string>>();
  const judged = new Map<Item, Judged>();
  const bundles = items.filter(({ content }) => bundleReader(content));
  const hasOthers = bundles.length > 1;
  // Of several copies, one that came with its second file is the one to keep.
  const inTurn = bundles.toSorted((a, b) => (b.joined?.length ?? 0) - (a.joined?.length ?? 0));
  for await (const [item, alone] of eachAlone(inTurn, hasOthers, run)) {
    // This gives the item its lasting id.
    const isFirstCopy = run.identify(item, alone && misfitsOf(item, alone.verified));
    if (!isFirstCopy || !alone) continue;
    const { verified, compared, knownTypes } = alone;
    verified.result.id = item.id;
    verified.shared = shared;
    shared.add(item.id, compared);
    for (const [digest, types] of knownTypes)
      typesSeen.set(digest, new Set([...(typesSeen.get(digest) ?? []), ...types]));
    const readBundle = bundleReader(item.content) as () => Bundle;
    judged.set(item, { item, readBundle, verified, compared, trustUsed: [] });
  }
  const all = items.flatMap((item) => judged.get(item) ?? []);
  // Where cases share a folder, a file that has the name of one case's document may well be another's.
  const taken = new Set(all.flatMap(({ verified }) => verified.documents.map(({ file }) => file?.sha256)));
  const isAccountedFor = ({ sha256 }: InputRecord): boolean => taken.has(sha256);
  for (const one of all) {
    const { item, readBundle, verified, compared } = one;
    // Receipts come last, because those of all cases are verified together and are reported under the cases' ids.
    const { verdicts, trustUsed } = await run.verifyEmbedded(containerOf(item) as Container);
    one.trustUsed = trustUsed;
    const hasImpostor = verified.documents.some(({ impostor }) => impostor);
    if (verdicts.length === 0 && !hasImpostor && shared.bearsOut(compared, hasOthers)) continue;
    const trust = trustFor(item, run, { attached: new Map(verdicts), isAccountedFor });
    const again = verifyCase(item.id, readBundle(), trust, shared, rootProblemsOf(item, run));
    one.verified = toKeep(await run.runner.run(again), readBundle, run);
  }
  if (all.length > 0) noteUnusedRulebooks(typesSeen, run);
  return all;
}

/** Verifies each bundle alone, in another thread where one can. */
async function* eachAlone(
  items: readonly Item[],
  hasOthers: boolean,
  run: Run,
): AsyncGenerator<[Item, VerifiedAlone | undefined]> {
  const { runner, diagnostics } = run;
  const waiting = items.map((item) => ({
    item,
    trust: trustFor(item, run),
    rootProblems: rootProblemsOf(item, run),
    hasOthers,
  }));
  let done = 0;
  for await (const [one, fromThread] of verifiedInThreads(waiting, run)) {
    const { item } = one;
    const progress = items.length > 2 ? { stage: "Verifying cases", done, total: items.length } : undefined;
    done++;
    if (fromThread) {
      if (progress) await runner.pause(progress);
      yield [item, fromThread];
      continue;
    }
    const readBundle = bundleReader(item.content) as () => Bundle;
    const bundle = readBundle();
    // A copy, because a trust that is kept keeps the model that was read under it.
    const verifying = verifyAlone(bundle, { ...one.trust }, one);
    const alone = await runner.run(diagnostics.attempt(bundle.inputs[0], verifying), progress);
    yield [item, alone && { ...alone, verified: toKeep(alone.verified, readBundle, run) }];
  }
}

function trustFor({ id, record, content }: Item, run: Run, known: KnownLater = {}): WaitingCase["trust"] {
  const { profiles, rulebooks, references } = run.trust;
  const { attached, isAccountedFor } = known;
  const files = { ...run.files.beside(record, claimOf(content).caseId), isAccountedFor };
  return { ...rootOf(id, run), attached, profiles, rulebooks, references, custody: run.custody, files };
}

function rootProblemsOf({ id }: Item, run: Run): readonly string[] {
  return run.pairOf(id).judgedBy.problems;
}

function toKeep(verified: VerifiedCase, readBundle: () => Bundle, { extent }: Run): VerifiedCase {
  return extent.isLean ? withoutModel(verified, readBundle) : verified;
}

/** The digests of the documents that are not the sealed ones, and of the second files if their exchanges are not. */
function misfitsOf({ joined = [] }: Item, { documents, checks }: VerifiedCase): string[] {
  const hasOtherExchanges = checks.some(({ id, status }) => id === "envelopes" && status === "FAIL");
  return [
    ...documents.flatMap(({ status, file, impostor }) => (status === "differs" ? file : impostor) ?? []),
    ...(hasOtherExchanges ? joined : []),
  ].map(({ sha256 }) => sha256);
}

/** A reviewer who gave a rulebook must not believe that it was applied when it was not. */
function noteUnusedRulebooks(
  typesSeen: ReadonlyMap<string, ReadonlySet<string>>,
  { trust, diagnostics }: Run,
): void {
  for (const rulebook of trust.rulebooks) {
    const seen = typesSeen.get(rulebook.digest);
    const unknownTypes = unique(rulebook.tables.map(({ eventType }) => eventType)).filter(
      (type) => !seen?.has(type),
    );
    const note = (message: string, kind: "skipped" | "tolerated" = "skipped"): void =>
      diagnostics.note(rulebook.source, kind, message);
    if (!seen)
      note(
        `This rulebook is for the profile ${listOf(rulebook.profiles?.map(quote) ?? [])}, and no open case is judged under it.`,
      );
    else if (rulebook.rules.length + rulebook.documents.length === 0)
      note("This rulebook has no rule and no document, so it compares nothing.");
    else if (unknownTypes.length > 0)
      note(
        `Neither the profile nor any open case has an event of the type ${listOf(unknownTypes.map(quote))}. Check that this rulebook spells it as the cases do.`,
        "tolerated",
      );
  }
}
