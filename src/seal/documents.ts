// Commits events to files, and gathers the files that must travel with each bundle.
import { addTo, counter, groupBy, lazy, uniqueBy } from "../base/collections.ts";
import { baseName, safeFileName } from "../base/file-name.ts";
import { InputError, messageOf } from "../base/input-error.ts";
import { listOf, quote } from "../base/text.ts";
import { commitmentEntries, digestIn } from "../core/checks/documents.ts";
import type { Bundle, Hashed } from "../core/format/bundle.ts";
import { sha256OfFile } from "../crypto/sha256.ts";
import { folderOf, type Source } from "../intake/files.ts";
import type { JsonNode } from "../json/node.ts";
import { parseJson, refuseOversized } from "../json/read.ts";
import { type JsonValue, jsonLine, membersOf, objectOf } from "../json/write.ts";
import type { InputRecord } from "../report/report.ts";
import type { SealedCase } from "../report/sealing.ts";
import type { EvidenceFiles } from "../verify/files.ts";
import { takeOut } from "../verify/open/take-out.ts";
import { type Draft, eventWith, isNew } from "./draft.ts";

/** A file that the sealer attaches to an event. It is hashed, and never read as evidence. */
export interface GivenDocument {
  /** An event's id or, where only one event has it, its type. */
  event: string;
  caseId?: string;
  file: Source;
}

export interface DraftWithDocuments extends Draft, Pick<SealedCase, "documents" | "warnings"> {}

interface HashedFile {
  name: string;
  sha256: string;
  bytes: Uint8Array;
}

/** The files among the inputs that an event of these parts names, by digest or by name. */
export function filesNamedIn(parts: readonly Bundle[], files: EvidenceFiles): InputRecord[] {
  const entries = parts.flatMap(({ events }) => events.flatMap(({ node }) => commitmentEntries(node)));
  const names = new Set(entries.map((entry) => baseName(nameIn(entry))));
  const digests = new Set(entries.map(statedDigest));
  return entries.length === 0
    ? []
    : files.all().filter(({ name, sha256 }) => digests.has(sha256) || names.has(baseName(name)));
}

export async function commitToDocuments(
  drafts: readonly Draft[],
  given: readonly GivenDocument[],
  files: EvidenceFiles,
): Promise<DraftWithDocuments[]> {
  const attached = new Map<Hashed, HashedFile[]>();
  for (const document of given) addTo(attached, eventFor(document, drafts), await hashed(document.file));
  const byName = lazy(() => groupBy(files.withoutSecrets(), ({ name }) => baseName(name)));
  const namesakes = (entry: JsonNode): InputRecord[] => byName().get(baseName(nameIn(entry))) ?? [];
  const takenBy = new Map<InputRecord, Draft>();

  const digestFor = (entry: JsonNode, event: Hashed, draft: Draft): string | undefined => {
    const file = soleFile(namesakes(entry), nameIn(entry), event);
    if (file && (takenBy.get(file) ?? draft) !== draft)
      throw new InputError(
        "Two cases name this file, and state no digest for it. Give each document a name of its own, or its sha256.",
        file.name,
      );
    if (file) takenBy.set(file, draft);
    return file?.sha256;
  };
  const inputs = new Set(drafts.flatMap(({ bundle }) => bundle.inputs));
  const spare = groupBy(
    files.withoutSecrets().filter(({ name }) => !inputs.has(name)),
    ({ sha256 }) => sha256,
  );
  const committed = drafts.map((draft) => {
    const events = draft.bundle.events.map((event) =>
      isNew(draft, event)
        ? withCommitments(event, attached.get(event) ?? [], (entry) => digestFor(entry, event, draft))
        : event,
    );
    const listed = events.flatMap(({ node }) => commitmentEntries(node));
    const entries = [...listed, ...entriesForStatedDigests(draft.bundle, listed, spare)];
    return { ...draft, bundle: { ...draft.bundle, events }, entries };
  });

  const contents = await contentsOf(
    committed.flatMap(({ entries }) => entries),
    files,
  );
  for (const { sha256, bytes } of [...attached.values()].flat()) contents.set(sha256, bytes);
  return committed.map(({ entries, ...draft }) => {
    const distinct = uniqueBy(entries, (entry) => `${statedDigest(entry)} ${nameIn(entry)}`);
    const copyNumber = counter<string>();
    const done: DraftWithDocuments = { ...draft, documents: [], warnings: [] };
    for (const entry of distinct) {
      const bytes = contents.get(statedDigest(entry));
      const name = safeFileName(nameIn(entry));
      const copy = bytes ? copyNumber(name.toLowerCase()) : 0;
      if (bytes) done.documents.push({ name: `documents${copy > 1 ? `-${copy}` : ""}/${name}`, bytes });
      else done.warnings.push(whyLeftOut(entry, namesakes(entry)));
    }
    return done;
  });
}

