// The versions of a rulebook or a table that cannot be used together.
import { groupBy } from "../base/collections.ts";
import { quote } from "../base/text.ts";
import type { Rulebook } from "../core/rules/rulebook.ts";
import { distinct, ofRulebook, ofTable, type Piece } from "./pieces.ts";
import type { StatedTrust } from "./stated.ts";

type Rules = Pick<StatedTrust, "rulebooks" | "tables">;

export interface Rivals {
  /** Such as: the rulebook “claims”. */
  subject: string;
  versions: Piece[];
}

export function rivalsIn({ rulebooks = [], tables = [] }: Rules): Rivals[] {
  return [
    ...[...groupBy(rulebooks, ({ id }) => id)].map(([id, all]) => ({
      subject: `the rulebook ${quote(id)}`,
      versions: all.filter((one) => all.some((other) => other !== one && clash(one, other))).map(ofRulebook),
    })),
    ...[...groupBy(tables, ({ name }) => name)].map(([name, all]) => ({
      subject: `the table ${quote(name)}`,
      versions: distinct(all.map(ofTable)),
    })),
  ].filter(({ versions }) => versions.length > 1);
}

/** Two rulebooks of one id can both be applied, unless they would give one case the same code twice. */
function clash(a: Rulebook, b: Rulebook): boolean {
  const codes = new Set(a.rules.map(({ code }) => code));
  const shareProfile = a.profiles?.some((id) => b.profiles?.includes(id) ?? true) ?? true;
  return shareProfile && b.rules.some(({ code }) => codes.has(code));
}
