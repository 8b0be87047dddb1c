import { groupBy } from "../base/collections.ts";
import type { Diagnostics } from "../report/diagnostics.ts";
import type { TrustArrival } from "../trust/resolve.ts";
import { isTrustMaterial, topFolderOf } from "./admit-evidence.ts";
import type { Item } from "./open/open.ts";

/** These are of use at this door, though they are never offered when they come through the other. */
const TRUST_ONLY_HERE: readonly string[] = ["signed-manifest", "hmac-key", "body"];

function isAdmitted(item: Item): boolean {
  return isTrustMaterial(item) || TRUST_ONLY_HERE.includes(item.content.kind);
}

export function admitTrustFiles(arrivals: readonly TrustArrival[], diagnostics: Diagnostics): void {
  for (const batch of groupBy(arrivals, ({ file }) => file.batch).values()) {
    const errorsBefore = diagnostics.errors.length;
    for (const { file, opened } of batch) {
      diagnostics.include(opened.diagnostics);
      if (opened.review)
        diagnostics.error(
          file.name,
          "This is a saved review. Open it as evidence, and its trust will be offered.",
        );
      for (const item of opened.items) admitItem(item, diagnostics);
    }
    if (
      diagnostics.errors.length === errorsBefore &&
      !batch.some(({ opened }) => opened.items.some(isAdmitted))
    ) {
      diagnostics.error(
        topFolderOf(batch[0].file.name),
        "It holds no manifest, list of roots, trust file, public key or profile.",
      );
    }
  }
}

function admitItem(item: Item, diagnostics: Diagnostics): void {
  const { record, contained, content } = item;
  if (isAdmitted(item)) return;
  if (content.kind === "other" && content.faultAsTrust) {
    diagnostics.error(record.name, content.faultAsTrust);
    return;
  }
  const what =
    content.kind !== "other"
      ? "evidence, which never vouches for itself"
      : content.isJson
        ? "JSON of another kind"
        : content.description;
  if (contained) diagnostics.note(record.name, "skipped", `It is ${what}.`);
  else
    diagnostics.error(
      record.name,
      `This is not a manifest, a list of roots, a trust file or a profile: it is ${what}.`,
    );
}
