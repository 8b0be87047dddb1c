// Case bundles, and disclosures of parts of them.

import { unique } from "../../base/collections.ts";
import type { Job, Progress } from "../../base/job.ts";
import { listOf, quote } from "../../base/text.ts";
import type { Claimant } from "../../core/anchors/pairing.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import type { CaseTrust } from "../../core/trust.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { InputRecord } from "../../report/report.ts";
import type { Container, EvidenceItem, EvidenceKind, Found, Run, TrustUsed } from "../kind.ts";
import { sharedValuesAmong } from "./across-cases.ts";
import { caseDetails } from "./details.ts";
import { disclosureDetails } from "./disclosure/details.ts";
import { verifyProofs } from "./disclosure/verify.ts";
import { deferToLatestEditions, editionRootsOf } from "./editions.ts";
import { misfitsOfBundle } from "./misfits.ts";
import { type CaseContent, recognizeCase } from "./recognize.ts";
import { type DecidedCase, decideAndKeep, explainCase, type VerifiedCase } from "./result.ts";
import { joinCaseFiles } from "./second-files.ts";

export { type CaseDetails, caseDetails, isCase } from "./details.ts";
export { type DisclosureChoice, disclosableExchange, writeDisclosure } from "./disclosure/write.ts";
export { eventAt } from "./elements.ts";
export { showsChange } from "./explain/headline.ts";
export { makersOfLacking } from "./explain/makers.ts";
export { organizationStatedBy } from "./explain/owners.ts";
export { hidesOrganization, privacyOf } from "./explain/privacy.ts";
export { type Detection, SCOPES, type ScopeTable, scopesOf } from "./explain/scopes.ts";
export { readableIn, type SummaryValue, summaryValuesOf } from "./explain/summary-values.ts";
export { type Comparison, compareWithOwnRecords } from "./own-records/compare.ts";
export { compareExchange, isSameAnswer } from "./own-records/compare-exchange.ts";
export { changedMembers } from "./own-records/compare-members.ts";
export { type Copy, contentOf, latestCopies } from "./own-records/copies.ts";
export {
  describeDifferences,
  describeRepeat,
  exchangeDifferences,
  notRepeatedAt,
  partCount,
  quotedPath,
  showsReplacing,
} from "./own-records/exchange-differences.ts";
export { ACTOR_MEMBERS, addableMembers, sameLinks } from "./own-records/members.ts";
export { OwnRecords, type SortedRecords } from "./own-records/records.ts";
export type { Provenance } from "./provenance.ts";
export type { CaseContent } from "./recognize.ts";
export { type ReadableCase, type VerifiedCase, verifyCase } from "./result.ts";
export { joinCaseFiles } from "./second-files.ts";
export { type Edit, SIMULATION_ID, simulate } from "./what-if/simulate.ts";
export { partyName } from "./wording/custody.ts";
export { isWithheld } from "./wording/sentences.ts";
export { writeCommitments } from "./write-commitments.ts";

export const caseKind: EvidenceKind<CaseContent> = {
  id: "case",
  recognize: recognizeCase,
  join: joinCaseFiles,
  claimOf,
  *editionRootsOf(content, { profiles }): Job<string[]> {
    return content.type === "bundle" ? yield* editionRootsOf(content.bundle, profiles.available) : [];
  },
  misfitsOf,
  caseOf: (content) => (content.type === "second-file" ? undefined : claimOf(content)),
  containerOf: ({ id, content }) => (content.type === "bundle" ? containerOf(id, content.bundle) : undefined),
  verify,
};

function claimOf(content: CaseContent): Omit<Claimant, "id"> {
  if (content.type === "disclosure") {
    const { inputs, majorityCaseId, statedRoot } = content.disclosure;
    return { kind: "disclosure", inputs, caseId: majorityCaseId, statedRoot };
  }
  const { inputs, majorityCaseId, document, events } = content.bundle;
  const stated = document?.get("case_merkle_root") ?? events[0]?.node.get("case_merkle_root");
  return { kind: "bundle", inputs, caseId: majorityCaseId, statedRoot: stated?.string };
}

function containerOf(itemId: string, { inputs, exchanges, receipts }: Bundle): Container {
  return { itemId, inputs, exchanges, receipts };
}

interface Decided extends DecidedCase {
  id: string;
  trustUsed: TrustUsed;
}

