// Decides and words each open case in turn, and goes back to those that a later one bears on.

import { unique } from "../../base/collections.ts";
import type { Progress } from "../../base/job.ts";
import { listOf, quote } from "../../base/text.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { InputRecord } from "../../core/public-types.ts";
import type { Rulebook } from "../../core/rules/rulebook.ts";
import type { CaseTrust, DocumentFiles } from "../../core/trust.ts";
import type { Container, EvidenceItem, Found, Run, TrustUsed } from "../kind.ts";
import { SharedValues } from "./across-cases.ts";
import { caseDetails } from "./details.ts";
import { disclosureDetails } from "./disclosure/details.ts";
import { verifyProofs } from "./disclosure/verify.ts";
import { deferToLatestEditions } from "./editions.ts";
import { withoutModel } from "./lean.ts";
import { bundleReader, type CaseContent } from "./recognize.ts";
import { type DecidedCase, decideAndKeep, explainCase, type VerifiedCase } from "./result.ts";

type Item = EvidenceItem<CaseContent>;

interface Judged {
  item: Item;
  readBundle: () => Bundle;
  verified: VerifiedCase;
  trustUsed: TrustUsed;
  /** Whether the cases since have changed what the rules across cases say of it. */
  isOutdated: () => boolean;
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
        return content.readAgain().exchanges;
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
  const typesSeen = new Map<Rulebook, Set<string>>();
  const judged = new Map<Item, Judged>();
  // Of several copies, one that came with its second file is the one to keep.
  const inTurn = items.toSorted((a, b) => (b.joined?.length ?? 0) - (a.joined?.length ?? 0));
  for (const [done, item] of inTurn.entries()) {
    const readBundle = bundleReader(item.content);
    if (!readBundle) continue;
    const bundle = readBundle();
    const progress = items.length > 2 ? { stage: "Verifying cases", done, total: items.length } : undefined;
    const deciding = decideAndKeep(bundle, trustFor(item, bundle, run));
    const decided = await run.runner.run(run.diagnostics.attempt(bundle.inputs[0], deciding), progress);
    if (!run.identify(item, decided && misfitsOf(item, decided)) || !decided) continue;
    const isOutdated = shared.add(item.id, decided);
    addTypes(decided, typesSeen);
    const verified = await explain(item, decided, shared, run, progress);
    judged.set(item, { item, readBundle, trustUsed: [], isOutdated, verified });
  }
  const all = items.flatMap((item) => judged.get(item) ?? []);
  // Where cases share a folder, a file that has the name of one case's document may well be another's.
  const taken = new Set(all.flatMap(({ verified }) => verified.documents.map(({ file }) => file?.sha256)));
  const isAccountedFor = ({ sha256 }: InputRecord): boolean => taken.has(sha256);
  for (const one of all) {
    const { item, readBundle, verified } = one;
    // Receipts come last, because those of all cases are verified together and are reported under the cases' ids.
    const { verdicts, trustUsed } = await run.verifyEmbedded(containerOf(item) as Container);
    one.trustUsed = trustUsed;
    if (verdicts.length === 0 && !one.isOutdated() && !verified.documents.some(({ impostor }) => impostor))
      continue;
    const bundle = readBundle();
    const trust = trustFor(item, bundle, run, { attached: new Map(verdicts), isAccountedFor });
    one.verified = await explain(item, await run.runner.run(decideAndKeep(bundle, trust)), shared, run);
  }
  if (all.length > 0) noteUnusedRulebooks(typesSeen, run);
  return all;
}

function trustFor({ id, record }: Item, bundle: Bundle, run: Run, known: KnownLater = {}): CaseTrust {
  const { profiles, rulebooks, references } = run.trust;
  const { attached, isAccountedFor } = known;
  const files = { ...run.files.beside(record, bundle.majorityCaseId), isAccountedFor };
  return { ...rootOf(id, run), attached, profiles, rulebooks, references, custody: run.custody, files };
}

async function explain(
  { id, content }: Item,
  decided: DecidedCase,
  shared: SharedValues,
  run: Run,
  progress?: Progress,
): Promise<VerifiedCase> {
  const verified = await run.runner.run(
    explainCase(id, decided, shared, run.pairOf(id).judgedBy.problems),
    progress,
  );
  const readBundle = run.extent.isLean && bundleReader(content);
  return readBundle ? withoutModel(verified, readBundle) : verified;
}

/** The digests of the documents that are not the sealed ones, and of the second files if their exchanges are not. */
function misfitsOf({ joined = [] }: Item, { documents, checks }: DecidedCase): string[] {
  const hasOtherExchanges = checks.some(({ id, status }) => id === "envelopes" && status === "FAIL");
  return [
    ...documents.flatMap(({ status, file, impostor }) => (status === "differs" ? file : impostor) ?? []),
    ...(hasOtherExchanges ? joined : []),
  ].map(({ sha256 }) => sha256);
}

function addTypes(
  { context: { rulebooks, profile, byType } }: DecidedCase,
  seen: Map<Rulebook, Set<string>>,
): void {
  for (const rulebook of rulebooks) {
    const types = seen.get(rulebook) ?? new Set();
    for (const { eventType } of rulebook.tables)
      if (profile.types.has(eventType) || byType.has(eventType)) types.add(eventType);
    seen.set(rulebook, types);
  }
}

/** A reviewer who gave a rulebook must not believe that it was applied when it was not. */
function noteUnusedRulebooks(
  typesSeen: ReadonlyMap<Rulebook, ReadonlySet<string>>,
  { trust, diagnostics }: Run,
): void {
  for (const rulebook of trust.rulebooks) {
    const seen = typesSeen.get(rulebook);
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
