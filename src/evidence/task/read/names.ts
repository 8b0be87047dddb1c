// The fixed names of a2a-task-evidence/v1.

export const URI = "https://agentactioncapsule.org/extensions/a2a-task-evidence/v1";
export const PROFILE = "https://agentactioncapsule.org/profiles/a2a-task-evidence/aac-cll-scitt/v1";
export const BUNDLE_MEDIA_TYPE = "application/vnd.agentactioncapsule.a2a-task-evidence+json";
export const CITATION_KEY = `${URI}#evidenceId`;
export const KNOWN_POLICY = "a2a-server-boundary-v1";

export const PENDING = "EVIDENCE_STATUS_PENDING";
export const FAILED = "EVIDENCE_STATUS_FAILED";

export const LOWEST_LEVEL = "SIGNED_RECORD";
export const LEVELS: readonly string[] = [LOWEST_LEVEL, "EXTERNALLY_REGISTERED", "CONTINUITY_WITNESSED"];

/** The place in `LEVELS` of the level that a status names, or -1. */
export function levelOf(status: string | undefined): number {
  return LEVELS.findIndex((level) => status === `EVIDENCE_STATUS_${level}`);
}
