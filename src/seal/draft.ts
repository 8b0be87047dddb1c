// A case on its way to being sealed.
import { type Bundle, type Hashed, hashEvent, type Located } from "../core/format/bundle.ts";
import type { CaseModel } from "../core/format/model.ts";
import type { Profile } from "../core/rules/profile/profile.ts";
import { parseJson } from "../json/read.ts";
import { type JsonValue, writeJson } from "../json/write.ts";

export interface Draft {
  bundle: Bundle;
  profile: Profile;
  /** The sealed edition that it extends. */
  earlier?: CaseModel;
}

/** An event of an earlier edition takes no receipt and no document. */
export function isNew({ earlier, profile }: Draft, { node }: Hashed): boolean {
  return !earlier?.byId.has(node.get(profile.names.event_id)?.string ?? "");
}

/** An event with these members, which messages place where `source` is. */
export function eventWith(members: JsonValue, source: Located): Hashed {
  return hashEvent({ ...source, node: parseJson(writeJson(members)) });
}
