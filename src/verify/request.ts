// A desk made in one go, as the library and the command line make theirs.

import { InputError, messageOf } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { requireTime } from "../trust/fields.ts";
import { type GivenRoot, parseRoot } from "../trust/root.ts";
import type { GivenFile, VerificationInputs } from "./inputs.ts";
import type { Source } from "./open/open.ts";

export interface TrustRequest {
  files?: readonly Source[];
  root?: string;
  caseId?: string;
  /** An id, a digest or a file. */
  profile?: string | Source;
  asOf?: string;
  /** Each with the path of the one folder that it is for, if the caller says. */
  hmacKeys?: readonly { key: Source; folder?: string }[];
  /** Each with its `seq`. */
  bodies?: readonly (readonly [string, Source])[];
  thread?: string;
  expectedIssuer?: string;
  expectedCardIssuer?: string;
  expectedAuthority?: string;
}

/** Whatever the caller passes as trust is their own record. */
export function inputsFor(
  evidence: readonly Source[],
  { files = [], root, profile, hmacKeys = [], bodies = [], ...settings }: TrustRequest,
): VerificationInputs {
  if (settings.asOf !== undefined) requireTime(settings.asOf, "as-of");
  if (settings.thread === "") throw new InputError("The task id is empty.", "from-thread");
  const named: Source[] = [
    ...hmacKeys.map(({ key, folder: path }) => ({
      ...key,
      readAs: { kind: "hmac-key", folder: path === undefined ? undefined : { path } } as const,
    })),
    ...bodies.map(([seq, source]) => ({ ...source, readAs: { kind: "body", seq: parseSeq(seq) } as const })),
  ];
  const numbered = (door: string, sources: readonly Source[]): GivenFile[] =>
    sources.map((source, index) => ({ ...source, id: `${door}:${index}`, batch: 0 }));
  const profileFile = typeof profile === "object" ? numbered("profile", [profile]) : [];
  return {
    evidence: numbered("evidence", evidence),
    trust: [...numbered("trust", [...files, ...named]), ...profileFile].map((file) => ({
      ...file,
      origin: "own-records",
    })),
    pastedRoots: root === undefined ? [] : [typedRoot(root, settings.caseId)],
    adopted: {},
    profile: typeof profile === "object" ? profileFile[0]?.id : profile,
    caseId: settings.caseId,
    asOf: settings.asOf,
    thread: settings.thread,
    expectedIssuer: settings.expectedIssuer,
    expectedCardIssuer: settings.expectedCardIssuer,
    expectedAuthority: settings.expectedAuthority,
  };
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

export function sourceOf({ name, bytes }: { name: string; bytes: Uint8Array }): Source {
  return {
    name,
    size: bytes.length,
    contained: false,
    read: (): Promise<Uint8Array> => Promise.resolve(bytes),
  };
}
