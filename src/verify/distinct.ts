// The same evidence is judged once, however often and under whatever names it came.

import { groupBy } from "../base/collections.ts";
import { compareCodePoints } from "../base/text.ts";
import type { EvidenceItem, EvidenceKind, Run } from "../evidence/kind.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import { idOf } from "./ids.ts";
import type { ItemsByKind } from "./run.ts";

/** Each is returned under its lasting id. `run` holds them all, under those of their admission. */
export async function distinctEvidence(
  all: ItemsByKind,
  run: Run,
  diagnostics: Diagnostics,
): Promise<ItemsByKind> {
  const distinct = new Map<EvidenceKind, EvidenceItem[]>();
  for (const [kind, items] of all) {
    const copies: Copy[] = [];
    for (const [done, item] of items.entries()) {
      const progress = items.length > 2 ? { stage: "Reading cases", done, total: items.length } : undefined;
      const misfits = kind.misfitsOf ? await run.runner.run(kind.misfitsOf(item, run), progress) : [];
      copies.push({
        item,
        misfits,
        joined: (item.joined ?? [])
          .map(({ sha256 }) => sha256)
          .sort()
          .join(),
      });
    }
    const groups = groupBy(copies, ({ item, misfits }) => idOf(item.record.sha256, misfits));
    distinct.set(
      kind,
      [...groups].flatMap(([id, same]) => withoutRepeats(id, same, diagnostics)),
    );
  }
  return distinct;
}

interface Copy {
  item: EvidenceItem;
  misfits: string[];
  /** Which files were joined to it, such as its exchanges. */
  joined: string;
}

/** A copy that came without its second file adds nothing. One that came with another second file is judged too. */
function withoutRepeats(id: string, copies: readonly Copy[], diagnostics: Diagnostics): EvidenceItem[] {
  const complete = copies.some(({ joined }) => joined) ? copies.filter(({ joined }) => joined) : copies;
  const kept = [...groupBy(complete, ({ joined }) => joined).values()]
    .map(([first]) => first)
    .sort((a, b) => compareCodePoints(a.joined, b.joined));
  for (const copy of copies)
    if (!kept.includes(copy))
      diagnostics.note(
        copy.item.record.name,
        "skipped",
        `It is the same as ${kept[0]?.item.record.name}, and was judged once.`,
      );
  return kept.map(({ item, misfits, joined }, index) => ({
    ...item,
    id: index === 0 ? id : idOf(item.record.sha256, [...misfits, joined]),
  }));
}
