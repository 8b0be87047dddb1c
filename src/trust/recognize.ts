// Recognizes trust files by their JSON members, and reads them. Whether one is used is decided elsewhere.
import type { JsonNode } from "../json/node.ts";
import { isKeySet } from "./keys.ts";
import { readManifest } from "./manifest.ts";
import { readProfile } from "./profile/read.ts";
import { type StatedTrust, statedIn } from "./stated.ts";
import { isTaskTrustSettings, trustFileOfTaskSettings } from "./task-settings.ts";
import { readTrustFile, type TrustFile, trustFileOfKeySet } from "./trust-file.ts";

export interface TrustDocument {
  stated: StatedTrust;
  /** The same as a trust file, if it can be edited as one. */
  asFile?: TrustFile;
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

const FORMATS: readonly TrustFormat[] = [
  {
    family: "manifest",
    fits: isManifest,
    read: (document, name) => ({ stated: { roots: [readManifest(document, name)] } }),
  },
  { family: "trust", read: (document, name) => documentOf(readTrustFile(document), name) },
  {
    family: "profile",
    fits: (document) => document.member("node_types") !== undefined,
    read: (document, name) => ({ stated: { profiles: [readProfile(document, name)] } }),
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
