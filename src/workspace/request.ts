// A desk made in one go, as the library and the command line make theirs.
import { InputError, messageOf } from "../base/input-error.ts";
import type { Source } from "../intake/open.ts";
import { requireTime } from "../trust/fields.ts";
import { type GivenRoot, parseRoot } from "../trust/root.ts";
import type { Desk, DeskFile } from "./desk.ts";

export interface TrustRequest {
  files?: readonly Source[];
  root?: string;
  caseId?: string;
  /** An id, a digest or a file. */
  profile?: string | Source;
  asOf?: string;
}

/** Whatever the caller passes as trust is their own record. */
export function deskFor(
  evidence: readonly Source[],
  { files = [], root, caseId, profile, asOf }: TrustRequest,
): Desk {
  if (asOf !== undefined) requireTime(asOf, "as-of");
  const numbered = (door: string, sources: readonly Source[]): DeskFile[] =>
    sources.map((source, index) => ({ ...source, id: `${door}:${index}`, batch: 0 }));
  const profileFile = typeof profile === "object" ? numbered("profile", [profile]) : [];
  return {
    evidence: numbered("evidence", evidence),
    trust: [...numbered("trust", files), ...profileFile].map((file) => ({ ...file, origin: "own-records" })),
    pastedRoots: root === undefined ? [] : [typedRoot(root, caseId)],
    adopted: {},
    profile: typeof profile === "object" ? profileFile[0]?.id : profile,
    caseId,
    asOf,
  };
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
