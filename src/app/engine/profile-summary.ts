import { fromUtf8 } from "../../base/text.ts";
import { writeJson } from "../../json/write.ts";
import type { NodeType, Profile } from "../../trust/profile/profile.ts";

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
