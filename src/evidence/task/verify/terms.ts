// What was asked for, what was accepted, and what the server says that it delivered.

import type { LocatedJson } from "../read/located-json.ts";
import { LOWEST_LEVEL } from "../read/names.ts";
import type { TaskEvidence } from "../read/transport/evidence.ts";
import { evidenceArtifacts, extOf, roleOf } from "../read/transport/task-view.ts";

/** The terms that the first Message sets. A later Message that omits them keeps them. */
export const INHERITED: readonly string[] = ["requirement", "recordProfile", "minimumEvidence"];

export interface Terms {
  /** The user Messages that state a requirement. The first of them sets the terms. */
  requests: LocatedJson[];
  asked: LocatedJson | undefined;
  isRequired: boolean;
  acceptances: LocatedJson[];
  /** The evidence reference that gives the status: the Task's, else the bundle's. */
  reference: LocatedJson | undefined;
  status: LocatedJson | undefined;
}

export function termsOf({ messages, snapshots, task, bundles }: TaskEvidence): Terms {
  const requests = messages.filter(
    (message) => roleOf(message) === "ROLE_USER" && INHERITED.some((name) => extOf(message)?.get(name)),
  );
  const asked = extOf(requests[0]);
  const reference = [
    task?.ext,
    bundles[0]?.get("taskEvidenceReference"),
    extOf(task && evidenceArtifacts(task)[0]?.located),
  ].find((copy) => copy?.get("evidenceStatus"));
  return {
    requests,
    asked,
    isRequired: asked?.text("requirement") === "REQUIRED",
    acceptances: snapshots.flatMap(({ ext }) => acceptanceIn(ext) ?? []),
    reference,
    status: reference?.get("evidenceStatus"),
  };
}

export function acceptanceIn(ext: LocatedJson | undefined): LocatedJson | undefined {
  const acceptance = ext?.get("evidenceAcceptance");
  return acceptance?.text("state") === "ACCEPTED" ? acceptance : undefined;
}

/** One term of a requirement or an acceptance, as a text that can be compared with `===`. */
export function termOf(holder: LocatedJson | undefined, name: string): string | undefined {
  const node = holder?.node.get(name);
  if (node) return node.string ?? JSON.stringify(node.toPlain());
  return holder && name === "minimumEvidence" ? LOWEST_LEVEL : undefined;
}
