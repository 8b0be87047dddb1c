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
import { type Fault, faultIf, mismatchIf, type Outcomes } from "./outcome.ts";

const NO_MANIFEST = "there is no manifest";
const ENVELOPE_MEMBERS = [
  ["capsuleId", "capsule_id"],
  ["keyId", "key_id"],
  ["signature", "signature"],
] as const;

export function copyRules(record: EvidenceRecord, evidence: TaskEvidence): Outcomes {
  const { bundle, manifest, checkpoint } = record;
  const digest = bundle.get("coreManifestDigest");
  const other = evidence.bundles.slice(1).find((copy) => !agree(copy, bundle));
  const history = checkpoint && historyFault(checkpoint, record);
  return {
    "manifest-digest": manifest
      ? mismatchIf(
          !manifest.hash || manifest.hash.digest !== digest?.node.string,
          "The manifest does not hash to coreManifestDigest.",
          digest ?? manifest.located,
          manifest.hash?.digest,
          "manifest",
        )
      : NO_MANIFEST,
    "payload-copies": payloadCopies(record),
    "envelope-copies": envelopeCopies(record),
    "reference-mismatch": referenceFaults(record, evidence),
    "bundle-copies": faultIf(
      other,
      "This copy of the bundle differs from the one that was verified.",
      other,
      "task",
      "payload",
    ),
    "log-history": checkpoint
      ? faultIf(history, history as string, checkpoint.located, "prior", ["prior", "checkpoint"])
      : "there is no checkpoint",
  };
}

function payloadCopies({ manifest, payload }: EvidenceRecord): Fault[] | string {
  if (!manifest) return NO_MANIFEST;
  const second = manifest.located.get("taskEvidencePayload");
  if (!second || !payload) return "a copy of the payload is absent";
  const [policy, inner] = [manifest.located.get("capturePolicyId"), second.get("capturePolicyId")];
  return [
    ...faultIf(
      !agree(payload.located, second),
      "The payload differs from its copy in the manifest.",
      payload.located,
      ["payload", "manifest"],
    ),
    ...mismatchIf(
      !agree(policy, inner),
      "The manifest names another capture policy than its payload does.",
      policy ?? manifest.located,
      inner,
      "manifest",
    ),
  ];
}

function envelopeCopies({ manifest, capsule }: EvidenceRecord): Fault[] | string {
  if (!manifest) return NO_MANIFEST;
  const copy = manifest.located.get("producerEnvelope");
  if (!copy || !capsule) return "a copy of the envelope is absent";
  return ENVELOPE_MEMBERS.flatMap(([copied, own]) =>
    mismatchIf(
      !agree(copy.get(copied), capsule.located.get(own)),
      `The manifest's ${copied} is not the capsule's.`,
      copy.get(copied) ?? copy,
      capsule.located.get(own),
      "manifest",
      "envelope",
    ),
  );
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
    return mismatchIf(
      stated,
      `A copy of the evidence reference states another ${name} than ${other} does.`,
      stated,
      expected,
      "task",
      "evidence-id",
    );
  });
}

function historyFault(checkpoint: Checkpoint, { prior, manifest }: EvidenceRecord): string | undefined {
  const proof = manifest?.located.get("consistencyProof");
  const [size, root] = [
    countIn(checkpoint.located.node.get("prev_size")),
    checkpoint.located.text("prev_root"),
  ];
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
