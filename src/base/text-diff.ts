// Two texts side by side, shortened around their differences so that no cut can hide the first of them.
import { diffArrays } from "diff";

/** Long words are split, so that a difference lies near the start of the piece that holds it. */
const TOKEN = /[\p{L}\p{M}\p{N}]{1,24}|./gsu;
/**
 * Limits the time that a diff takes. Beyond it, all from the first difference to the last counts as
 * changed.
 */
const MOST_EDITS = 100;
/** How many characters stay at each end of a long piece. */
const KEPT = { same: 80, changed: 300 };

export type Piece = { kind: "same" | "changed"; text: string } | { kind: "omitted"; characters: number };

export function highlightDifferences(before: string, after: string): [Piece[], Piece[]] {
  const [old, current] = [tokensOf(before), tokensOf(after)];
  const shared = Math.min(old.length, current.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === current[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === current.at(-1 - tail)) tail++;
  const [gone, come] = [old.slice(head, old.length - tail), current.slice(head, current.length - tail)];
  const runs = [
    { value: old.slice(0, head), added: false, removed: false },
    ...(diffArrays(gone, come, { maxEditLength: MOST_EDITS }) ?? [
      { value: gone, added: false, removed: true },
      { value: come, added: true, removed: false },
    ]),
    { value: old.slice(old.length - tail), added: false, removed: false },
  ];
  const without = (other: "added" | "removed"): Piece[] =>
    runs
      .filter((run) => !run[other] && run.value.length > 0)
      .flatMap(({ value, added, removed }) =>
        shortened(added || removed ? "changed" : "same", value.join("")),
      );
  return [without("added"), without("removed")];
}

function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

function shortened(kind: keyof typeof KEPT, text: string): Piece[] {
  const kept = KEPT[kind];
  const characters = [...text];
  if (characters.length <= 3 * kept) return [{ kind, text }];
  return [
    { kind, text: characters.slice(0, kept).join("") },
    { kind: "omitted", characters: characters.length - 2 * kept },
    { kind, text: characters.slice(-kept).join("") },
  ];
}
