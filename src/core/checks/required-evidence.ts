// Whether the bundle holds as many events of each type as the profile requires, with their receipts.

import type { Context } from "../context.ts";
import { at, finding, type Outcome, onAllEvents } from "../findings.ts";
import { missingLinkKey, missingTypeKey } from "../format/element-keys.ts";
import type { NodeType } from "../rules/profile/profile.ts";
import type { Finding, MissingLink } from "../verdict.ts";
import { receiptFindings } from "./receipts.ts";
import { taskFindings } from "./tasks.ts";

export function checkRequiredEvidence(context: Context): Outcome {
  const types = [...context.profile.types.values()];
  const required = types.filter(({ min }) => min > 0).length;
  const missing = missingTypes(context);
  const missingLinks = linksThrough(context, missing);
  return {
    findings: [
      ...missing.map((type) => missingFinding(context, type, missingLinks)),
      ...types.flatMap((type) => surplus(context, type)),
      ...context.model.events.flatMap((event) => receiptFindings(context, event)),
      ...context.model.events.flatMap((event) => taskFindings(context, event)),
    ],
    missingLinks,
    examined: required - missing.length,
  };
}

export function missingTypes({ profile, byType }: Context): NodeType[] {
  return [...profile.types.values()].filter(({ type, min }) => (byType.get(type)?.length ?? 0) < min);
}

/** The required links into and out of each missing type. They show where the missing event belongs. */
function linksThrough({ profile, byType }: Context, missing: readonly NodeType[]): MissingLink[] {
  const isMissing = (type: string): boolean => missing.some((entry) => entry.type === type);
  const endOf = (type: string): string | undefined =>
    isMissing(type) ? missingTypeKey(type) : byType.get(type)?.at(-1)?.key;
  return profile.edges.flatMap(({ from, to }) => {
    const [fromKey, toKey] = [endOf(from), endOf(to)];
    if (fromKey === undefined || toKey === undefined || !(isMissing(from) || isMissing(to))) return [];
    return [{ key: missingLinkKey(fromKey, toKey), fromKey, toKey }];
  });
}

function missingFinding(
  { model, byType }: Context,
  { type, min, missingCode }: NodeType,
  links: readonly MissingLink[],
): Finding {
  const key = missingTypeKey(type);
  return {
    code: missingCode,
    severity: "failure",
    facts: { kind: "too few", type, total: byType.get(type)?.length ?? 0, limit: min },
    nodes: [key],
    edges: links.filter(({ fromKey, toKey }) => fromKey === key || toKey === key).map((link) => link.key),
    ...onAllEvents(model.bundle),
  };
}

/** More events than `max` is a failure. With no `max`, several events of a required type are only a notice. */
function surplus({ byType, model }: Context, { type, min, max }: NodeType): Finding[] {
  const events = byType.get(type) ?? [];
  const last = events.at(-1);
  if (!last || events.length <= (max ?? 1) || (max === undefined && min === 0)) return [];
  const details = { nodes: events.map(({ key }) => key), ...at(last, model.names.event_type) };
  const code = max === undefined ? "MULTIPLE_CANDIDATES" : "AMBIGUOUS_EVIDENCE";
  return [finding(code, { kind: "too many", type, total: events.length, limit: max }, details)];
}
