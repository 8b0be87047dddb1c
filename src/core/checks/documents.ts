// Files that travel beside the bundle, such as an invoice, and that its events name by their digests.

import { groupBy } from "../../base/collections.ts";
import { nameKey } from "../../base/file-name.ts";
import { isDigest } from "../../crypto/digest.ts";
import type { JsonNode } from "../../json/node.ts";
import { LAYER_OF } from "../codes.ts";
import type { Context } from "../context.ts";
import type { CheckedDocument } from "../facts.ts";
import { at, checkOf, type Details, finding, isOpenQuestion, type Outcome } from "../findings.ts";
import type { CaseEvent } from "../format/model.ts";
import { gapsIn, usableRows } from "../rules/evaluate.ts";
import { fieldOfColumn } from "../rules/field-names.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import type { DocumentFiles } from "../trust.ts";
import type { Check, Finding } from "../verdict.ts";
import { gapFinding } from "./rule-findings.ts";

interface Commitment extends Pick<CheckedDocument, "node" | "name" | "digest" | "privateFields"> {
  place: Details;
}

export interface CheckedDocuments {
  /** None for a case that names no document. */
  checks: Check[];
  documents: CheckedDocument[];
}

/** `isIntact` says that no other protection check failed. */
export function checkDocuments(context: Context, isIntact: boolean): CheckedDocuments {
  const pointers = context.rulebooks.flatMap(({ documents }) => documents);
  const named = [
    ...context.model.events.flatMap(commitmentsOf),
    ...pointers.flatMap((pointer) => namedByColumns(context, pointer)),
  ];
  const commitments = distinct(named);
  const documents = lookUp(commitments, context.trust.files);
  const gaps = isIntact ? pointers.flatMap((pointer) => gapFindings(context, pointer)) : [];
  if (documents.length + gaps.length === 0) return { checks: [], documents };
  const outcome: Outcome = {
    findings: [
      ...gaps,
      ...documents.flatMap((document, index) => findingsOn(document, commitments[index]?.place)),
    ],
    examined: documents.length,
    short: documents.length === 0 && !gaps.some(isOpenQuestion) ? "NOT_PRESENT" : undefined,
  };
  return { checks: [checkOf("documents", LAYER_OF.documents, outcome)], documents };
}

/** A lone entry in place of a list counts too, so that it is checked and not passed over. */
export function commitmentEntries(event: JsonNode): JsonNode[] {
  const list = event.get("document_commitments");
  return list?.type === "array" ? list.items() : list ? [list] : [];
}

function commitmentsOf(event: CaseEvent): Commitment[] {
  return commitmentEntries(event.node).map((entry, index) => ({
    node: event.key,
    name: entry.get("name")?.string ?? "",
    digest: entry.get("sha256")?.string ?? "",
    privateFields: [],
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
      node: row.event.key,
      name: ofName.text,
      digest: ofDigest.text,
      privateFields: [name, sha256].filter((column) => column.private).map(fieldOfColumn),
      place: at(record, ...path),
    };
  });
}

/** Leaving the digest out must not dodge the check, any more than it dodges a rule. */
function gapFindings(context: Context, { name, sha256 }: Pointer): Finding[] {
  return gapsIn(context, { named: [name, sha256], tables: [name.table] }).map(gapFinding);
}

/** An event and a rulebook may both name one document. */
function distinct(all: readonly Commitment[]): Commitment[] {
  const groups = groupBy(all, (one) => JSON.stringify([one.node, one.name, digestIn(one) ?? one.digest]));
  return [...groups.values()].map((same) => ({
    ...same[0],
    privateFields: same.flatMap((one) => one.privateFields),
  }));
}

export function digestIn({ digest }: Pick<Commitment, "digest">): string | undefined {
  const digits = digest
    .trim()
    .toLowerCase()
    .replace(/^sha-?256:/, "");
  return isDigest(digits) ? digits : undefined;
}

function lookUp(commitments: readonly Commitment[], files: DocumentFiles | undefined): CheckedDocument[] {
  const version = (name: string, digest: string | undefined): string => `${digest} ${nameKey(name)}`;
  const versions = new Set(commitments.map((one) => version(one.name, digestIn(one))));
  return commitments.map(({ place: _, ...commitment }) => {
    const { name } = commitment;
    const digest = digestIn(commitment);
    // With a digest that we cannot read, no file can be compared, so none is accused.
    if (digest === undefined || !files) return { ...commitment, status: "absent", file: undefined };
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

function findingsOn(document: CheckedDocument, place: Details | undefined): Finding[] {
  const { node, digest, status, file } = document;
  if (status === "matched") return [];
  const details = {
    ...place,
    nodes: [node],
    recorded: digestIn(document) ?? digest,
    recomputed: file?.sha256,
  };
  return [
    finding(file ? "DOCUMENT_MISMATCH" : "DOCUMENT_NOT_SUPPLIED", { kind: "document", document }, details),
  ];
}
