// Files that travel beside the bundle, such as an invoice, and that its events name by their digests.

import { groupBy } from "../../base/collections.ts";
import { nameKey } from "../../base/file-name.ts";
import { count, quote } from "../../base/text.ts";
import { isDigest } from "../../crypto/digest.ts";
import { WITHHELD } from "../../evidence/case/wording/rule-sentences.ts";
import type { DocumentFiles } from "../../intake/document-files.ts";
import type { JsonNode } from "../../json/node.ts";
import { checkOf, type FullCheck, isOpenQuestion } from "../../report/check.ts";
import { withPrivateForm } from "../../report/private.ts";
import type { Finding, InputRecord, NamedDocument } from "../../report/report.ts";
import { at, type Context, type Details, finding, nameOf } from "../context.ts";
import type { CaseEvent } from "../format/model.ts";
import { gapsIn, usableRows } from "../rules/evaluate.ts";
import type { Rulebook } from "../rules/rulebook/rulebook.ts";
import { findingFor } from "./rule-findings.ts";

export const NO_FILES: DocumentFiles = {
  withDigest: () => undefined,
  namesakesOf: () => [],
  isOwn: () => false,
};

interface Commitment {
  event: CaseEvent;
  name: string;
  /** As the event states it. */
  digest: string;
  /** A rulebook marks its name or its digest as private. */
  isPrivate: boolean;
  place: Details;
}

export interface CheckedDocument extends Commitment {
  status: NamedDocument["status"];
  file: InputRecord | undefined;
  /** The sealed file is among the evidence, but a reviewer who went by the name would open this one. */
  impostor?: InputRecord;
}

export interface CheckedDocuments {
  /** None for a case that names no document. */
  checks: FullCheck[];
  documents: CheckedDocument[];
}

/** `isIntact` says that no other protection check failed. */
export function checkDocuments(context: Context, files: DocumentFiles, isIntact: boolean): CheckedDocuments {
  const pointers = context.rulebooks.flatMap(({ documents }) => documents);
  const named = [
    ...context.model.events.flatMap(commitmentsOf),
    ...pointers.flatMap((pointer) => namedByColumns(context, pointer)),
  ];
  const documents = lookUp(distinct(named), files);
  const gaps = isIntact ? pointers.flatMap((pointer) => gapFindings(context, pointer)) : [];
  if (documents.length + gaps.length === 0) return { checks: [], documents };
  const matched = documents.filter(({ status }) => status === "matched").length;
  const outcome = {
    findings: [...gaps, ...documents.flatMap((document) => findingsOn(document, context))],
    summary: `${matched} of ${count(documents.length, "document")} matched`,
    short: documents.length === 0 && !gaps.some(isOpenQuestion) ? ("NOT_PRESENT" as const) : undefined,
  };
  return { checks: [checkOf("documents", "protection", outcome)], documents };
}

/** A lone entry in place of a list counts too, so that it is checked and not passed over. */
export function commitmentEntries(event: JsonNode): JsonNode[] {
  const list = event.get("document_commitments");
  return list?.type === "array" ? list.items() : list ? [list] : [];
}

function commitmentsOf(event: CaseEvent): Commitment[] {
  return commitmentEntries(event.node).map((entry, index) => ({
    event,
    name: entry.get("name")?.string ?? "",
    digest: entry.get("sha256")?.string ?? "",
    isPrivate: false,
    place: at(
      event,
      "document_commitments",
      ...(event.node.get("document_commitments")?.type === "array" ? [index] : []),
    ),
  }));
}

type Pointer = Rulebook["documents"][number];

function namedByColumns(context: Context, { name, sha256 }: Pointer): Commitment[] {
  return usableRows(context, { named: [name, sha256] })(name.table).flatMap((row) => {
    const [ofName, ofDigest] = [row.cell(name), row.cell(sha256)];
    if (typeof ofName === "string" || typeof ofDigest === "string") return [];
    const [{ record, path }] = row.sourcesOf(sha256);
    return {
      event: row.event,
      name: ofName.text,
      digest: ofDigest.text,
      isPrivate: name.private || sha256.private,
      place: at(record, ...path),
    };
  });
}

