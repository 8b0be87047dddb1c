// The fields and hashes of each part of the evidence. A field is covered only by a trusted signature.
import { fieldsOf } from "../../../a2a/fields.ts";
import { snakeCaseOf } from "../../../a2a/objects.ts";
import type { JsonPath } from "../../../json/pointer.ts";
import type { Section } from "../../../result/inspection.ts";
import { type Content, sentenceOf } from "../checks/content.ts";
import { identifiedPart } from "../record/capsule.ts";
import { CHECKPOINT_BODY, type Checkpoint } from "../record/checkpoint.ts";
import type { Hashed } from "../record/hashing.ts";
import { agree, type Spot, shown } from "../spot.ts";
import type { Verified } from "../verify.ts";
import { pathNodes, ROOT_KEY } from "./log-path.ts";

export interface HashOf {
  id: string;
  label: string;
  recorded: string | undefined;
  hash: Hashed;
  madeFrom: Spot | undefined;
}

export interface LaidOpen {
  hashes: HashOf[];
  sections: Section[];
}

type Covers = boolean | ((path: JsonPath) => boolean);

const UNSIGNED = "No signature covers this.";

function section(
  title: string,
  spot: Spot | undefined,
  note: string = UNSIGNED,
  covers: Covers = false,
): Section[] {
  if (!spot) return [];
  const isCovered = (path: JsonPath): boolean => (typeof covers === "boolean" ? covers : covers(path));
  return [
    { id: title, title, note, ...fieldsOf(spot.node, (path) => (isCovered(path) ? "signature" : "none")) },
  ];
}

function row(label: string, hash: Hashed | undefined, recorded?: Spot, madeFrom?: Spot): HashOf[] {
  return hash
    ? [
        {
          id: label.toLowerCase().replace(/\W+/g, "-"),
          label,
          hash,
          recorded: recorded && shown(recorded),
          madeFrom,
        },
      ]
    : [];
}

function isVouchedFor({ properties }: Verified): boolean {
  return properties.identityAuthorityBinding.status === "PASS";
}

/** Whether the payload that was compared with the Task is the one that a trusted key signed. */
export function isPayloadTrusted(verified: Verified): boolean {
  return isVouchedFor(verified) && verified.record?.sealed === verified.record?.payload?.spot;
}

function noteFor(isTrusted: boolean): string {
  return isTrusted
    ? "A key that you trust signed this."
    : "No key that you trust is shown to have signed this.";
}

export function laidOpen(verified: Verified, key: string): LaidOpen {
  const [name = "", index] = key.split(":");
  const open = Object.hasOwn(PARTS, name) ? PARTS[name]?.(verified, Number(index), key) : undefined;
  return { hashes: [], sections: [], ...open };
}

