import { fromUtf8 } from "../../base/text.ts";
import type { NodeType, Profile } from "../../core/rules/profile/profile.ts";
import { writeJson } from "../../json/write.ts";

export interface ProfileSummary extends Pick<Profile, "digest" | "id" | "title" | "version" | "source"> {
  types: NodeType[];
  /** The profile as written. */
  text: string;
}

export function profileSummary(profile: Profile): ProfileSummary {
  const { digest, id, title, version, source, types, document } = profile;
  return {
    digest,
    id,
    title,
    version,
    source,
    types: [...types.values()],
    text: fromUtf8(writeJson(document)),
  };
}
