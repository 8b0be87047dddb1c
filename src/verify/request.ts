// The inputs of a single run, as the library and the command line give them.

import { InputError, messageOf } from "../base/input-error.ts";
import { refuseUnknownOptions } from "../base/options.ts";
import { quote } from "../base/text.ts";
import { type GivenRoot, parseRoot } from "../core/anchors/root.ts";
import type { Source } from "../intake/files.ts";
import { SETTING_NAMES, type Settings, settingsIn } from "../trust/settings.ts";
import type { GivenFile, VerificationInputs } from "./inputs.ts";

/** A file's exact bytes. Text that went through `JSON.parse` may no longer give its hashes. */
export interface InputFile {
  /** For a file of a `.sdd` folder, its path with forward slashes. */
  name: string;
  bytes: Uint8Array;
}

/** What the caller trusts. None of it may come from whoever sent the evidence. */
export interface Trust<F = InputFile> extends Settings {
  /** Manifests, spreadsheets of roots, trust files, public keys, profiles and rulebooks. */
  files?: readonly F[];
  root?: string;
  /** The profile to apply: an id, a digest or a file. */
  profile?: string | F;
  /** Bernstein's `audit.key`s, which never appear in a report. With `folder`, a key is for the `.sdd` folder at or below that path alone. */
  hmacKeys?: readonly { key: F; folder?: string }[];
  /** The exact bytes of the chosen thread's messages, by `seq`. */
  bodies?: Readonly<Record<number, F>>;
  /** Parties' own logs, each from that party. They stand in for its confirmations. */
  records?: readonly { party: string; log: F }[];
  /** The rulebooks' reference tables, as CSV or workbooks, by the names that the rulebooks give them. */
  tables?: Readonly<Record<string, F>>;
}

const TRUST_OPTIONS: (keyof Trust)[] = [
  "files",
  "root",
  "profile",
  "hmacKeys",
  "bodies",
  "records",
  "tables",
  ...SETTING_NAMES,
];

/** The library has its files in memory, and the command line reads each when its turn comes. */
type AnyFile = InputFile | Source;

type Declared = Omit<GivenFile, "id" | "batch">;

/** Whatever the caller passes as trust is their own record. @internal */
export function inputsFor(evidence: readonly AnyFile[], trust: Trust<AnyFile>): VerificationInputs {
  refuseUnknownOptions(Object.keys(trust), TRUST_OPTIONS);
  const { files = [], root, profile, hmacKeys = [], bodies = {}, records = [], tables = {}, caseId } = trust;
  const declared = [
    ...hmacKeys.map(
      ({ key, folder: path }): Declared => ({
        ...sourceOf(key),
        readAs: { kind: "hmac-key", folder: path === undefined ? undefined : { path } },
      }),
    ),
    ...Object.entries(bodies).map(
      ([seq, body]): Declared => ({ ...sourceOf(body), readAs: { kind: "body", seq: parseSeq(seq) } }),
    ),
    ...records.map(({ party, log }): Declared => ({ ...sourceOf(log), readAs: { kind: "records", party } })),
    ...Object.entries(tables).map(
      ([name, table]): Declared => ({ ...sourceOf(table), readAs: { kind: "table", name } }),
    ),
  ];
  const profileFile = typeof profile === "object" ? numbered("profile", [profile]) : [];
  return {
    ...settingsIn(trust),
    evidence: numbered("evidence", evidence),
    trust: [...numbered("trust", [...files, ...declared]), ...profileFile].map((file) => ({
      ...file,
      origin: "own-records",
    })),
    pastedRoots: root === undefined ? [] : [typedRoot(root, caseId)],
    adopted: {},
    profile: typeof profile === "object" ? profileFile[0]?.id : profile,
  };
}

function numbered(prefix: string, files: readonly (AnyFile | Declared)[]): GivenFile[] {
  return files.map((file, index) => ({ ...sourceOf(file), id: `${prefix}:${index}`, batch: 0 }));
}

function parseSeq(text: string): string {
  if (!/^\d+$/.test(text))
    throw new InputError(`${quote(text)} is not the number of a message, such as 0.`, "body");
  return String(BigInt(text));
}

function typedRoot(text: string, caseId: string | undefined): GivenRoot {
  try {
    return { root: parseRoot(text), caseId, source: "given by the reviewer", origin: "own-records" };
  } catch (error) {
    throw new InputError(messageOf(error), "root");
  }
}

export function sourceOf(file: AnyFile): Source {
  if (!("bytes" in file)) return file;
  const { name, bytes } = file;
  return { name, size: bytes.length, contained: false, read: async (): Promise<Uint8Array> => bytes };
}
