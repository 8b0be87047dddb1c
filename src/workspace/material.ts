import type { Profile } from "../evidence/case/profile/profile.ts";
import type { Item } from "../intake/open.ts";
import type { InputProblem, Origin } from "../result/report.ts";
import type { RootRecord } from "../trust/root.ts";

/** Trust as files state it, before anyone has said whether to believe it. */
export interface Material {
  /** A root has an origin of its own only when that is already known to be the sender. */
  roots: (RootRecord & { origin?: Origin })[];
  profiles: Profile[];
  chosenProfile?: string;
  caseId?: string;
  asOf?: string;
  /** Rows that could not be read. They are errors only once the material is used. */
  problems: InputProblem[];
}

export function materialOf(items: readonly Item[]): Material {
  const material: Material = { roots: [], profiles: [], problems: [] };
  for (const { record, content } of items) {
    if (content.kind === "profile") material.profiles.push(content.profile);
    if (content.kind === "trust-file") {
      material.roots = material.roots.concat(content.file.roots);
      material.asOf ??= content.file.asOf;
    }
    if (content.kind === "roots") {
      for (const root of content.roots) material.roots.push(root);
      for (const message of content.rowErrors) material.problems.push({ input: record.name, message });
    }
  }
  return material;
}
