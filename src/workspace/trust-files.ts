import { groupBy } from "../base/collections.ts";
import type { Log } from "../intake/log.ts";
import type { Item } from "../intake/open.ts";
import { isTrustMaterial, topFolderOf } from "./evidence-door.ts";
import type { TrustArrival } from "./trust-door.ts";

/** These are of use at this door, though they are never offered when they come through the other. */
const TRUST_ONLY_HERE: readonly string[] = ["signed-manifest", "hmac-key", "body"];

function isAdmitted(item: Item): boolean {
  return isTrustMaterial(item) || TRUST_ONLY_HERE.includes(item.content.kind);
}

export function admitTrustFiles(arrivals: readonly TrustArrival[], log: Log): void {
  for (const batch of groupBy(arrivals, ({ file }) => file.batch).values()) {
    const errorsBefore = log.errors.length;
    for (const { file, opened } of batch) {
      log.include(opened.log);
      if (opened.review)
        log.error(file.name, "This is a saved review. Open it as evidence, and its trust will be offered.");
      for (const item of opened.items) admitItem(item, log);
    }
    if (log.errors.length === errorsBefore && !batch.some(({ opened }) => opened.items.some(isAdmitted))) {
      log.error(
        topFolderOf(batch[0].file.name),
        "It holds no manifest, list of roots, trust file, public key or profile.",
      );
    }
  }
}

function admitItem(item: Item, log: Log): void {
  const { record, contained, content } = item;
  if (isAdmitted(item)) return;
  if (content.kind === "other" && content.faultAsTrust) {
    log.error(record.name, content.faultAsTrust);
    return;
  }
  const what =
    content.kind !== "other"
      ? "evidence, which never vouches for itself"
      : content.isJson
        ? "JSON of another kind"
        : content.description;
  if (contained) log.note(record.name, "skipped", `It is ${what}.`);
  else
    log.error(
      record.name,
      `This is not a manifest, a list of roots, a trust file or a profile: it is ${what}.`,
    );
}
