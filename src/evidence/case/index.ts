// Case bundles, and disclosures of parts of them.

import type { Job } from "../../base/job.ts";
import type { EvidenceKind } from "../kind.ts";
import { editionRootsOf } from "./editions.ts";
import { releaseBundle } from "./lean.ts";
import { type CaseContent, claimOf, recognizeCase } from "./recognize.ts";
import { joinCaseFiles } from "./second-files.ts";
import { containerOf, verifyCases } from "./verify-all.ts";

export { type CaseDetails, caseDetails, casesAmong, isCase } from "./details.ts";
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
export { caseProgram } from "./threads/program.ts";
export { type Edit, SIMULATION_ID, simulate } from "./what-if/simulate.ts";
export { partyName } from "./wording/custody.ts";
export { isWithheld } from "./wording/sentences.ts";
export { writeCommitments } from "./write-commitments.ts";

export const caseKind: EvidenceKind<CaseContent> = {
  id: "case",
  recognize: recognizeCase,
  release: releaseBundle,
  join: joinCaseFiles,
  claimOf,
  *editionRootsOf(content, { profiles }): Job<string[]> {
    return content.type === "bundle" ? yield* editionRootsOf(content.bundle, profiles.available) : [];
  },
  identifiesItems: true,
  caseOf: (content) => (content.type === "second-file" ? undefined : claimOf(content)),
  containerOf,
  verify: verifyCases,
};
