import { useRef } from "react";
import { BUILT_IN_PROFILES } from "../../trust/profile/built-in.ts";
import { type ProfileSummary, profileSummary } from "../engine/profile-summary.ts";
import { summaryIn, useStore } from "../store/store.ts";

type Profiles = readonly [ProfileSummary, ...ProfileSummary[]];

/** The profiles at hand. The last list stays while a run is under way. */
export function useProfiles(): Profiles {
  const last = useRef<readonly ProfileSummary[]>(BUILT_IN_PROFILES.map(profileSummary));
  last.current = useStore((state) => summaryIn(state)?.profiles) ?? last.current;
  return last.current as Profiles;
}
