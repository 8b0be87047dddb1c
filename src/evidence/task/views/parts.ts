// The fields and hashes of each part of the chain.

import { snakeCaseOf } from "../../../a2a/objects.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import { agree } from "../read/located-json.ts";
import { identifiedPart } from "../read/record/capsule.ts";
import { CHECKPOINT_BODY, type Checkpoint } from "../read/record/checkpoint.ts";
import type { Capsule } from "../read/record/record.ts";
import { type Content, sentenceOf } from "../verify/content.ts";
import type { Verified } from "../verify/verify.ts";
import { pathNodes, ROOT_KEY } from "./log-path.ts";
import {
  type HashOf,
  isPayloadTrusted,
  isVouchedFor,
  type LaidOpen,
  noteFor,
  row,
  section,
} from "./sections.ts";

export function laidOpen(verified: Verified, key: string): LaidOpen {
  const part = Object.hasOwn(FIXED_PARTS, key) ? FIXED_PARTS[key]?.(verified) : numberedPart(verified, key);
  return { hashes: [], sections: [], ...part };
}

/** A registration stamp, a Message or Artifact, or a node of the path through the log. */
function numberedPart(verified: Verified, key: string): Partial<LaidOpen> {
  const content = verified.contents.find((_, index) => key === `content:${index}`);
  if (content) return contentPart(content, isPayloadTrusted(verified));
  const stamp = verified.stamps.findIndex((_, index) => key === `stamp:${index}`);
  return stamp >= 0 ? stampPart(verified, stamp) : pathPart(verified, key);
}

function stampPart({ record, stamps }: Verified, index: number): Partial<LaidOpen> {
  const [stamp, verdict] = [record?.stamps[index], stamps[index]];
  if (!stamp || !verdict) return {};
  const note = `${verdict.reason} The receipt has no time, and its size and index are not signed. If the producer runs this service, it is no independent witness.`;
  const covers = ([name]: JsonPath): boolean => verdict.status === "PASS" && name === "entry_hash";
  return {
    hashes: row("Entry hash", record?.entry, stamp.located.get("entry_hash")),
    sections: section("Stamp", stamp.located, note, covers),
  };
}

function pathPart(verified: Verified, key: string): Partial<LaidOpen> {
  const node = pathNodes(verified).find((node) => node.key === key);
  const root = key === ROOT_KEY ? verified.record?.checkpoint?.located.get("root") : undefined;
  const note = node?.hash
    ? "Recomputed from the capsule and the proof."
    : `The proof states this hash: ${node?.digest}.`;
  return {
    hashes: row(node?.title ?? "", node?.hash, root),
    sections: node ? section("Inclusion proof", verified.record?.proof, note) : [],
  };
}

