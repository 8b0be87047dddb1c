import {
  type Advice,
  type Catalogue,
  type CheckEntry,
  type CodeEntry,
  failure,
  needing,
  notice,
} from "../../report/catalogue.ts";

/** The ten, in the proposal's order. */
export const PROPERTY_CHECKS = {
  contentBinding: { layer: "properties", title: "Content binding" },
  producerSignature: { layer: "properties", title: "Producer signature" },
  taskBinding: { layer: "properties", title: "Task binding" },
  localInclusion: { layer: "properties", title: "Local inclusion" },
  checkpointSignature: { layer: "properties", title: "Checkpoint signature" },
  externalRegistration: { layer: "properties", title: "External registration" },
  continuity: { layer: "properties", title: "Continuity" },
  identityAuthorityBinding: { layer: "properties", title: "Identity and authority" },
  captureCoverage: { layer: "properties", title: "Capture coverage" },
  outcomeCorroboration: { layer: "properties", title: "Outcome corroboration" },
} as const satisfies Record<string, CheckEntry>;

/** Our own rules. They sit beside the ten properties and never alter them. */
export const RULE_CHECKS = {
  copies: { layer: "consistency", title: "Profile and copies" },
  transcript: { layer: "consistency", title: "Transcript and names" },
  "log-history": { layer: "consistency", title: "Log history" },
  citations: { layer: "consistency", title: "Citations" },
  "open-records": { layer: "consistency", title: "Other open records" },
  "interim-records": { layer: "consistency", title: "Interim records" },
  advertisement: { layer: "negotiation", title: "Agent Card" },
  request: { layer: "negotiation", title: "Request" },
  acceptance: { layer: "negotiation", title: "Acceptance" },
  pauses: { layer: "negotiation", title: "Pauses" },
  status: { layer: "negotiation", title: "Evidence status" },
  terms: { layer: "negotiation", title: "Agreed terms" },
} as const satisfies Record<string, CheckEntry>;

const TASK_CHECKS = { ...PROPERTY_CHECKS, ...RULE_CHECKS } as const;

export type Property = keyof typeof PROPERTY_CHECKS;
export type RuleCheck = keyof typeof RULE_CHECKS;
export type TaskCheck = keyof typeof TASK_CHECKS;

function explaining(what: string): Advice {
  return { ask: `Ask the producer to explain ${what}.`, request: `explain ${what}.` };
}

const AS_ISSUED = needing("the evidence bundle exactly as the server issued it");

/** A failed property carries a finding under its own name. These never enter `reason_codes`. */
const PROPERTY_CODES = {
  contentBinding: failure(
    "contentBinding",
    "id differs",
    "The payload does not hash to the evidence id.",
    AS_ISSUED,
  ),
  producerSignature: failure(
    "producerSignature",
    "not signed",
    "The signature does not cover this record.",
    AS_ISSUED,
  ),
  taskBinding: failure(
    "taskBinding",
    "differs",
    "The record and the Task differ.",
    needing("the Task exactly as the server returned it, with the record that was sealed for it"),
  ),
  localInclusion: failure(
    "localInclusion",
    "not in log",
    "The record is not shown to be in the producer's log.",
    needing("an inclusion proof for this record, with its checkpoint"),
  ),
  checkpointSignature: failure(
    "checkpointSignature",
    "bad signature",
    "The checkpoint is not signed by the log's key.",
    needing("the checkpoint as it was signed, and word of any change of the log's key"),
  ),
  externalRegistration: failure(
    "externalRegistration",
    "bad receipt",
    "A registration receipt does not verify.",
    needing("the receipt that the registration service issued for this checkpoint"),
  ),
  identityAuthorityBinding: failure(
    "identityAuthorityBinding",
    "not authorized",
    "The signing key is not one that you trust for the authority.",
    {
      ask: "Confirm the authority's keys through a channel of your own. Never take a key from the evidence.",
      request: "state who holds the signing key, and how that can be confirmed with the authority.",
    },
  ),
} as const;

