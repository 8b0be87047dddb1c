// The properties that are decided from the bundle and the trust settings alone. binding.ts compares with the Task.
import { count, formatNumber, quote } from "../../../base/text.ts";
import { keyName } from "../../../core/anchors/keys.ts";
import { shown } from "../read/located-json.ts";
import { inclusionFault } from "../read/record/log-proofs.ts";
import { isSignedBy } from "../read/record/receipt.ts";
import type { Capsule, EvidenceRecord, Stamp } from "../read/record/record.ts";
import { findKey, keysFor, type TaskTrust } from "./anchors.ts";
import {
  type Fault,
  failed,
  fault,
  inconclusive,
  mismatch,
  passed,
  type Verdict,
  verdict,
} from "./outcome.ts";

export function contentBinding({ bundle, payload, evidenceId }: EvidenceRecord): Verdict {
  const stated = bundle.get("evidenceId");
  if (!payload || !stated) return verdict("NOT_PRESENT", "The bundle has no payload, or no evidence id.");
  const isObject = payload.located.node.type === "object";
  if (isObject && payload.hash && payload.hash.digest === evidenceId)
    return passed("The payload hashes to the evidence id.");
  const message = !isObject
    ? "The payload is not an object."
    : payload.hash
      ? "The payload does not hash to the evidence id."
      : "The payload holds a fraction or an oversized number, which cannot have been sealed.";
  return failed([mismatch(message, stated, payload.hash?.digest, "payload", ["payload", "evidence-id"])]);
}

/** Checks that the capsule hashes to its own id, and that it commits to this bundle's evidence id. */
function capsuleFaults(
  { located, hash, intact, linked, inputDigest }: Capsule,
  evidenceId: string | undefined,
): Fault[] {
  if (!hash)
    return [fault("The capsule is malformed, or of a kind whose id cannot be computed.", located, "capsule")];
  const faults: Fault[] = [];
  if (!intact) {
    const stated = located.get("capsule_id") ?? located;
    faults.push(mismatch("The capsule does not hash to its stated id.", stated, hash.digest, "capsule"));
  }
  if (!linked) {
    const message = "The capsule commits to another payload than this bundle's.";
    faults.push(mismatch(message, inputDigest ?? located, evidenceId, ["evidence-id", "capsule"]));
  }
  return faults;
}

export function producerSignature({ capsule, evidenceId }: EvidenceRecord): Verdict {
  if (!capsule) return verdict("NOT_PRESENT", "The bundle has no capsule, so nothing is signed.");
  const { located, envelopeFault, intact } = capsule;
  if (located.node.type === "object" && !located.get("signature") && !located.get("key_id"))
    return verdict("NOT_PRESENT", "The capsule is not signed.");
  const faults = capsuleFaults(capsule, evidenceId);
  if (intact && envelopeFault)
    faults.push(
      fault(envelopeFault, located.get("signature") ?? located, "envelope", ["capsule", "envelope"]),
    );
  return faults.length > 0
    ? failed(faults)
    : passed("The key that the capsule names signed it, and the capsule commits to this evidence id.");
}

export function localInclusion({ capsule, checkpoint, proof, path, evidenceId }: EvidenceRecord): Verdict {
  if (!capsule || !checkpoint || !proof)
    return verdict("NOT_PRESENT", "The bundle has no capsule, checkpoint or inclusion proof.");
  const faults = capsuleFaults(capsule, evidenceId);
  if (faults.length > 0 || path === undefined) return failed(faults);
  const onLeaf = (message: string): Fault => fault(message, proof, "leaf", ["leaf", "checkpoint"]);
  if (typeof path === "string") return failed([onLeaf(path)]);
  const problem = inclusionFault(path, checkpoint);
  const recorded = shown(checkpoint.located.get("root"));
  if (problem) return failed([{ ...onLeaf(problem), recorded, recomputed: path.root }]);
  return passed(
    `The capsule is leaf ${formatNumber(path.leafIndex)} of the log that the checkpoint describes.`,
  );
}