async function verify(items: readonly EvidenceItem<CaseContent>[], run: Run): Promise<Found[]> {
  const decided = run.trust.lacksRules ? [] : await decideAll(items, run);
  const shared = sharedValuesAmong(decided);
  const found: Found[] = [];
  const cases: VerifiedCase[] = [];
  for (const [done, { id, trustUsed, ...verdict }] of decided.entries()) {
    const verified = await run.runner.run(
      explainCase(id, verdict, shared, run.pairOf(id).judgedBy.problems),
      progressOf("Explaining cases", done, decided),
    );
    cases.push(verified);
    found.push({
      details: caseDetails(verified),
      trustUsed,
      documents: verdict.documents.flatMap(({ file, status, privateFields }) =>
        file ? { file, matches: status === "matched", isPrivate: privateFields.length > 0 } : [],
      ),
    });
  }
  deferToLatestEditions(cases);
  noteUnusedRulebooks(decided, run);
  for (const { id, content } of items)
    if (content.type === "disclosure")
      found.push({
        details: disclosureDetails(
          id,
          verifyProofs(content.disclosure, rootOf(id, run)),
          run.pairOf(id).judgedBy.problems,
        ),
        trustUsed: [],
      });
  return found;
}

function progressOf(stage: string, done: number, all: readonly unknown[]): Progress | undefined {
  return all.length > 2 ? { stage, done, total: all.length } : undefined;
}

function rootOf(id: string, run: Run): Pick<CaseTrust, "given" | "caseId"> {
  const { judgedBy, targetCase } = run.pairOf(id);
  return { given: judgedBy.given, caseId: targetCase };
}

function trustFor({ id, record }: EvidenceItem, bundle: Bundle, run: Run): CaseTrust {
  const { profiles, rulebooks, references } = run.trust;
  const files = run.files.beside(record, bundle.majorityCaseId);
  return { ...rootOf(id, run), profiles, rulebooks, references, custody: run.custody, files };
}

/** What is wrong with a bundle that cannot be read is reported when it is judged. */
function* misfitsOf(item: EvidenceItem<CaseContent>, run: Run): Job<string[]> {
  const { content, joined = [] } = item;
  if (content.type !== "bundle") return [];
  return (
    (yield* new Diagnostics().attempt(
      "",
      misfitsOfBundle(
        content.bundle,
        trustFor(item, content.bundle, run),
        joined.map(({ sha256 }) => sha256),
      ),
    )) ?? []
  );
}

/** A bundle that cannot be judged is left out, with an input error. */
async function decideAll(items: readonly EvidenceItem<CaseContent>[], run: Run): Promise<Decided[]> {
  const decided: Decided[] = [];
  for (const [done, item] of items.entries()) {
    const { id, content } = item;
    if (content.type !== "bundle") continue;
    const embedded = await run.verifyEmbedded(containerOf(id, content.bundle));
    const trust = { ...trustFor(item, content.bundle, run), attached: new Map(embedded.verdicts) };
    const deciding = run.diagnostics.attempt(content.bundle.inputs[0], decideAndKeep(content.bundle, trust));
    const verdict = await run.runner.run(deciding, progressOf("Verifying cases", done, items));
    if (verdict)
      decided.push({
        ...verdict,
        id,
        trustUsed: ["chosen-profile", "preferred_profile", ...embedded.trustUsed],
      });
  }
  return await withNeighboursKnown(decided, run);
}

/** Where cases share a folder, a file that has the name of one case's document may well be another's. */
async function withNeighboursKnown(decided: readonly Decided[], { runner }: Run): Promise<Decided[]> {
  const taken = new Set(decided.flatMap(({ documents }) => documents.map(({ file }) => file?.sha256)));
  const isAccountedFor = ({ sha256 }: InputRecord): boolean => taken.has(sha256);
  const all: Decided[] = [];
  for (const one of decided) {
    const { model, trust } = one.context;
    const files = one.documents.some(({ impostor }) => impostor) && trust.files;
    const again = files && decideAndKeep(model.bundle, { ...trust, files: { ...files, isAccountedFor } });
    all.push(again ? { ...one, ...(await runner.run(again)) } : one);
  }
  return all;
}

/** A reviewer who gave a rulebook must not believe that it was applied when it was not. */
function noteUnusedRulebooks(decided: readonly Decided[], { trust, diagnostics }: Run): void {
  for (const rulebook of decided.length > 0 ? trust.rulebooks : []) {
    const contexts = decided
      .map(({ context }) => context)
      .filter(({ rulebooks }) => rulebooks.includes(rulebook));
    const unknownTypes = unique(rulebook.tables.map(({ eventType }) => eventType)).filter(
      (type) => !contexts.some(({ profile, byType }) => profile.types.has(type) || byType.has(type)),
    );
    const note = (message: string): void => diagnostics.note(rulebook.source, "skipped", message);
    if (contexts.length === 0)
      note(
        `This rulebook is for the profile ${listOf(rulebook.profiles?.map(quote) ?? [])}, and no open case is judged under it.`,
      );
    else if (rulebook.rules.length + rulebook.documents.length === 0)
      note("This rulebook has no rule and no document, so it compares nothing.");
    else if (unknownTypes.length > 0)
      note(
        `Neither the profile nor any open case has an event of the type ${listOf(unknownTypes.map(quote))}. Check that this rulebook spells it as the cases do.`,
      );
  }
}