export const RULE_CODES = {
  "unknown-profile": failure(
    "copies",
    "unknown profile",
    "The bundle is of a version or profile that this release cannot verify.",
    needing("a bundle of version 1 in the aac-cll-scitt/v1 profile"),
  ),
  "manifest-digest": failure(
    "copies",
    "digest differs",
    "The manifest does not hash to its stated digest.",
    AS_ISSUED,
  ),
  "payload-copies": failure(
    "copies",
    "copies differ",
    "The bundle's two copies of the payload, or of its capture policy, differ.",
    AS_ISSUED,
  ),
  "envelope-copies": failure(
    "copies",
    "copies differ",
    "The manifest's copy of the envelope differs from the capsule.",
    AS_ISSUED,
  ),
  "reference-mismatch": failure(
    "copies",
    "reference differs",
    "A copy of the evidence reference disagrees with the bundle or with another copy.",
    needing("the finished Task exactly as the server returned it"),
  ),
  "bundle-copies": failure(
    "copies",
    "bundles differ",
    "The input holds different bundles for one Task.",
    explaining("which bundle it issued for this Task"),
  ),
  "sequence-broken": failure(
    "transcript",
    "sequence broken",
    "The transcript's numbering is broken, or a Message is in it twice.",
    needing("every Message of the Task, in order"),
  ),
  "log-history": failure(
    "log-history",
    "history unproven",
    "The checkpoint is not shown to continue the one before it.",
    needing("the previous checkpoint and a consistency proof from it"),
  ),
  "trace-self-citation": failure(
    "citations",
    "cites itself",
    "A trace cites this Task's own record as its support.",
    needing("the record of the agent that the step called"),
  ),
  "log-fork": failure(
    "open-records",
    "forked log",
    "One key signed two different logs under the same id and size.",
    explaining("the two histories of its log"),
  ),
  "rival-record": failure(
    "open-records",
    "second record",
    "The producer signed two different terminal records for one Task.",
    explaining("why the Task has two terminal records"),
  ),
  "interim-mismatch": failure(
    "interim-records",
    "interim differs",
    "An interim record and the terminal record do not fit together.",
    needing("every interim record of the Task, with a consistency proof to the terminal checkpoint"),
  ),
  "not-advertised": failure(
    "advertisement",
    "not advertised",
    "Evidence was required of an agent whose card does not offer it.",
    needing("the Agent Card that was in force when the Task began"),
  ),
  "not-activated": failure(
    "request",
    "not activated",
    "The Message that asks for evidence does not activate the extension.",
    needing("the opening Message as the client sent it"),
  ),
  "direct-message": failure(
    "request",
    "no Task",
    "A Task was required, and the agent answered with a Message.",
    explaining("why no Task was opened"),
  ),
  "requirement-changed": failure(
    "request",
    "terms changed",
    "A later Message changes the evidence requirement.",
    {
      ask: "Judge the evidence by the first requirement, and ask the client why it changed.",
      request: "explain why the requirement changed during the Task.",
    },
  ),
  "no-acceptance": failure(
    "acceptance",
    "not accepted",
    "Evidence was required, and the first Task does not accept that.",
    explaining("why it began work without accepting the requirement"),
  ),
  "acceptance-differs": failure(
    "acceptance",
    "other terms",
    "The agent accepted other terms than were asked, or changed them.",
    explaining("which terms it accepted"),
  ),
  "evidence-on-pause": failure(
    "pauses",
    "sealed at pause",
    "A paused Task presents evidence as if it were finished.",
    needing("the terminal record of the Task"),
  ),
  "status-overclaimed": failure(
    "status",
    "overclaimed",
    "The status claims a level of evidence that the bundle does not hold.",
    needing("the signature, receipt or continuity statement that the status claims"),
  ),
  "pending-on-terminal": failure(
    "status",
    "still pending",
    "The Task is finished, and its evidence status is pending or unknown.",
    needing("the Task with its final evidence status"),
  ),
  "evidence-missing": failure(
    "status",
    "missing",
    "The Task is finished without the evidence that was required, accepted or claimed.",
    needing("the evidence bundle of this Task"),
  ),
  "failure-untyped": failure(
    "status",
    "no reason",
    "The evidence is reported as failed with no reason.",
    explaining("why the evidence failed"),
  ),
  "below-minimum": failure(
    "terms",
    "below minimum",
    "The evidence is of a lower level than the minimum that was asked for.",
    needing("evidence at the agreed level"),
  ),
  "delivery-mode": failure(
    "terms",
    "other delivery",
    "The evidence was delivered in a way that was not asked for.",
    needing("the evidence in one of the requested delivery modes"),
  ),
  "evidence-failed": notice(
    "status",
    "evidence failed",
    "The server reports that it could not produce the evidence.",
    "Ask whether it can still be produced. The Task's own outcome is a separate fact, and this is no reason to run it again.",
  ),
  "evidence-not-produced": notice(
    "status",
    "not produced",
    "Evidence was only preferred, and the agent neither accepted nor produced it.",
    "Rely on other records. The client can require evidence in future.",
  ),
  "artifact-by-name": notice(
    "transcript",
    "paired by name",
    "An Artifact was paired with the record by its name, because the ids differ.",
    "Do not rely on that Artifact's id. Its content is compared as usual.",
  ),
} as const;

export type RuleCode = keyof typeof RULE_CODES;

export const TASK_CODES = { ...PROPERTY_CODES, ...RULE_CODES } satisfies Record<string, CodeEntry<TaskCheck>>;

export function describeTaskCode(code: string): CodeEntry {
  return TASK_CODES[code as keyof typeof TASK_CODES];
}

export const TASK_CATALOGUE: Catalogue = {
  words: {
    subject: "Task Evidence for task",
    anchorAdvice: "pass your own trust settings with --trust, and give the Task as it was received.",
    anchoringKey: { label: "trust settings", role: "task-producer" },
  },
  checks: TASK_CHECKS,
  codes: TASK_CODES,
  qualifiers: ["evidence-failed", "evidence-not-produced"] satisfies RuleCode[],
  limits:
    "Task Evidence has no overall verdict. It shows what a key committed to about one Task, not that the work was right or that everything was recorded. A registration counts only as far as its service is independent of the producer.",
};
