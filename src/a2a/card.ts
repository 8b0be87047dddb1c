import { isDefined, memoize } from "../base/collections.ts";
import type { JsonNode } from "../json/node.ts";
import { field, flag, strings, text } from "./objects.ts";

export interface AgentCard {
  node: JsonNode;
  name: string;
  description: string | undefined;
  /** The provider's name and address. */
  provider: string[];
  endpoints: string[];
  interfaces: { url: string; tenant: string | undefined }[];
  skills: string[];
  inputModes: string[];
  streaming: boolean;
  push: boolean;
  extendedCard: boolean;
  /** The card was saved in the JS SDK's in-memory form, which is not valid v1.0. */
  inMemoryForm: boolean;
}

export function isAgentCard(node: JsonNode): boolean {
  const has = (name: string): boolean => field(node, name) !== undefined;
  return (
    text(node, "name") !== undefined &&
    (has("supportedInterfaces") ||
      has("defaultInputModes") ||
      (has("url") && (has("skills") || has("capabilities"))))
  );
}

/** A card may mix the members of v1.0 and v0.3. */
export const readCard: (node: JsonNode) => AgentCard = memoize((node) => {
  const capabilities = field(node, "capabilities");
  const listed = ["supportedInterfaces", "additionalInterfaces"].flatMap(
    (name) => field(node, name)?.items() ?? [],
  );
  const interfaces = [node, ...listed].flatMap((holder) => {
    const url = text(holder, "url");
    return url === undefined ? [] : { url, tenant: text(holder, "tenant") };
  });
  const skills = field(node, "skills")?.items() ?? [];
  return {
    node,
    name: text(node, "name") ?? "unnamed agent",
    description: text(node, "description"),
    provider: ["organization", "url"].map((name) => text(field(node, "provider"), name)).filter(isDefined),
    endpoints: interfaces.map(({ url }) => url),
    interfaces,
    skills: skills.map((skill) => text(skill, "id") ?? text(skill, "name") ?? ""),
    inputModes: [
      ...strings(node, "defaultInputModes"),
      ...skills.flatMap((skill) => strings(skill, "inputModes")),
    ],
    streaming: flag(capabilities, "streaming"),
    push: flag(capabilities, "pushNotifications"),
    extendedCard: flag(capabilities, "extendedAgentCard") || flag(node, "supportsAuthenticatedExtendedCard"),
    inMemoryForm: (field(node, "securitySchemes")?.entries() ?? []).some(([, scheme]) =>
      scheme.get("scheme")?.get("$case"),
    ),
  };
});
