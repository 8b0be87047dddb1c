// Recognizes trust files by their JSON members, and reads them. Whether one is used is decided elsewhere.

import { listOf, quote } from "../base/text.ts";
import { keySchema } from "../core/anchors/keys.ts";
import { readManifest } from "../core/anchors/manifest.ts";
import { profileSchema, readProfile, WITH_ASIDE } from "../core/rules/profile/read.ts";
import type { JsonNode } from "../json/node.ts";
import { pointerTo } from "../json/pointer.ts";
import { auditSchema } from "./audit-settings.ts";
import { isKeySet } from "./key-sets.ts";
import { readRulebook } from "./rulebook/read.ts";
import { type StatedTrust, statedIn } from "./stated.ts";
import { isTaskTrustSettings, trustFileOfTaskSettings } from "./task-settings.ts";
import { readTrustFile, type TrustFile, trustFileOfKeySet, trustFileSchema } from "./trust-file.ts";

export interface TrustDocument {
  stated: StatedTrust;
  /** The same as a trust file, if it can be edited as one. */
  asFile?: TrustFile;
  /** Says which members were passed over, so that a misspelt one does not go unnoticed. */
  remark?: string;
}

interface TrustFormat {
  /** The middle of its `format`, if it is one of ours: "manifest" for `caseverify-manifest/1`. */
  family?: string;
  /** Whether a document that states no format of ours is one of these. */
  fits?: (document: JsonNode) => boolean;
  read: (document: JsonNode, name: string) => TrustDocument;
}

export function documentOf(asFile: TrustFile, name: string): TrustDocument {
  return { stated: statedIn(asFile, name), asFile };
}

function isManifest(node: JsonNode): boolean {
  return node.member("case_merkle_root") !== undefined && !node.member("events");
}

/** Members that only describe a file. */
const HARMLESS = /^(\$schema|description|comment|notes?)$/;

function unknownIn(node: JsonNode | undefined, { entries }: { entries: object }, pointer: string): string[] {
  return (node?.names() ?? [])
    .filter((name) => !Object.hasOwn(entries, name) && !HARMLESS.test(name))
    .map((name) => pointer + pointerTo([name]));
}

function unknownInTrustFile(document: JsonNode): string[] {
  return [
    ...unknownIn(document, trustFileSchema, ""),
    ...unknownIn(document.get("audit"), auditSchema, "/audit"),
    ...(document.get("keys")?.items() ?? []).flatMap((key, index) =>
      unknownIn(key, keySchema, `/keys/${index}`),
    ),
  ];
}

function remarkOn(unknown: readonly string[], advice: string = ""): string | undefined {
  if (unknown.length === 0) return undefined;
  return `This release does not know ${listOf(unknown.map(quote), 5)}, so ${unknown.length === 1 ? "it has" : "they have"} no effect.${advice}`;
}

const FORMATS: readonly TrustFormat[] = [
  {
    family: "manifest",
    fits: isManifest,
    read: (document, name) => ({ stated: { roots: [readManifest(document, name)] } }),
  },
  {
    family: "trust",
    read: (document, name) => ({
      ...documentOf(readTrustFile(document), name),
      remark: remarkOn(unknownInTrustFile(document)),
    }),
  },
  {
    family: "profile",
    fits: (document) => document.member("node_types") !== undefined,
    read: (document, name) => ({
      stated: { profiles: [readProfile(document, name)] },
      remark:
        document.get("aside") && !document.get("format")?.is(WITH_ASIDE)
          ? `“/aside” has no effect, because the format is not ${WITH_ASIDE}.`
          : remarkOn(
              unknownIn(document, profileSchema, ""),
              " Rules on values belong in a rulebook, which is a file of its own.",
            ),
    }),
  },
  {
    family: "rulebook",
    // One that lacks its `format` must be refused, and not skipped as some other JSON.
    fits: (document) => document.member("tables") !== undefined && document.member("rules") !== undefined,
    read: (document, name) => ({ stated: { rulebooks: [readRulebook(document, name)] } }),
  },
  {
    fits: isTaskTrustSettings,
    read: (document, name) => documentOf(trustFileOfTaskSettings(document), name),
  },
  { fits: isKeySet, read: (document, name) => documentOf(trustFileOfKeySet(document), name) },
];

/** `family` is the middle of the document's `format`, if that is one of ours. */
export function trustIn(
  document: JsonNode,
  family: string | undefined,
  name: string,
): TrustDocument | undefined {
  const format = FORMATS.find((one) => (family === undefined ? one.fits?.(document) : one.family === family));
  return format?.read(document, name);
}

export function trustInList(records: readonly JsonNode[], name: string): TrustDocument | undefined {
  if (records.length === 0 || !records.every(isManifest)) return undefined;
  return {
    stated: { roots: records.map((record, index) => readManifest(record, `${name}, entry ${index + 1}`)) },
  };
}
