// Checks a bundle's own consistency: values that it states twice must agree, and its checkpoint must
// extend the previous one.

import { isDefined } from "../../../base/collections.ts";
import { isTerminal } from "../../../core/format/task-state.ts";
import { agree, type LocatedJson } from "../read/located-json.ts";
import type { Checkpoint } from "../read/record/checkpoint.ts";
import { countIn } from "../read/record/hashing.ts";
import { consistencyFault } from "../read/record/log-proofs.ts";
import type { EvidenceRecord } from "../read/record/record.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import { evidenceArtifacts, extOf } from "../read/transport/task-view.ts";
import { type Fault, fault, mismatch, type Outcomes } from "./outcome.ts";

const NO_MANIFEST = "there is no manifest";
const ENVELOPE_MEMBERS = [
  ["capsuleId", "capsule_id"],
  ["keyId", "key_id"],
  ["signature", "signature"],
] as const;

export function copyRules(record: EvidenceRecord, evidence: TaskEvidence): Outcomes {
  return {
    "manifest-digest": manifestDigest(record),
    "payload-copies": payloadCopies(record),
    "envelope-copies": envelopeCopies(record),
    "reference-mismatch": referenceFaults(record, evidence),
    "bundle-copies": bundleCopies(record, evidence),
    "log-history": logHistory(record),
  };
}

function manifestDigest({ bundle, manifest }: EvidenceRecord): Fault[] | string {
  if (!manifest) return NO_MANIFEST;
  const [stated, digest] = [bundle.get("coreManifestDigest"), manifest.hash?.digest];
  if (digest !== undefined && digest === stated?.node.string) return [];
  const message = "The manifest does not hash to coreManifestDigest.";
  return [mismatch(message, stated ?? manifest.located, digest, "manifest")];
}

function payloadCopies({ manifest, payload }: EvidenceRecord): Fault[] | string {
  if (!manifest) return NO_MANIFEST;
  const [first, second] = [payload?.located, manifest.located.get("taskEvidencePayload")];
  if (!first || !second) return "a copy of the payload is absent";
  const faults: Fault[] = [];
  if (!agree(first, second))
    faults.push(fault("The payload differs from its copy in the manifest.", first, ["payload", "manifest"]));
  const [policy, inner] = [manifest.located.get("capturePolicyId"), second.get("capturePolicyId")];
  const message = "The manifest names another capture policy than its payload does.";
  if (!agree(policy, inner)) faults.push(mismatch(message, policy ?? manifest.located, inner, "manifest"));
  return faults;
}

function envelopeCopies({ manifest, capsule }: EvidenceRecord): Fault[] | string {
  if (!manifest) return NO_MANIFEST;
  const copy = manifest.located.get("producerEnvelope");
  if (!copy || !capsule) return "a copy of the envelope is absent";
  return ENVELOPE_MEMBERS.flatMap(([copied, own]) => {
    const [stated, expected] = [copy.get(copied), capsule.located.get(own)];
    const message = `The manifest's ${copied} is not the capsule's.`;
    return agree(stated, expected) ? [] : mismatch(message, stated ?? copy, expected, "manifest", "envelope");
  });
}

function bundleCopies({ bundle }: EvidenceRecord, { bundles }: TaskEvidence): Fault[] {
  const other = bundles.slice(1).find((copy) => !agree(copy, bundle));
  const message = "This copy of the bundle differs from the one that was verified.";
  return other ? [fault(message, other, "task", "payload")] : [];
}

function referenceFaults(
  { bundle, payload }: EvidenceRecord,
  { task, snapshots }: TaskEvidence,
): Fault[] | string {
  const copies = snapshots
    .filter((view) => view === task || isTerminal(view.state))
    .flatMap((view) => [view.ext, ...evidenceArtifacts(view).map(({ located }) => extOf(located))])
    .concat(bundle.get("taskEvidenceReference"))
    .filter(isDefined);
  if (copies.length === 0) return "there is no evidence reference";
  const firstStatus = copies.find((copy) => copy.get("evidenceStatus"));
  const sources: [string, LocatedJson | undefined][] = [
    ["evidenceId", bundle],
    ["coreManifestDigest", bundle],
    ["recordProfile", bundle],
    ["terminalState", payload?.located],
    ["evidenceStatus", firstStatus],
  ];
  return sources.flatMap(([name, source]) => {
    const expected = source?.get(name);
    const stated =
      source && copies.map((copy) => copy.get(name)).find((value) => value && !agree(value, expected));
    const other = source === firstStatus ? "another copy" : "the bundle";
    const message = `A copy of the evidence reference states another ${name} than ${other} does.`;
    return stated ? mismatch(message, stated, expected, "task", "evidence-id") : [];
  });
}

function logHistory(record: EvidenceRecord): Fault[] | string {
  if (!record.checkpoint) return "there is no checkpoint";
  const problem = historyFault(record.checkpoint, record);
  return problem ? [fault(problem, record.checkpoint.located, "prior", ["prior", "checkpoint"])] : [];
}

function historyFault(checkpoint: Checkpoint, { prior, manifest }: EvidenceRecord): string | undefined {
  const proof = manifest?.located.get("consistencyProof");
  const size = countIn(checkpoint.located.node.get("prev_size"));
  const root = checkpoint.located.text("prev_root");
  if (size === undefined) return "The checkpoint does not say how large the log was before.";
  if (size === 0)
    return root === "" && !prior && !proof
      ? undefined
      : "The checkpoint is said to be the log's first, yet it has a predecessor.";
  if (!prior || !proof) return "The previous checkpoint, or the consistency proof from it, is missing.";
  if (prior.fault) return `The previous checkpoint ${prior.fault}.`;
  if (prior.logId !== checkpoint.logId) return "The previous checkpoint is of another log.";
  if (prior.size !== size || prior.root !== root)
    return "The previous checkpoint is not the one that this checkpoint names.";
  if (size >= (checkpoint.size ?? 0)) return "The log has not grown since the previous checkpoint.";
  return consistencyFault(proof.node, prior, checkpoint);
}
