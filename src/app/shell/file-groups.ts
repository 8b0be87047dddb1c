import { groupBy } from "../../base/collections.ts";
import { count } from "../../base/text.ts";
import { topFolderOf } from "../../workspace/evidence-door.ts";
import type { PageFile } from "../engine/page-desk.ts";

const LOOSE_FILES_LISTED = 8;

export interface FileGroup<F extends PageFile = PageFile> {
  label: string;
  files: [F, ...F[]];
}

/** A folder, or a large handful of files, is listed and closed as one thing. */
export function fileGroups<F extends PageFile>(files: readonly F[]): FileGroup<F>[] {
  return [...groupBy(files, ({ batch }) => batch).values()].flatMap((batch) => {
    const groups = [
      ...groupBy(batch, ({ id, name, contained }) => (contained ? `/${topFolderOf(name)}` : id)).values(),
    ];
    if (groups.length > LOOSE_FILES_LISTED) return [{ label: count(batch.length, "file"), files: batch }];
    return groups.map((group) => ({
      label: group[0].contained ? `${topFolderOf(group[0].name)}/` : group[0].name,
      files: group,
    }));
  });
}
