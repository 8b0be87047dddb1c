// Pairs the payload's transcript and Artifact entries with what the Task holds, and compares each pair.
import { text } from "../../../a2a/objects.ts";
import { groupBy } from "../../../base/collections.ts";
import { quote, toUtf8 } from "../../../base/text.ts";
import { type LocatedJson, shown } from "../read/located-json.ts";
import { KNOWN_POLICY } from "../read/names.ts";
import { digestIn, type Hashed, hashed } from "../read/record/hashing.ts";
import {
  type ArtifactView,
  bundleHolder,
  idOf,
  isEvidenceArtifact,
  partsOf,
  roleOf,
  type TaskView,
} from "../read/transport/task-view.ts";

type Standing = "matches" | "unproven" | "differs";

/** A Message or Artifact, its entry in the payload, or both. */
export interface Content {
  kind: "Message" | "Artifact";
  name: string;
  entry?: LocatedJson;
  item?: LocatedJson;
  commitment?: LocatedJson;
  hash?: Hashed;
  byName?: boolean;
  standing: Standing;
  /** Completes "The Message …". */
  why: string;
}

type Judged = Pick<Content, "standing" | "why" | "hash">;

const differs = (why: string): Judged => ({ standing: "differs", why });
const unproven = (why: string): Judged => ({ standing: "unproven", why });
const OTHER_CONTENT: readonly string[] = ["raw", "data", "url", "file"];

export function sentenceOf({ kind, name, why }: Content): string {
  return `The ${kind} ${quote(name)} ${why}.`;
}

export class Comparison {
  readonly transcript: LocatedJson[];
  readonly #artifacts: LocatedJson[];
  readonly #places = new Map<string | undefined, number>();
  readonly #isKnownPolicy: boolean;
  readonly #isCaptured: boolean;

  constructor(payload: LocatedJson, isCaptured: boolean) {
    this.transcript = payload.get("transcript")?.items() ?? [];
    this.#artifacts = payload.get("nonEvidenceArtifacts")?.items() ?? [];
    this.#isKnownPolicy = payload.text("capturePolicyId") === KNOWN_POLICY;
    this.#isCaptured = isCaptured;
    for (const [place, entry] of this.transcript.entries()) {
      const id = entry.text("messageId");
      if (id && !this.#places.has(id)) this.#places.set(id, place);
    }
  }

  /** The index of this Message in the transcript. */
  placeOf(message: LocatedJson): number | undefined {
    return this.#places.get(idOf(message));
  }

  message(item: LocatedJson): Content {
    const entry = this.transcript[this.placeOf(item) ?? -1];
    const commitment = entry?.get("partCommitment");
    const role = roleOf(item);
    const judged = !entry
      ? (role === "ROLE_USER" ? differs : unproven)("is not in the record's transcript")
      : role === undefined || role !== entry.text("role")
        ? differs("has another role in the record")
        : this.#compare(commitment, partsOf(item));
    const name = shown(idOf(item) ?? "without an id");
    return { kind: "Message", name, entry, item, commitment, ...judged };
  }

  /** An entry of the transcript for which the input has no Message. */
  entryAlone(entry: LocatedJson): Content {
    const commitment = entry.get("partCommitment");
    const judged = entry.text("messageId")
      ? unproven("is in the record, but not here to be compared")
      : differs("has a malformed entry in the record");
    return { kind: "Message", name: shown(entry.get("messageId")), entry, commitment, ...judged };
  }

  artifacts({ artifacts, whole }: TaskView): Content[] {
    const ordinary = artifacts.filter((artifact) => !isEvidenceArtifact(artifact));
    const unpaired = new Set(ordinary);
    const pairs = new Map<LocatedJson, ArtifactView>();
    const byName = new Set<LocatedJson>();
    for (const member of ["artifactId", "name"]) {
      const candidates = groupBy(unpaired, ({ located }) => text(located.node, member));
      for (const entry of this.#artifacts.filter((entry) => !pairs.has(entry))) {
        const [artifact, rival] = candidates.get(entry.text(member) ?? "") ?? [];
        if (!artifact || (rival && member === "name") || !unpaired.delete(artifact)) continue;
        pairs.set(entry, artifact);
        if (member === "name") byName.add(entry);
      }
    }
    const alone = ({ located }: ArtifactView, judged: Judged): Content => ({
      kind: "Artifact",
      name: nameOf(located),
      item: located,
      ...judged,
    });
    return [
      ...this.#artifacts.map((entry): Content => {
        const artifact = pairs.get(entry);
        const judged = artifact
          ? this.#compareArtifact(entry, artifact, whole)
          : whole
            ? differs("is in the record, but not in the Task")
            : unproven("is in the record, but was not captured");
        const commitment = entry.get("contentCommitment");
        return {
          kind: "Artifact",
          name: nameOf(entry),
          entry,
          item: artifact?.located,
          commitment,
          byName: byName.has(entry),
          ...judged,
        };
      }),
      ...[...unpaired].map((artifact) => alone(artifact, differs("is in the Task, but not in the record"))),
      // The record does not commit to the Artifact that carries it, so any other content there is unproven.
      ...artifacts
        .filter((artifact) => isEvidenceArtifact(artifact) && !artifact.parts.every(holdsOnlyBundle))
        .map((artifact) =>
          alone(artifact, unproven("holds more than the bundle, and nothing commits to the rest")),
        ),
    ];
  }

  #compareArtifact(entry: LocatedJson, { located, parts, chunked }: ArtifactView, whole: boolean): Judged {
    const commitment = entry.get("contentCommitment");
    const judged = this.#compare(commitment, parts);
    const { hash } = judged;
    if (judged.standing === "differs" && hash) {
      const runTogether =
        chunked &&
        hashed(toUtf8(parts.map((part) => part.text("text")).join(""))).digest === commitment?.node.string;
      if (runTogether)
        return { hash, ...unproven("matches only with its chunks run together, for which there is no rule") };
      return whole
        ? judged
        : { hash, ...unproven("differs from the record, but the capture may lack some of it") };
    }
    const [recorded, actual] = [text(entry.node, "name"), text(located.node, "name")];
    if (recorded && actual && recorded !== actual)
      return { hash, ...differs("has another name in the Task") };
    return recorded !== actual && judged.standing === "matches"
      ? { hash, ...unproven("is named on one side only") }
      : judged;
  }

  #compare(commitment: LocatedJson | undefined, parts: readonly LocatedJson[]): Judged {
    if (!this.#isKnownPolicy) return unproven("is committed to under a capture policy that is not known");
    const stated = digestIn(commitment?.node);
    if (!stated) return differs("has a malformed commitment in the record");
    const texts = parts.map((part) =>
      OTHER_CONTENT.some((name) => part.get(name)) ? undefined : part.text("text"),
    );
    if (texts.includes(undefined))
      return unproven("has a file, data or url Part, to which the capture policy does not commit");
    const joined = texts.join("\n");
    const hash = hashed(toUtf8(joined));
    if (hash.digest === stated) return { hash, standing: "matches", why: "matches its commitment" };
    // Recorders take credentials out of what they preserve.
    return this.#isCaptured && joined.includes("[redacted]")
      ? { hash, ...unproven("was redacted when it was captured") }
      : { hash, ...differs("has other text than the record commits to") };
  }
}

function nameOf({ node }: LocatedJson): string {
  return shown(text(node, "name") ?? text(node, "artifactId") ?? "without a name");
}

function holdsOnlyBundle(part: LocatedJson): boolean {
  return (
    bundleHolder(part) !== undefined &&
    ["text", ...OTHER_CONTENT].filter((name) => part.get(name)).length === 1
  );
}
