// A Task as one party saw it, and the bundles that it carries.

import { field, strings, text } from "../../../../a2a/objects.ts";
import { stateOf, type TaskState } from "../../../../core/format/task-state.ts";
import { fromBase64Url } from "../../../../crypto/jwk.ts";
import type { KeyTable } from "../../../../json/key-table.ts";
import type { JsonNode } from "../../../../json/node.ts";
import { tryJson } from "../../../../json/read.ts";
import { LocatedJson } from "../located-json.ts";
import { BUNDLE_MEDIA_TYPE, URI } from "../names.ts";

export interface ArtifactView {
  located: LocatedJson;
  parts: LocatedJson[];
  /** Its Parts were put together from the chunks of a stream. */
  chunked: boolean;
}

export interface TaskView {
  located: LocatedJson;
  id: string | undefined;
  contextId: string | undefined;
  state: TaskState;
  history: LocatedJson[];
  statusMessage: LocatedJson | undefined;
  /** What the extension put in its metadata. */
  ext: LocatedJson | undefined;
  artifacts: ArtifactView[];
  /** False where a capture may have missed Artifacts, so that their absence proves nothing. */
  whole: boolean;
}

export function extOf(holder: LocatedJson | undefined): LocatedJson | undefined {
  return holder?.get("metadata")?.get(URI);
}

export function listsExtension(node: JsonNode): boolean {
  return strings(node, "extensions").includes(URI);
}

export function partsOf(holder: LocatedJson): LocatedJson[] {
  return (holder.get("parts") ?? holder.get("content"))?.items() ?? [];
}

export function idOf(message: LocatedJson | undefined): string | undefined {
  return text(message?.node, "messageId");
}

/** As a transcript spells it. Undefined for anything but the two roles. */
export function roleOf(message: LocatedJson): string | undefined {
  const role = message.node.get("role");
  const name =
    role?.string?.toUpperCase().replace(/^ROLE_/, "") ?? ["", "USER", "AGENT"][Number(role?.integer)];
  return name === "USER" || name === "AGENT" ? `ROLE_${name}` : undefined;
}

export function artifactView(located: LocatedJson): ArtifactView {
  return { located, parts: partsOf(located), chunked: false };
}

/** Of a Task, or of a status update. */
export function taskView(located: LocatedJson, whole: boolean = true): TaskView {
  const status = located.get("status");
  return {
    located,
    id: text(located.node, "id") ?? text(located.node, "taskId"),
    contextId: text(located.node, "contextId"),
    state: stateOf(status?.node.get("state")),
    history: located.get("history")?.items() ?? [],
    statusMessage: status?.get("message"),
    ext: extOf(located),
    artifacts: (located.get("artifacts")?.items() ?? []).map(artifactView),
    whole,
  };
}

export function messagesOf({ history, statusMessage }: TaskView): LocatedJson[] {
  return statusMessage ? [...history, statusMessage] : history;
}

function hasBundleType({ node }: LocatedJson): boolean {
  return (text(node, "mediaType") ?? text(node.get("file"), "mimeType")) === BUNDLE_MEDIA_TYPE;
}

export function isEvidenceArtifact({ located, parts }: ArtifactView): boolean {
  return listsExtension(located.node) && parts.some(hasBundleType);
}

export function isBundle(node: JsonNode): boolean {
  return node.member("taskEvidencePayload") !== undefined && node.member("evidenceId") !== undefined;
}

/** The member of a Part that holds a bundle. A URL is never fetched, so a Part with only a URL holds none. */
export function bundleHolder(part: LocatedJson): LocatedJson | undefined {
  if (!hasBundleType(part)) return undefined;
  return part.get("raw") ?? part.get("data") ?? part.get("file")?.get("bytes");
}

/** Bytes that are not JSON are left encoded, and so are reported as an unreadable bundle. */
function decoded(holder: LocatedJson): LocatedJson {
  const encoded = holder.node.string;
  if (encoded === undefined) return holder;
  // These bytes are not hashed, and Proto JSON allows either alphabet, padded or not.
  const bytes = fromBase64Url(encoded.replace(/==?$/, "").replaceAll("+", "-").replaceAll("/", "_"));
  const node = bytes && tryJson(bytes);
  return node ? new LocatedJson(node, holder.path, "") : holder;
}

/** The evidence Artifacts that count: all of them, unless the reference names one. */
export function evidenceArtifacts({ artifacts, ext }: TaskView): ArtifactView[] {
  const named = ext?.text("evidenceArtifactId");
  return artifacts.filter(
    (artifact) =>
      isEvidenceArtifact(artifact) && (!named || text(artifact.located.node, "artifactId") === named),
  );
}

export function bundlesOf(view: TaskView): LocatedJson[] {
  // Sorted by name, so that the order of members never decides which is verified.
  const inline = (view.ext?.children() ?? [])
    .filter(([name, { node }]) => typeof name === "string" && isBundle(node))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return evidenceArtifacts(view)
    .flatMap(({ parts }) => parts.flatMap((part) => bundleHolder(part) ?? []))
    .map(decoded)
    .concat(inline.map(([, bundle]) => bundle));
}

/** A quick test on the file's index of member names. If it is false, nothing in the file uses the extension. */
export function mayShowExtension(keys: KeyTable): boolean {
  return keys.numberOf(URI) !== undefined || keys.numberOf("extensions") !== undefined;
}

/** Whether a Task, Message or stream event has any trace of the extension. */
export function showsExtension(node: JsonNode): boolean {
  if (!mayShowExtension(node.tape.keys)) return false;
  const shows = (holder: JsonNode | undefined): boolean =>
    holder !== undefined && (holder.get("metadata")?.get(URI) !== undefined || listsExtension(holder));
  return (
    [node, node.get("artifact"), node.get("status")?.get("message")].some(shows) ||
    ["history", "artifacts"].some((name) => field(node, name)?.items().some(shows))
  );
}
