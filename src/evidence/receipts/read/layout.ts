// Which files of a delivery belong to a `.sdd` folder. These files are recognized by path and not by content, because
// a receipt that was damaged past recognition must still be found, and a private key never opened.

export type Part = "receipt" | "spine" | "head" | "journal" | "audit";

export interface Place {
  /** The folder's own path, with its final slash. */
  root: string;
  /** Below the root. */
  path: string;
  /** Undefined for a file that is left unread. */
  part: Part | undefined;
}

const PARTS: readonly [Part, RegExp][] = [
  ["receipt", /^a2a-messages\/[^/]+\/[^./][^/]*\.json$/],
  ["spine", /^lineage\/a2a-messages\/spine\.jsonl$/],
  ["head", /^lineage\/a2a-messages\/spine\.head$/],
  ["journal", /^runs\/a2a-[0-9a-f]{32}-[^/]+\/journal\.jsonl$/],
  ["audit", /^audit\/(\d{4}-\d\d-\d\d\.jsonl|archive\/\d{4}-\d\d-\d\d\.jsonl(\.gz)?)$/],
];

const DOT_FOLDER = /^((?:.*\/)?\.sdd\/)/;
/** Dot folders are hidden, so people rename them, or pack only what is inside. */
const RENAMED_FOLDER = /^(.*\/|)(?:lineage\/a2a-messages\/spine\.jsonl|a2a-messages\/[^/]+\/\d{4,}\.json)$/;
const OWN_SUBFOLDER = /(?<=^|\/)(?:a2a-messages|lineage|runs|audit)\//g;

export function isSigningIdentity(name: string): boolean {
  return /(^|\/)(a2a-identity\/|a2a-message-identity-key\.pem$)/.test(name);
}

function partAt(path: string): Part | undefined {
  return PARTS.find(([, pattern]) => pattern.test(path))?.[0];
}

/** A folder is taken for a `.sdd` folder only if it holds a file at a path that is particular to Bernstein. */
export function placesAmong(names: Iterable<string>): (name: string) => Place | undefined {
  const roots = new Set<string>();
  for (const name of names) {
    const dotted = DOT_FOLDER.exec(name)?.[1];
    const root = dotted && partAt(name.slice(dotted.length)) ? dotted : RENAMED_FOLDER.exec(name)?.[1];
    if (root !== undefined) roots.add(root);
  }
  return (name: string): Place | undefined => {
    if (roots.size === 0) return undefined;
    // Beside a renamed folder's own subfolders there may be other evidence.
    const candidates = [
      DOT_FOLDER.exec(name)?.[1],
      ...[...name.matchAll(OWN_SUBFOLDER)].map(({ index }) => name.slice(0, index)),
    ];
    const root = candidates.find((candidate) => candidate !== undefined && roots.has(candidate));
    if (root === undefined) return undefined;
    const path = name.slice(root.length);
    return { root, path, part: partAt(path) };
  };
}