const PARTS: Record<string, (verified: Verified, index: number, key: string) => Partial<LaidOpen>> = {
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
    return {
      hashes: row("Evidence id", payload?.hash, bundle.get("evidenceId"), payload?.spot),
      sections: [
        ...section("Payload", payload?.spot, noteFor(own), own),
        ...section(
          "The sealed payload, from the manifest",
          sealed === payload?.spot ? undefined : sealed,
          noteFor(other),
          other,
        ),
      ],
    };
  },
  "evidence-id": ({ record }) => {
    const { payload, bundle, capsule, sealed, sealedJcs } = record ?? {};
    const isStatedId = agree(capsule?.inputDigest, bundle?.get("evidenceId")) && sealed === payload?.spot;
    return {
      hashes: [
        ...row("Evidence id", payload?.hash, bundle?.get("evidenceId"), payload?.spot),
        ...row(
          "Capsule's input digest",
          capsule && (isStatedId ? payload?.hash : sealedJcs),
          capsule?.inputDigest,
          sealed,
        ),
      ],
      sections: section("Evidence reference", bundle?.get("taskEvidenceReference")),
    };
  },
  capsule: (verified) => {
    const capsule = verified.record?.capsule;
    if (!capsule) return {};
    const identified = identifiedPart(capsule.spot.node);
    const isInId = (path: JsonPath): boolean =>
      path.reduce(
        (at: unknown, step) =>
          Object.hasOwn(Object(at), step) ? (at as Record<string, unknown>)[step] : undefined,
        identified,
      ) !== undefined;
    const isTrusted = isVouchedFor(verified);
    const note = `${noteFor(isTrusted)} Its fixed words, such as “confirmed”, corroborate nothing.`;
    return {
      hashes: row("Capsule id", capsule.hash, capsule.spot.get("capsule_id"), capsule.spot),
      sections: section(
        "Capsule",
        capsule.spot,
        note,
        isTrusted && ((path) => path[0] === "capsule_id" || path[0] === "key_id" || isInId(path)),
      ),
    };
  },
  envelope: ({ record, properties }) => ({
    hashes: row(
      "Capsule id",
      record?.capsule?.hash,
      record?.capsule?.spot.get("capsule_id"),
      record?.capsule?.spot,
    ),
    sections: [
      ...section(
        "COSE envelope",
        record?.capsule?.spot.get("signature"),
        properties.producerSignature.reason,
      ),
      ...section("Copy in the manifest", record?.manifest?.spot.get("producerEnvelope")),
    ],
  }),
  signer: (verified) => ({
    sections: [
      ...section(
        "Authority",
        verified.record?.authority,
        verified.properties.identityAuthorityBinding.reason,
        isVouchedFor(verified),
      ),
      ...section(
        "Signing key",
        verified.record?.capsule?.spot.get("key_id"),
        "A key in the evidence serves the arithmetic only.",
        isVouchedFor(verified),
      ),
    ],
  }),
  manifest: ({ record }) => ({
    hashes: row(
      "Manifest digest",
      record?.manifest?.hash,
      record?.bundle.get("coreManifestDigest"),
      record?.manifest?.spot,
    ),
    sections: section(
      "Manifest",
      record?.manifest?.spot,
      "Nothing signs the manifest as a whole, so its digest catches accidents and not forgery.",
    ),
  }),
  leaf: (verified) => {
    const nodes = pathNodes(verified);
    return {
      hashes: [
        ...row("Leaf hash", nodes[0]?.hash),
        ...row("Log root", nodes.at(-1)?.hash, verified.record?.checkpoint?.spot.get("root")),
      ],
      sections: section("Inclusion proof", verified.record?.proof, verified.properties.localInclusion.reason),
    };
  },
  checkpoint: ({ record, properties: { checkpointSignature } }) =>
    checkpointPart(record?.checkpoint, checkpointSignature.reason, checkpointSignature.status === "PASS"),
  prior: ({ record }) => {
    const { hashes, sections } = checkpointPart(
      record?.prior,
      "Its signature is checked under the key that it names, and not against your keys.",
      false,
    );
    return {
      hashes,
      sections: [
        ...sections,
        ...section("Consistency proof", record?.manifest?.spot.get("consistencyProof")),
      ],
    };
  },
  stamp: ({ record, stamps }, index) => {
    const [stamp, verdict] = [record?.stamps[index], stamps[index]];
    if (!stamp || !verdict) return {};
    const note = `${verdict.reason} The receipt has no time, and its size and index are not signed. If the producer runs this service, it is no independent witness.`;
    return {
      hashes: row("Entry hash", record?.entry, stamp.spot.get("entry_hash")),
      sections: section(
        "Stamp",
        stamp.spot,
        note,
        ([name]) => verdict.status === "PASS" && name === "entry_hash",
      ),
    };
  },
  content: (verified, index) => {
    const content = verified.contents[index];
    return content ? contentPart(content, isPayloadTrusted(verified)) : {};
  },
  mmr: (verified, _, key) => {
    const node = pathNodes(verified).find((node) => node.key === key);
    const root = key === ROOT_KEY ? verified.record?.checkpoint?.spot.get("root") : undefined;
    const note = node?.hash
      ? "Recomputed from the capsule and the proof."
      : `The proof states this hash: ${node?.digest}.`;
    return {
      hashes: row(node?.title ?? "", node?.hash, root),
      sections: node ? section("Inclusion proof", verified.record?.proof, note) : [],
    };
  },
};

function checkpointPart(checkpoint: Checkpoint | undefined, note: string, isTrusted: boolean): LaidOpen {
  return {
    hashes: row("Checkpoint digest", checkpoint?.body, undefined, checkpoint?.spot),
    sections: section(
      "Checkpoint",
      checkpoint?.spot,
      note,
      ([name]) => isTrusted && CHECKPOINT_BODY.includes(name as string),
    ),
  };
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
      : (name === "id" && isSealed("taskId", task.spot.text("id"))) ||
        (name === "contextId" && isSealed("contextId", task.spot.text("contextId")));
  const note = `${verified.properties.taskBinding.reason} Its Messages and Artifacts open one by one.`;
  return {
    sections: section("Task", task.spot, note, covers).map((whole) => ({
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
