// Verifies one Task's evidence on its own: the ten properties, then CaseVerify's own rules.

import { PROPERTY_CHECKS, type Property, type RuleCheck } from "../catalogue.ts";
import type { LocatedJson } from "../read/located-json.ts";
import { PROFILE } from "../read/names.ts";
import { type EvidenceRecord, isOurProfile, readRecord } from "../read/record/record.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import type { TaskTrust } from "./anchors.ts";
import { sequenceFaults, taskBinding } from "./binding.ts";
import { type Citation, citationsIn } from "./citations.ts";
import { type Content, sentenceOf } from "./content.ts";
import { copyRules } from "./copies.ts";
import { deliveryRules } from "./delivery.ts";
import { negotiationRules } from "./negotiation.ts";
import {
  type Fault,
  failed,
  fault,
  mismatch,
  type NodeKey,
  type Outcomes,
  type Verdict,
  verdict,
} from "./outcome.ts";
import {
  captureCoverage,
  checkpointSignature,
  contentBinding,
  externalRegistration,
  identityAuthorityBinding,
  judgeStamp,
  localInclusion,
  producerSignature,
} from "./properties.ts";
import { type Terms, termsOf } from "./terms.ts";

export interface FoundEvidence {
  id: string;
  parent?: string;
  advisory: boolean;
  evidence: TaskEvidence;
}

interface Examined {
  /** Undefined without a bundle that this release can read. */
  record: EvidenceRecord | undefined;
  properties: Record<Property, Verdict>;
  stamps: Verdict[];
  contents: Content[];
  outcomes: Outcomes;
}

export interface Verified extends FoundEvidence, Examined {
  terms: Terms;
  citations: Citation[];
  /** The open records that this one cites, by evidence id. `checkTogether` fills in this, `links` and `doubts`. */
  callees: Map<string, Verified>;
  links: { from: NodeKey; to: Verified; label: string }[];
  /** Why a check that found no fault still proves too little. */
  doubts: Partial<Record<RuleCheck, string>>;
}

const NEEDS_BOTH = "it takes both the Task and its record";
const NO_CONTINUITY = "The extension defines no statement by which a witness attests that the log only grew.";
const NO_CORROBORATION = "The extension defines no way for anyone else to confirm the result.";

export const PROPERTIES = Object.keys(PROPERTY_CHECKS) as Property[];

export function passes({ properties }: Verified, ...names: Property[]): boolean {
  return names.every((name) => properties[name].status === "PASS");
}

export function propertiesWith({ properties }: Verified, status: Verdict["status"]): Property[] {
  return PROPERTIES.filter((property) => properties[property].status === status);
}

export function verifyAlone(found: FoundEvidence, trust: TaskTrust): Verified {
  const { evidence } = found;
  const [bundle] = evidence.bundles;
  const examined =
    bundle && isOurProfile(bundle) ? examine(readRecord(bundle), evidence, trust) : unexamined(bundle);
  const terms = termsOf(evidence);
  const citations = citationsIn(evidence);
  const ownId = examined.record?.evidenceId;

  const outcomes: Outcomes = {
    ...examined.outcomes,
    ...negotiationRules(evidence, terms),
    ...deliveryRules(evidence, terms, examined.properties),
    "trace-self-citation": ownId && evidence.task ? selfCitation(citations, ownId) : NEEDS_BOTH,
    "log-fork": "no other checkpoint of this key, log and size is open",
    "rival-record": "no other signed record of this Task is open",
    "interim-mismatch": "an interim and a terminal record of this Task are not both open",
  };
  return { ...found, ...examined, outcomes, terms, citations, callees: new Map(), links: [], doubts: {} };
}

function selfCitation(citations: readonly Citation[], ownId: string): Fault[] {
  const own = citations.find(({ evidenceId }) => evidenceId === ownId)?.located;
  const message = "A trace cites the evidence id of this very Task.";
  return own ? [fault(message, own, "task", "evidence-id")] : [];
}

function pairedByName(content: Content, index: number): Fault[] {
  const why = "has another id in the record, and was paired by its name";
  return content.byName ? [fault(sentenceOf({ ...content, why }), content.item, `content:${index}`)] : [];
}

function examine(record: EvidenceRecord, evidence: TaskEvidence, trust: TaskTrust): Examined {
  const signature = producerSignature(record);
  const inclusion = localInclusion(record);
  const stamps = record.stamps.map((stamp, index) => judgeStamp(stamp, index, trust));
  const { verdict: binding, contents } = taskBinding(record, evidence, trust.expectedAuthority);
  return {
    record,
    stamps,
    contents,
    properties: {
      contentBinding: contentBinding(record),
      producerSignature: signature,
      taskBinding: binding,
      localInclusion: inclusion,
      checkpointSignature: checkpointSignature(record, trust),
      externalRegistration: externalRegistration(record, stamps, inclusion),
      continuity: verdict("NOT_PRESENT", NO_CONTINUITY),
      identityAuthorityBinding: identityAuthorityBinding(record, trust, signature),
      captureCoverage: captureCoverage(record),
      outcomeCorroboration: verdict("NOT_PRESENT", NO_CORROBORATION),
    },
    outcomes: {
      "unknown-profile": [],
      ...copyRules(record, evidence),
      "sequence-broken": record.payload ? sequenceFaults(record.payload.located) : "there is no payload",
      "artifact-by-name": record.payload && evidence.task ? contents.flatMap(pairedByName) : NEEDS_BOTH,
    },
  };
}

function unexamined(bundle: LocatedJson | undefined): Examined {
  const all = (each: Verdict): Examined => ({
    record: undefined,
    stamps: [],
    contents: [],
    outcomes: {},
    properties: Object.fromEntries(PROPERTIES.map((property) => [property, each])) as Examined["properties"],
  });
  if (!bundle) return all(verdict("NOT_PRESENT", "There is no evidence bundle."));
  if (bundle.node.type !== "object") {
    const unread = all(verdict("NOT_CHECKED", "The bundle could not be read."));
    unread.properties.contentBinding = failed([
      fault("The bundle is not a readable JSON object with each member named once.", bundle, "payload"),
    ]);
    return unread;
  }
  const [member, ours] =
    bundle.text("extensionVersion") === "1" ? ["recordProfile", PROFILE] : ["extensionVersion", "1"];
  const message = `The bundle's ${member} is not one that this release knows.`;
  const found = mismatch(message, bundle.get(member), ours, "payload");
  return {
    ...all(verdict("NOT_CHECKED", "The bundle is of another version or profile.")),
    outcomes: { "unknown-profile": [{ ...found, located: found.located ?? bundle }] },
  };
}
