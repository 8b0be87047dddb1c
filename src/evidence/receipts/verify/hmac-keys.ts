// Which HMAC key goes with which .sdd folder. Each installation of Bernstein has a key of its own.
import { equalBytes } from "@noble/curves/utils.js";
import type { Runner } from "../../../base/job.ts";
import { listOf, quote } from "../../../base/text.ts";
import type { Diagnostics } from "../../../report/diagnostics.ts";
import type { HmacKey } from "../../../trust/stated.ts";
import type { Store } from "../read/store.ts";
import { type TagFaults, tagFaultsOf } from "./tags.ts";

interface Folder {
  id: string;
  store: Store;
}

export interface KeyedTags {
  key: HmacKey;
  tags: TagFaults;
}

/**
 * By folder id. A folder is "in doubt" when no key fits it, and each fits another folder: it is then
 * either another installation's or a forgery, and only the reviewer can say which.
 */
export async function tagsByFolder(
  folders: readonly Folder[],
  keys: readonly HmacKey[],
  runner: Runner,
  diagnostics: Diagnostics,
): Promise<Map<string, KeyedTags | "in doubt">> {
  const forAny = keys.filter(({ folder }) => folder === undefined);
  const trials: { folder: Folder; isOwn: boolean; tried: KeyedTags[] }[] = [];
  for (const folder of folders) {
    const own = keys.filter((key) => isFor(key, folder));
    const tried: KeyedTags[] = [];
    for (const key of distinct(own.length > 0 ? own : forAny))
      tried.push({ key, tags: await runner.run(tagFaultsOf(folder.store, key.key)) });
    trials.push({ folder, isOwn: own.length > 0, tried });
  }
  for (const key of keys)
    if (key.folder?.path !== undefined && !folders.some((folder) => isFor(key, folder)))
      diagnostics.error(
        key.source,
        `This HMAC key is for ${quote(key.folder.path)}, and no .sdd folder there is open.`,
      );

  const fitting = trials.flatMap(({ tried }) => tried.filter(fits).map(({ key }) => key));
  const fitsNone = ({ key }: KeyedTags): boolean => !fitting.some((other) => equalBytes(other.key, key.key));
  const chosen = new Map<string, KeyedTags | "in doubt">();
  for (const { folder, isOwn, tried } of trials.filter(({ tried }) => tried.length > 0)) {
    const found = tried.find(fits) ?? (isOwn ? tried[0] : tried.find(fitsNone));
    chosen.set(folder.id, found ?? "in doubt");
    if (!found)
      diagnostics.error(
        folder.store.name,
        `No tag in this folder fits ${listOf(tried.map(({ key }) => key.source))}, the HMAC key of another open folder. It is from another installation, or was made without the key. Give each folder its own key.`,
      );
  }
  return chosen;
}

function fits({ tags }: KeyedTags): boolean {
  return !tags.allWrong;
}

function distinct(keys: readonly HmacKey[]): HmacKey[] {
  return keys.filter(({ key }, index) => keys.findIndex((other) => equalBytes(other.key, key)) === index);
}

/** A path names the .sdd folder itself, or a folder or archive that holds it. */
function isFor({ folder }: HmacKey, { id, store }: Folder): boolean {
  if (folder?.path === undefined) return folder?.id === id;
  const plain = (path: string): string => `${path.replaceAll("\\", "/").replace(/^(\.\/)+|\/+$/g, "")}/`;
  return plain(store.name).startsWith(plain(folder.path));
}
