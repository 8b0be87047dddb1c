// Reports name a rulebook by its version, so two that differ must never be saved under one.
import type { Draft } from "./draft.ts";
import { writeDraft } from "./write-draft.ts";

/** By version: the text that was opened or saved under it. */
export type Versions = ReadonlyMap<string, string>;

/** The draft's file, under its own version or else the first after it that no other text has. */
export function versioned(draft: Draft, saved: Versions): { version: string; written: string } {
  const { version } = draft;
  const written = writeDraft(draft);
  if ((saved.get(version) ?? written) === written) return { version, written };
  return versioned({ ...draft, version: versionAfter(version) }, saved);
}

/** 1 → 2, 1.9 → 1.10, and "draft" or "2026-04-17" → the same with ".2". */
function versionAfter(version: string): string {
  const last = /(?<=^v?|\.)\d+$/.exec(version);
  return last ? version.slice(0, last.index) + String(BigInt(last[0]) + 1n) : `${version}.2`;
}