export function checkpointSignature({ checkpoint, authority }: EvidenceRecord, trust: TaskTrust): Verdict {
  if (!checkpoint) return verdict("NOT_PRESENT", "The bundle has no checkpoint.");
  const { located, logId, key } = checkpoint;
  if (checkpoint.fault) return failed([fault(`The checkpoint ${checkpoint.fault}.`, located, "checkpoint")]);
  const ofLog = keysFor(trust, "task-log", logId);
  const isPinned = ofLog.length > 0;
  const listing = findKey(isPinned ? ofLog : keysFor(trust, "task-producer", authority?.node.string), key);
  if (!listing && isPinned) {
    const message = "The checkpoint is signed by another key than those that you list for this log.";
    return failed([mismatch(message, located.get("key_id"), undefined, "checkpoint")]);
  }
  if (!listing)
    return inconclusive(
      "The signature is good, but you list its key neither for this log nor for the authority.",
    );
  return listing.unusable
    ? inconclusive(`The signature is good, but your key for it cannot be used: ${listing.unusable}.`)
    : passed(
        `The checkpoint is signed by a key that you trust for ${isPinned ? "this log" : "the authority"}.`,
      );
}

/** Judges one registration receipt ("stamp"). It passes only under a key that the reviewer trusts for its service. */
export function judgeStamp(
  { located, service = "", receipt }: Stamp,
  index: number,
  trust: TaskTrust,
): Verdict {
  const invalid = (message: string): Verdict =>
    failed([fault(message, located, `stamp:${index}`, ["checkpoint", `stamp:${index}`])]);
  if (typeof receipt === "string") return invalid(receipt);
  const name = quote(shown(service));
  const listed = keysFor(trust, "registration-service", service);
  const signer = listed.find(({ key }) => isSignedBy(receipt, key.jwk));
  const { unusable } = signer ?? listed[0] ?? {};
  if (unusable)
    return inconclusive(`The receipt is well formed, but your key for ${name} cannot be used: ${unusable}.`);
  if (signer)
    return passed(`The service ${name} registered the checkpoint, under a key that you trust for it.`);
  return listed.length > 0
    ? invalid(`The receipt does not verify under your key for ${name}.`)
    : inconclusive(`The receipt is well formed, but you have no key for ${name}.`);
}

export function externalRegistration(
  { hasMoreStamps }: EvidenceRecord,
  stamps: readonly Verdict[],
  inclusion: Verdict,
): Verdict {
  const witnessed = stamps.find(({ status }) => status === "PASS");
  const faults = stamps.flatMap((stamp) => stamp.faults);
  if (witnessed) {
    const others =
      faults.length > 0 ? ` ${count(faults.length, "other stamp is", "other stamps are")} invalid.` : "";
    const reach =
      inclusion.status === "PASS"
        ? ""
        : " That says nothing about this record, which is not shown to be in the log.";
    return passed(witnessed.reason + others + reach);
  }
  if (hasMoreStamps && faults.length === 0)
    return inconclusive(`Only the first ${stamps.length} stamps were examined, and none is witnessed.`);
  return faults.length > 0
    ? failed(faults)
    : (stamps[0] ?? verdict("NOT_PRESENT", "The bundle has no registration receipt."));
}

export function identityAuthorityBinding(
  { authority, capsule, sealed }: EvidenceRecord,
  trust: TaskTrust,
  signature: Verdict,
): Verdict {
  if (!trust.keys.some((key) => key.role === "task-producer" && key.for !== undefined))
    return verdict("NOT_CHECKED", "You have given no producer keys, so anyone could have made this record.");
  const keyId = capsule?.located.get("key_id");
  if (!authority || !keyId)
    return verdict("NOT_PRESENT", "The record names no authority, or no signing key.");
  const name = quote(shown(authority));
  const listed = keysFor(trust, "task-producer", authority.node.string);
  const listing = findKey(listed, capsule?.key);
  if (!listing) {
    const message =
      listed.length > 0
        ? `The signing key is not among those that you list for ${name}.`
        : `You list producer keys, but none for ${name}.`;
    return failed([mismatch(message, keyId, undefined, "signer", ["envelope", "signer"])]);
  }
  if (listing.unusable)
    return verdict(
      trust.asOf === undefined ? "NOT_CHECKED" : "INCONCLUSIVE",
      `Your key ${quote(keyName(listing.key))} cannot be used: ${listing.unusable}.`,
    );
  return signature.status === "PASS" && sealed
    ? passed(`The record is signed by a key that you trust for ${name}.`)
    : inconclusive(`You list the key for ${name}, but it is not shown to have signed this payload.`);
}

export function captureCoverage({ payload }: EvidenceRecord): Verdict {
  const policy = payload?.located.get("capturePolicyId");
  return policy
    ? inconclusive(
        `The payload names the capture policy ${quote(shown(policy))}. One record cannot show that everything was captured.`,
      )
    : verdict("NOT_PRESENT", "The payload names no capture policy.");
}