const FIXED_PARTS: Record<string, (verified: Verified) => Partial<LaidOpen>> = {
  request: ({ terms, evidence }) => ({
    sections: [
      ...section(
        "Requirement",
        terms.asked,
        "The capture policy commits to no metadata, and so not to the requirement.",
      ),
      ...section("Acceptance", terms.acceptances[0]),
      ...section(
        "Agent Card capabilities",
        evidence.captured?.cards.at(-1)?.get("capabilities"),
        "The card's own signature is not examined here.",
      ),
    ],
  }),
  task: taskPart,
  payload: (verified) => {
    const { record, evidence } = verified;
    if (!record) return { sections: section("Bundle", evidence.bundles[0], "It was not verified.") };
    const { payload, sealed, bundle } = record;
    const [own, other] = [isPayloadTrusted(verified), isVouchedFor(verified)];
    const fromManifest = sealed === payload?.located ? undefined : sealed;
    return {
      hashes: row("Evidence id", payload?.hash, bundle.get("evidenceId"), payload?.located),
      sections: [
        ...section("Payload", payload?.located, noteFor(own), own),
        ...section("The sealed payload, from the manifest", fromManifest, noteFor(other), other),
      ],
    };
  },
  "evidence-id": ({ record }) => {
    const { payload, bundle, capsule, sealed, sealedJcs } = record ?? {};
    const isStatedId = agree(capsule?.inputDigest, bundle?.get("evidenceId")) && sealed === payload?.located;
    const committed = capsule && (isStatedId ? payload?.hash : sealedJcs);
    return {
      hashes: [
        ...row("Evidence id", payload?.hash, bundle?.get("evidenceId"), payload?.located),
        ...row("Capsule's input digest", committed, capsule?.inputDigest, sealed),
      ],
      sections: section("Evidence reference", bundle?.get("taskEvidenceReference")),
    };
  },
  capsule: (verified) => {
    const capsule = verified.record?.capsule;
    if (!capsule) return {};
    const identified = identifiedPart(capsule.located.node);
    const isInId = (path: JsonPath): boolean =>
      path.reduce(
        (at: unknown, step) =>
          Object.hasOwn(Object(at), step) ? (at as Record<string, unknown>)[step] : undefined,
        identified,
      ) !== undefined;
    const isTrusted = isVouchedFor(verified);
    const note = `${noteFor(isTrusted)} Its fixed words, such as “confirmed”, corroborate nothing.`;
    const covers = (path: JsonPath): boolean =>
      isTrusted && (path[0] === "capsule_id" || path[0] === "key_id" || isInId(path));
    return { hashes: capsuleIdRow(capsule), sections: section("Capsule", capsule.located, note, covers) };
  },
  envelope: ({ record, properties }) => ({
    hashes: capsuleIdRow(record?.capsule),
    sections: [
      ...section(
        "COSE envelope",
        record?.capsule?.located.get("signature"),
        properties.producerSignature.reason,
      ),
      ...section("Copy in the manifest", record?.manifest?.located.get("producerEnvelope")),
    ],
  }),
  signer: (verified) => {
    const { authority, capsule } = verified.record ?? {};
    const isTrusted = isVouchedFor(verified);
    const keyNote = "A key in the evidence serves the arithmetic only.";
    return {
      sections: [
        ...section("Authority", authority, verified.properties.identityAuthorityBinding.reason, isTrusted),
        ...section("Signing key", capsule?.located.get("key_id"), keyNote, isTrusted),
      ],
    };
  },
  manifest: ({ record }) => {
    const { hash, located } = record?.manifest ?? {};
    const note = "Nothing signs the manifest as a whole, so its digest catches accidents and not forgery.";
    return {
      hashes: row("Manifest digest", hash, record?.bundle.get("coreManifestDigest"), located),
      sections: section("Manifest", located, note),
    };
  },
  leaf: (verified) => {
    const nodes = pathNodes(verified);
    return {
      hashes: [
        ...row("Leaf hash", nodes[0]?.hash),
        ...row("Log root", nodes.at(-1)?.hash, verified.record?.checkpoint?.located.get("root")),
      ],
      sections: section("Inclusion proof", verified.record?.proof, verified.properties.localInclusion.reason),
    };
  },
  checkpoint: ({ record, properties: { checkpointSignature } }) =>
    checkpointPart(record?.checkpoint, checkpointSignature.reason, checkpointSignature.status === "PASS"),
  prior: ({ record }) => {
    const note = "Its signature is checked under the key that it names, and not against your keys.";
    const { hashes, sections } = checkpointPart(record?.prior, note, false);
    const proof = section("Consistency proof", record?.manifest?.located.get("consistencyProof"));
    return { hashes, sections: [...sections, ...proof] };
  },
};

function checkpointPart(checkpoint: Checkpoint | undefined, note: string, isTrusted: boolean): LaidOpen {
  const covers = ([name]: JsonPath): boolean => isTrusted && CHECKPOINT_BODY.includes(name as string);
  return {
    hashes: row("Checkpoint digest", checkpoint?.body, undefined, checkpoint?.located),
    sections: section("Checkpoint", checkpoint?.located, note, covers),
  };
}

function capsuleIdRow(capsule: Capsule | undefined): HashOf[] {
  return row("Capsule id", capsule?.hash, capsule?.located.get("capsule_id"), capsule?.located);
}

function taskPart(verified: Verified): Partial<LaidOpen> {
  const { task, captured } = verified.evidence;
  if (!task) return { sections: section("Reply", captured?.reply) };
  const payload = isPayloadTrusted(verified) ? verified.record?.sealed : undefined;
  const isSealed = (member: string, value: string | undefined): boolean =>
    value !== undefined && payload?.text(member) === value;
  const covers = ([name, inner]: JsonPath): boolean =>
    name === "status"
      ? (inner ?? "state") === "state" && isSealed("terminalState", `TASK_STATE_${task.state}`)
      : (name === "id" && isSealed("taskId", task.located.text("id"))) ||
        (name === "contextId" && isSealed("contextId", task.located.text("contextId")));
  const note = `${verified.properties.taskBinding.reason} Its Messages and Artifacts open one by one.`;
  return {
    sections: section("Task", task.located, note, covers).map((whole) => ({
      ...whole,
      fields: whole.fields.filter(({ path }) => path[0] !== "history" && path[0] !== "artifacts"),
    })),
  };
}

function contentPart(content: Content, isTrusted: boolean): LaidOpen {
  const { kind, item, entry, commitment, hash, standing } = content;
  const named = kind === "Message" ? ["messageId"] : ["artifactId", "name"];
  const covers = ([name, , member]: JsonPath): boolean =>
    name === "parts"
      ? (member ?? "text") === "text"
      : (kind === "Message" && name === "role") ||
        named.some(
          (own) => (name === own || name === snakeCaseOf(own)) && agree(item?.get(name), entry?.get(own)),
        );
  return {
    hashes: row("Commitment", hash, commitment, item),
    sections: [
      ...section(kind, item, sentenceOf(content), isTrusted && standing === "matches" && covers),
      ...section("Entry in the payload", entry, item ? noteFor(isTrusted) : sentenceOf(content), isTrusted),
    ],
  };
}
