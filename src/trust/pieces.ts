// Trust as pieces that can be withdrawn one by one, even where they came together, as in a saved review.
import { groupBy, uniqueBy } from "../base/collections.ts";
import { capitalize, count, quote } from "../base/text.ts";
import { keyName } from "../core/anchors/keys.ts";
import type { RootRecord } from "../core/anchors/root.ts";
import type { Rulebook } from "../core/rules/rulebook.ts";
import { sha256Hex } from "../crypto/sha256.ts";
import { describeTrust, recordsOf, type StatedTrust } from "./stated.ts";
import type { GivenTable } from "./tables/given.ts";

export interface Piece {
  digest: string;
  label: string;
  source: string;
}

/** A piece, with the items of a member's list that make it up, or with the member's one value. */
interface Part extends Piece {
  items: readonly unknown[];
}

export function ofRulebook({ digest, title, version, source }: Rulebook): Piece {
  return { digest, label: `${title} v${version}`, source };
}

export function ofTable({ sha256, name, source }: GivenTable): Piece {
  return { digest: sha256, label: `Table ${name}`, source };
}

export function distinct<P extends Piece>(pieces: readonly P[]): P[] {
  return uniqueBy(pieces, ({ digest }) => digest);
}

export function piecesIn(trust: StatedTrust): Piece[] {
  return distinct(membersOf(trust).flatMap((name) => partsOf(trust, name))).map(
    ({ items: _, ...piece }) => piece,
  );
}

export function withoutPieces<T extends Pick<StatedTrust, "rulebooks" | "tables">>(
  trust: T,
  digests: readonly string[],
): T {
  const stated: StatedTrust = trust;
  const changed = (digests.length > 0 ? membersOf(stated) : []).flatMap((name) => {
    const gone = new Set(
      partsOf(stated, name).flatMap(({ digest, items }) => (digests.includes(digest) ? items : [])),
    );
    const value = stated[name];
    return gone.size > 0
      ? [[name, Array.isArray(value) ? value.filter((item) => !gone.has(item)) : undefined]]
      : [];
  });
  return { ...trust, ...Object.fromEntries(changed) };
}

function membersOf(trust: StatedTrust): (keyof StatedTrust)[] {
  return (Object.keys(trust) as (keyof StatedTrust)[]).filter((name) => trust[name] !== undefined);
}

function partsOf(trust: StatedTrust, name: keyof StatedTrust): Part[] {
  const each = <T>(items: readonly T[] = [], pieceOf: (item: T) => Piece): Part[] =>
    items.map((item) => ({ ...pieceOf(item), items: [item] }));
  const value = trust[name];
  switch (name) {
    case "rulebooks":
      return each(trust.rulebooks, ofRulebook);
    case "tables":
      return each(trust.tables, ofTable);
    case "roots":
      return [...groupBy(trust.roots ?? [], listOfRoot)].map(([list = "manifests and other files", roots]) =>
        partOf({ roots }, roots, `${count(roots.length, "root")} from ${list}`),
      );
    case "keys":
      return (trust.keys ?? []).map((key) =>
        partOf({ keys: [key] }, [key], `The ${key.role} key ${quote(key.for ?? keyName(key))}`),
      );
    default:
      return [value]
        .flat()
        .map((item) => partOf({ [name]: Array.isArray(value) ? [item] : item }, [item]))
        .filter(({ label }) => label !== "");
  }
}

function partOf(alone: StatedTrust, items: readonly unknown[], label?: string): Part {
  const records = recordsOf(alone);
  const [first] = records;
  return {
    digest: sha256Hex(JSON.stringify(records)),
    label: label ?? (capitalize(describeTrust(alone)) || (first ? `The setting ${first.kind}` : "")),
    source: first?.source ?? "",
    items,
  };
}

/** The file, if the root is from a row of one. */
function listOfRoot({ source }: RootRecord): string | undefined {
  return /^(.*?), row \d+/.exec(source)?.[1];
}