/** Leaving the digest out must not dodge the check, any more than it dodges a rule. */
function gapFindings(context: Context, { name, sha256 }: Pointer): Finding[] {
  const columns = [name, sha256];
  const rule = {
    form: "unique" as const,
    code: "",
    title: "",
    ask: undefined,
    acrossCases: false,
    columns,
    named: columns,
    tables: [name.table],
  };
  return gapsIn(context, rule).map((breach) => findingFor(breach, rule));
}

/** An event and a rulebook may both name one document. */
function distinct(all: readonly Commitment[]): Commitment[] {
  const groups = groupBy(all, (one) =>
    JSON.stringify([one.event.key, one.name, digestIn(one) ?? one.digest]),
  );
  return [...groups.values()].map((same) => ({ ...same[0], isPrivate: same.some((one) => one.isPrivate) }));
}

export function digestIn({ digest }: Pick<Commitment, "digest">): string | undefined {
  const digits = digest
    .trim()
    .toLowerCase()
    .replace(/^sha-?256:/, "");
  return isDigest(digits) ? digits : undefined;
}

function lookUp(commitments: readonly Commitment[], files: DocumentFiles): CheckedDocument[] {
  const version = (name: string, digest: string | undefined): string => `${digest} ${nameKey(name)}`;
  const versions = new Set(commitments.map((one) => version(one.name, digestIn(one))));
  return commitments.map((commitment) => {
    const { name } = commitment;
    const digest = digestIn(commitment);
    // With a digest that we cannot read, no file can be compared, so none is accused.
    if (digest === undefined) return { ...commitment, status: "absent", file: undefined };
    const same = files.withDigest(digest);
    const namesakes = files.namesakesOf({ name, sha256: digest });
    const others = namesakes.filter(({ sha256 }) => sha256 !== digest);
    // A true copy elsewhere does not make up for the file that a reviewer would open. But a corrected
    // invoice.pdf, to which the case commits too, is no forgery of the first one.
    const swapped = others.find((file) => !versions.has(version(name, file.sha256)) && files.isOwn(file));
    if (swapped) return { ...commitment, status: "differs", file: swapped };
    if (!same) return { ...commitment, status: "absent", file: undefined };
    const impostor = others.find((file) => files.isOwn(file) || !files.isAccountedFor?.(file));
    return impostor && !namesakes.some((file) => file.sha256 === digest && files.isOwn(file))
      ? { ...commitment, status: "absent", file: undefined, impostor }
      : { ...commitment, status: "matched", file: same };
  });
}

function findingsOn(document: CheckedDocument, { profile }: Context): Finding[] {
  const { event, name, digest, status, file, impostor, place, isPrivate } = document;
  if (status === "matched") return [];
  const digests = { recorded: digestIn(document) ?? digest, recomputed: file?.sha256 };
  const owner = `the ${nameOf(profile, event)}`;
  const worded = (isShown: boolean): Finding => {
    const shown = isShown ? quote(name) : WITHHELD;
    const details = { ...place, nodes: [event.key], ...(isShown && digests) };
    if (file)
      return finding(
        "DOCUMENT_MISMATCH",
        `The file ${shown} is not the document that ${owner} commits to.`,
        details,
      );
    const why = impostor
      ? "is among the files, but another file of that name lies with the bundle. Open the case by itself, with each document under its own name"
      : digestIn(document)
        ? "was not supplied"
        : "cannot be checked: no SHA-256 digest is stated for it";
    return finding("DOCUMENT_NOT_SUPPLIED", `The document ${shown} of ${owner} ${why}.`, details);
  };
  return [isPrivate ? withPrivateForm(worded(false), () => worded(true)) : worded(true)];
}
