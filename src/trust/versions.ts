// Rulebooks and tables as pieces of trust that can be withdrawn one by one, and the versions of one that cannot be used together.
import { groupBy } from "../base/collections.ts";
import { quote } from "../base/text.ts";
import type { Rulebook } from "../core/rules/rulebook.ts";
import type { StatedTrust } from "./stated.ts";
import type { GivenTable } from "./tables/given.ts";

type Rules = Pick<StatedTrust, "rulebooks" | "tables">;

export interface Piece {
  digest: string;
  label: string;
  source: string;
}

export interface Rivals {
  /** Such as: the rulebook “claims”. */
  subject: string;
  versions: Piece[];
}

function ofRulebook({ digest, title, version, source }: Rulebook): Piece {
  return { digest, label: `${title} v${version}`, source };
}

function ofTable({ sha256, name, source }: GivenTable): Piece {
  return { digest: sha256, label: `Table ${name}`, source };
}

export function piecesIn({ rulebooks = [], tables = [] }: Rules): Piece[] {
  return distinct([...rulebooks.map(ofRulebook), ...tables.map(ofTable)]);
}

export function distinct(pieces: readonly Piece[]): Piece[] {
  return [...groupBy(pieces, ({ digest }) => digest).values()].map(([first]) => first);
}

export function withoutPieces<T extends Rules>(trust: T, digests: readonly string[]): T {
  const { rulebooks, tables } = trust;
  return {
    ...trust,
    rulebooks: rulebooks?.filter(({ digest }) => !digests.includes(digest)),
    tables: tables?.filter(({ sha256 }) => !digests.includes(sha256)),
  };
}

export function rivalsIn({ rulebooks = [], tables = [] }: Rules): Rivals[] {
  return [
    ...[...groupBy(rulebooks, ({ id }) => id)].map(([id, all]) => ({
      subject: `the rulebook ${quote(id)}`,
      versions: all.filter((one) => all.some((other) => other !== one && clash(one, other))).map(ofRulebook),
    })),
    ...[...groupBy(tables, ({ name }) => name)].map(([name, all]) => ({
      subject: `the table ${quote(name)}`,
      versions: piecesIn({ tables: all }),
    })),
  ].filter(({ versions }) => versions.length > 1);
}

/** Two rulebooks of one id can both be applied, unless they would give one case the same code twice. */
function clash(a: Rulebook, b: Rulebook): boolean {
  const codes = new Set(a.rules.map(({ code }) => code));
  const shareProfile = a.profiles?.some((id) => b.profiles?.includes(id) ?? true) ?? true;
  return shareProfile && b.rules.some(({ code }) => codes.has(code));
}