/** A record may state a document's digest in its own way, for a rulebook to point at. That file must travel too. */
function entriesForStatedDigests(
  { events, exchanges }: Bundle,
  listed: readonly JsonNode[],
  spare: ReadonlyMap<string, [InputRecord, ...InputRecord[]]>,
): JsonNode[] {
  const digests = new Set(
    (spare.size > 0 ? [...events, ...exchanges] : []).flatMap(
      ({ node }) =>
        jsonLine(node)
          .toLowerCase()
          .match(/\b[0-9a-f]{64}\b/g) ?? [],
    ),
  );
  for (const entry of listed) digests.delete(statedDigest(entry) ?? "");
  return [...digests].flatMap((sha256) => {
    const [file] = spare.get(sha256) ?? [];
    return file ? parseJson(JSON.stringify({ name: baseName(file.name), sha256 })) : [];
  });
}

function nameIn(entry: JsonNode): string {
  return entry.get("name")?.string ?? "";
}

function statedDigest(entry: JsonNode): string | undefined {
  return digestIn({ digest: entry.get("sha256")?.string ?? "" });
}

function eventFor({ event: wanted, caseId, file }: GivenDocument, drafts: readonly Draft[]): Hashed {
  const eventsWith = (member: "event_id" | "event_type"): Hashed[] =>
    drafts
      .filter(({ bundle }) => caseId === undefined || bundle.majorityCaseId === caseId)
      .flatMap((draft) =>
        draft.bundle.events.filter(
          (event) => isNew(draft, event) && event.node.get(draft.profile.names[member])?.is(wanted),
        ),
      );
  const withId = eventsWith("event_id");
  const [event, rival] = withId.length > 0 ? withId : eventsWith("event_type");
  if (!event)
    throw new InputError(
      `No event has the id or the type ${quote(wanted)}${drafts.some(({ earlier }) => earlier) ? " among those that are added" : ""}.`,
      file.name,
    );
  if (rival)
    throw new InputError(
      `${quote(wanted)} fits several events. Name this document's event by its id, and its case if there are several.`,
      file.name,
    );
  return event;
}

async function hashed(file: Source): Promise<HashedFile> {
  try {
    refuseOversized(file.size);
    const bytes = await file.read();
    return { name: baseName(file.name), sha256: await sha256OfFile(bytes), bytes };
  } catch (error) {
    throw new InputError(`The document could not be read: ${messageOf(error)}`, file.name);
  }
}

/** Of several files with the name, the one that has the whole stated path, and then the one beside the draft. */
function soleFile(namesakes: readonly InputRecord[], name: string, event: Hashed): InputRecord | undefined {
  const narrowed = (all: readonly InputRecord[], fits: (path: string) => boolean): readonly InputRecord[] =>
    all.some((file) => fits(file.name)) ? all.filter((file) => fits(file.name)) : all;
  const withPath = narrowed(namesakes, (path) => `/${path}`.endsWith(`/${name}`));
  const near = narrowed(withPath, (path) => path.startsWith(folderOf(event.input)));
  if (near.some(({ sha256 }) => sha256 !== near[0]?.sha256))
    throw new InputError(
      `The document ${quote(name)} of the event at ${event.path} could be ${listOf(near.map((file) => file.name))}. Give only one of them.`,
      event.input,
    );
  return near[0];
}

/** A digest that the event states is never replaced. */
function withCommitments(
  event: Hashed,
  attached: readonly HashedFile[],
  digestFor: (entry: JsonNode) => string | undefined,
): Hashed {
  const stated = commitmentEntries(event.node);
  const digests = new Set(stated.map(statedDigest));
  const entries = stated.map((entry): JsonValue => {
    if (entry.type !== "object" || entry.get("sha256")) return entry;
    const sha256 = attached.find(({ name }) => name === baseName(nameIn(entry)))?.sha256 ?? digestFor(entry);
    digests.add(sha256);
    return sha256 === undefined ? entry : membersOf(entry).set("sha256", sha256);
  });
  for (const { name, sha256 } of attached) {
    if (!digests.has(sha256)) entries.push(objectOf({ name, sha256 }));
    digests.add(sha256);
  }
  if (entries.every((entry, index) => entry === stated[index])) return event;
  return eventWith(membersOf(event.node).set("document_commitments", entries), event);
}

/** By digest. */
async function contentsOf(
  entries: readonly JsonNode[],
  files: EvidenceFiles,
): Promise<Map<string | undefined, Uint8Array>> {
  const records = entries.flatMap((entry) => files.withDigest(statedDigest(entry) ?? "")[0] ?? []);
  const contents = new Map<string | undefined, Uint8Array>();
  for (const [opened, wanted] of groupBy(records, (record) => files.originOf(record)))
    for (const [{ sha256 }, { bytes }] of await takeOut(opened, wanted)) contents.set(sha256, bytes);
  return contents;
}

function whyLeftOut(entry: JsonNode, [namesake]: readonly InputRecord[]): string {
  const name = quote(nameIn(entry));
  if (statedDigest(entry) === undefined)
    return `The document ${name} was sealed without a SHA-256 digest, so no reviewer can check it.`;
  return namesake
    ? `${namesake.name} is not the document ${name} that an event commits to. A reviewer who is given it will reject the case.`
    : `The document ${name} is not among the files. Send it with the bundle.`;
}
