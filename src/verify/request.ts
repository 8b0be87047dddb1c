// The inputs of a single run, as the library and the command line give them.
import { InputError, messageOf } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { type GivenRoot, parseRoot } from "../core/anchors/root.ts";
import type { Source } from "../intake/files.ts";
import { type Settings, settingsIn } from "../trust/settings.ts";
import type { GivenFile, VerificationInputs } from "./inputs.ts";

export interface TrustRequest extends Settings {
  files?: readonly Source[];
  root?: string;
  /** An id, a digest or a file. */
  profile?: string | Source;
  /** Each with the path of the one folder that it is for, if the caller says. */
  hmacKeys?: readonly { key: Source; folder?: string }[];
  /** Each with its `seq`. */
  bodies?: readonly (readonly [string, Source])[];
}

type Declared = Omit<GivenFile, "id" | "batch">;

/** Whatever the caller passes as trust is their own record. */
export function inputsFor(evidence: readonly Source[], request: TrustRequest): VerificationInputs {
  const { files = [], root, profile, hmacKeys = [], bodies = [], caseId } = request;
  const settings = settingsIn(request);
  const declared = [
    ...hmacKeys.map(
      ({ key, folder: path }): Declared => ({
        ...key,
        readAs: { kind: "hmac-key", folder: path === undefined ? undefined : { path } },
      }),
    ),
    ...bodies.map(([seq, body]): Declared => ({ ...body, readAs: { kind: "body", seq: parseSeq(seq) } })),
  ];
  const profileFile = typeof profile === "object" ? numbered("profile", [profile]) : [];
  return {
    ...settings,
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

function numbered(prefix: string, sources: readonly Declared[]): GivenFile[] {
  return sources.map((source, index) => ({ ...source, id: `${prefix}:${index}`, batch: 0 }));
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
