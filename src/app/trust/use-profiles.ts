import { useRef } from "react";
import { BUILT_IN_PROFILES } from "../../core/rules/profile/built-in.ts";
import { type ProfileSummary, profileSummary } from "../engine/profile-summary.ts";
import { summaryIn, useStore } from "../store/store.ts";

type Profiles = readonly [ProfileSummary, ...ProfileSummary[]];

/** The available profiles. During a verification, the previous list is returned. */
export function useProfiles(): Profiles {
  const last = useRef<readonly ProfileSummary[]>(BUILT_IN_PROFILES.map(profileSummary));
  last.current = useStore((state) => summaryIn(state)?.profiles) ?? last.current;
  return last.current as Profiles;
}
