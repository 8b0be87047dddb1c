// The payload that the 0.3 line of the Python SDK signs: Python's sorted, compact, ASCII JSON of the card, less every
// member that has its default and every value that Python counts as false.
import { compareCodePoints } from "../../../../base/text.ts";
import { asciiVariant, canonicalText } from "../../../../json/canonical.ts";
import type { JsonNode } from "../../../../json/node.ts";
import type { JsonPath } from "../../../../json/pointer.ts";

const DEFAULTS: ReadonlyMap<unknown, string> = new Map([
  ["protocolVersion", "0.3.0"],
  ["preferredTransport", "JSONRPC"],
]);

/** A scheme's `type` is a default too. It may be left out only where the signed members leave no other type. */
const TYPE_BY_MEMBER: readonly [member: string, type: string][] = [
  ["in", "apiKey"],
  ["scheme", "http"],
  ["flows", "oauth2"],
  ["openIdConnectUrl", "openIdConnect"],
];

const FALSY: ReadonlySet<string> = new Set(["null", "false", "0", "0.0", "-0.0", '""']);

/** The fields that say the same whether they are empty, false or absent. */
const SAME_AS_ABSENT =
  /^(description|version|documentationUrl|iconUrl|supportsAuthenticatedExtendedCard|additionalInterfaces|default(In|Out)putModes|security|securitySchemes|skills(\/\d+\/(description|tags|examples|(in|out)putModes|security))?|capabilities(\/(streaming|pushNotifications|stateTransitionHistory|extensions(\/\d+\/(description|required|params))?))?)$/;

interface Signed {
  /** Undefined if nothing of the value is signed. */
  text: string | undefined;
  uncovered: JsonPath[];
}

export function pythonPayload(card: JsonNode): { text: string; uncovered: JsonPath[] } {
  const { text = "{}", uncovered } = signedPart(card, []);
  return { text: asciiVariant(text), uncovered };
}

function signedPart(node: JsonNode, path: JsonPath): Signed {
  const { text, uncovered } = node.isContainer ? signedChildren(node, path) : signedScalar(node);
  const isLost = text === undefined && !SAME_AS_ABSENT.test(path.join("/"));
  return { text, uncovered: isLost ? [path] : uncovered };
}

function signedScalar(node: JsonNode): Signed {
  const text = canonicalText(node);
  return { text: FALSY.has(text) ? undefined : text, uncovered: [] };
}

function signedChildren(node: JsonNode, path: JsonPath): Signed {
  const all = node
    .children()
    .map(([step, child]) => ({ step, child, ...signedPart(child, [...path, step]) }));
  const isScheme = path.length === 2 && path[0] === "securitySchemes";
  const isSigned = ([member]: [string, string]): boolean =>
    all.some(({ step, text }) => step === member && text !== undefined);
  const defaults = isScheme
    ? new Map<unknown, string>([["type", TYPE_BY_MEMBER.find(isSigned)?.[1] ?? "mutualTLS"]])
    : path.length === 0
      ? DEFAULTS
      : undefined;
  const children = all.filter(({ step, child }) => {
    const usual = defaults?.get(step);
    return !(usual !== undefined && child.is(usual)) && !(path.length === 0 && step === "signatures");
  });
  const kept = children.filter(({ text }) => text !== undefined);
  const text =
    node.type === "array"
      ? `[${kept.map((item) => item.text).join(",")}]`
      : `{${kept
          .sort((a, b) => compareCodePoints(String(a.step), String(b.step)))
          .map((member) => `${JSON.stringify(member.step)}:${member.text}`)
          .join(",")}}`;
  return {
    text: kept.length > 0 ? text : undefined,
    uncovered: children.flatMap(({ uncovered }) => uncovered),
  };
}
