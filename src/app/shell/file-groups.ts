import { groupBy } from "../../base/collections.ts";
import { digestMark, distinctNames } from "../../base/distinct-names.ts";
import { count } from "../../base/text.ts";
import { topFolderOf } from "../../intake/files.ts";
import type { PageFile } from "../engine/page-inputs.ts";

const LOOSE_FILES_LISTED = 8;

export interface FileGroup<F extends PageFile = PageFile> {
  label: string;
  files: [F, ...F[]];
}

/** Groups files for a list of inputs, and gives each group a unique label. `digests` maps file ids to SHA-256. */
export function fileGroups<F extends PageFile>(
  files: readonly F[],
  digests: ReadonlyMap<string, string | undefined> | undefined,
): FileGroup<F>[] {
  const groups = groupsOf(files);
  const labels = distinctNames(
    groups.map(({ label, files: [first] }) => {
      const digest = label === first.name ? digests?.get(first.id) : undefined;
      return { name: label, mark: digest && digestMark(digest) };
    }),
  );
  return groups.map((group, index) => ({ ...group, label: labels[index] ?? group.label }));
}

/** A folder, or many files opened at once, is listed and closed as one entry. */
function groupsOf<F extends PageFile>(files: readonly F[]): FileGroup<F>[] {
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
