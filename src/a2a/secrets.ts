// Credentials that turn up in A2A traffic. Views and reports mask them, and logs leave them out.
import { listOf, quote } from "../base/text.ts";
import { JsonNode } from "../json/node.ts";
import { type JsonPath, pointerTo } from "../json/pointer.ts";
import { type JsonValue, membersOf } from "../json/write.ts";
import {
  holdsCredential,
  isAmbiguousName,
  isSecretName,
  mayNameApproval,
  namesPassword,
  namesSecret,
  nameWithin,
} from "./secret-names.ts";
import { looksRandom, replaceSecrets, replaceSuspects } from "./secret-text.ts";

export const MASK = "••••••••";

/**
 * Masks text for display. It can afford to hide more than `withoutSecrets` removes, as the evidence is
 * unchanged.
 */
export function maskText(text: string): string {
  return replaceSuspects(text, () => MASK);
}

/** A string as it may be shown, given the names that lead to it. */
export function maskValue(path: readonly (string | number)[], text: string): string {
  const isCredential = path.some(
    (step, index) => typeof step === "string" && holdsCredential(nameWithin(path[index - 1], step), text),
  );
  return text !== "" && isCredential ? MASK : maskText(text);
}

/** HAR and many logs keep a header as `{ "name": "Authorization", "value": "…" }`. */
export function isSecretPair(node: JsonNode): boolean {
  return namesSecret(node.member("name")?.string ?? "") && node.member("value") !== undefined;
}

/** A stand-in for a removed credential. Two equal stand-ins do not show that a secret was shared. */
function isPlaceholder(value: string): boolean {
  return value === "" || /redacted|removed|masked|hidden|\*{3}|•|^x+$|^[<[{(].*[>\]})]$/i.test(value);
}

function withoutScheme(value: string): string {
  return value.replace(/^\s*(Bearer|Basic|Token|DPoP|ApiKey)\s+/i, "").trim();
}

/** The credentials among headers and query values, those that best identify the caller first. */
export function credentialsIn(pairs: readonly (readonly [string, string])[]): string[] {
  const rank = (name: string): number =>
    /^authorization$/i.test(name) ? 0 : /[cx]srf/i.test(name) ? 3 : /cookie|proxy/i.test(name) ? 2 : 1;
  const named = pairs
    .filter(([name]) => isSecretName(name) || name === "key")
    .sort(([a], [b]) => rank(a) - rank(b));
  return named.map(([, value]) => withoutScheme(value)).filter((value) => !isPlaceholder(value));
}

/** Every credential that a value holds, by name or by pattern. Findings rest on these, so a guess is left out. */
export function secretsIn(node: JsonNode, name: string = ""): string[] {
  const text = node.string;
  if (text === undefined) {
    // In an object that is named like a credential, only the value is secret, and not its type or scope.
    const valueName = isSecretPair(node) ? "secret" : name;
    return node
      .children()
      .flatMap(([step, child]) =>
        secretsIn(
          child,
          step === "value" ? valueName : typeof step === "string" ? nameWithin(name, step) : name,
        ),
      );
  }
  const found: string[] = [];
  if (holdsCredential(name, text) && (!isAmbiguousName(name) || looksRandom(text)))
    found.push(withoutScheme(text));
  else {
    replaceSecrets(text, (secret, isGuess) => {
      if (!isGuess || looksRandom(withoutScheme(secret))) found.push(withoutScheme(secret));
      return MASK;
    });
  }
  return found.filter((value) => !isPlaceholder(value));
}

export function holdsSecret(node: JsonNode, path: readonly string[] = []): boolean {
  const text = node.string;
  if (text !== undefined) return maskValue(path, text) !== text;
  return (
    isSecretPair(node) || node.children().some(([step, child]) => holdsSecret(child, [...path, String(step)]))
  );
}

const REDACTED = "[redacted]";

/**
 * The name that decides whether a member is secret. A secret outer name covers all below it, but one that
 * may mean an approval yields to a secret inner name.
 */
function governingName(outer: string, key: string): string {
  if (!mayNameApproval(outer)) return namesSecret(outer) ? outer : nameWithin(outer, key);
  if (/headers?$/i.test(key)) return "Authorization";
  return namesSecret(key) ? key : outer;
}

export interface Redacted {
  value: JsonValue;
  /** Where something was taken out. */
  paths: JsonPath[];
}

/** A copy without credentials, for recording. Those in `known` are removed wherever they appear. */
export function withoutSecrets(whole: JsonValue, known: Iterable<string> = []): Redacted {
  const carried = [...known].filter(({ length }) => length >= 8);
  const paths: JsonPath[] = [];
  const path: (string | number)[] = [];
  const cleanedAt = (step: string | number, value: JsonValue, name: string): JsonValue => {
    path.push(step);
    const result = cleaned(value, name);
    path.pop();
    return result;
  };
  const cleaned = (value: JsonValue, name: string): JsonValue => {
    if (value instanceof Map)
      return new Map([...value].map(([key, one]) => [key, cleanedAt(key, one, governingName(name, key))]));
    if (Array.isArray(value)) return value.map((item, index) => cleanedAt(index, item, name));
    if (!(value instanceof JsonNode)) return value;
    if (value.type === "array") return cleaned(value.items(), name);
    if (value.type === "object") {
      if (!isSecretPair(value) || value.member("value")?.is(REDACTED)) return cleaned(membersOf(value), name);
      paths.push([...path, "value"]);
      return cleaned(membersOf(value).set("value", REDACTED), name);
    }
    const replacement = replacementFor(value, name, carried);
    if (replacement !== undefined) paths.push([...path]);
    return replacement ?? value;
  };
  return { value: cleaned(whole, ""), paths };
}

function replacementFor(scalar: JsonNode, name: string, carried: readonly string[]): string | undefined {
  if (scalar.integer !== undefined && namesPassword(name)) return REDACTED;
  const text = scalar.string;
  if (!text) return undefined;
  const masked = holdsCredential(name, text) ? REDACTED : replaceSecrets(text, () => REDACTED);
  const cleaned = carried.reduce((rest, credential) => rest.replaceAll(credential, REDACTED), masked);
  return cleaned === text ? undefined : cleaned;
}

const IN_PUSH_CONFIG = /^(\/a2a_rpc_request)?(\/params)?\/configuration\/\w*push_?notification/i;

/** Undefined if nothing was taken out but a webhook's credentials, which are the protocol's and no business data. */
export function describeRedactions(paths: readonly JsonPath[], where: string): string | undefined {
  const pointers = paths.map(pointerTo).filter((pointer) => !IN_PUSH_CONFIG.test(pointer));
  return pointers.length === 0
    ? undefined
    : `What looked like a credential was replaced by ${quote(REDACTED)} in ${where}, at ${listOf(pointers, pointers.length)}.`;
}
