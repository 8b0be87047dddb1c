// How the editions of a case relate to the reviewer's roots, and to one another when several are open.

import { groupBy } from "../../base/collections.ts";
import type { Job } from "../../base/job.ts";
import type { Bundle } from "../../core/format/bundle.ts";
import { EXTENDS_ROOT } from "../../core/format/editions.ts";
import { hashHolds, modelOf } from "../../core/format/model.ts";
import type { Profile } from "../../core/rules/profile/profile.ts";
import { Diagnostics } from "../../report/diagnostics.ts";
import type { VerifiedCase } from "./result.ts";

export function hasEditions({ events }: Bundle): boolean {
  return events.some(({ node }) => node.get(EXTENDS_ROOT));
}

/** The root decides which profile applies, and is not chosen yet, so each naming of the fields is tried. */
export function* editionRootsOf(bundle: Bundle, profiles: readonly Profile[]): Job<string[]> {
  if (!hasEditions(bundle)) return [];
  for (const [{ names }] of groupBy(profiles, (profile) => JSON.stringify(profile.names)).values()) {
    const model = yield* new Diagnostics().attempt("", modelOf(bundle, names));
    // Only the hash of an event vouches for the root that it names.
    if (model?.events.every(hashHolds) && !model.editions.some(({ isStray }) => isStray))
      return model.editions.map(({ root }) => root);
  }
  return [];
}

/** A case counts once, at its latest open edition. An altered copy stands in for none, and is hidden by none. */
export function deferToLatestEditions(cases: readonly VerifiedCase[]): void {
  const sound = cases.filter(
    ({ isIntact, documents }) => isIntact && !documents.some(({ status }) => status === "differs"),
  );
  const latestByRoot = new Map(
    sound
      .filter(({ result }) => result.editions)
      .sort((a, b) => Number(a.result.editions?.length) - Number(b.result.editions?.length))
      .flatMap(({ result }) => (result.editions ?? []).slice(0, -1).map(({ root }) => [root, result.id])),
  );
  for (const { result } of sound) {
    const latest = latestByRoot.get(result.computed_root as string);
    if (latest) Object.assign(result, { advisory: true, later_edition: latest });
  }
}
