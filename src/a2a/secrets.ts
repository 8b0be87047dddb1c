// Credentials that turn up in A2A traffic. Views and reports mask them.
import { JsonNode } from "../json/node.ts";
import { type JsonValue, membersOf } from "../json/write.ts";

export const MASK = "••••••••";

const SECRET_NAME =
  /^(.*authorization|(set)?cookies?|credentials?|passw(or)?d|passphrase|.*secret|.*apikey|privatekey|subscriptionkey|(.*(access|refresh|auth|bearer|session|notification|security|api|id))?token)$/;

/** Each pattern's first group is kept, and the rest of the match is masked. */
const SECRET_TEXT: readonly RegExp[] = [
  /\b(Bearer\s+)(?=[\w.~+/=-]{0,200}[\d._=-][\w=]|[\w.~+/=-]{16})[\w.~+/=-]{6,}/gi,
  /\b(Basic\s+)(?=[A-Za-z]{0,200}[\d+/=]|[A-Za-z]{16})[A-Za-z\d+/]{8,}=*/g,
  /(^|[^\w-])eyJ[\w-]{4,}\.[\w-]{4,}\.[\w-]*/g,
  /(:\/\/)[^\s/?#@"]{1,500}(?=@)/g,
  /([?&;](?:[\w-]{0,30}(?:token|key|secret|password|signature)|sig|code|auth)=)[^&#\s"\\]+/gi,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]*/g,
];

/** Quick tests that spare most names and text the patterns above. */
const MAY_NAME_SECRET = /auth|cook|cred|pass|secr|key|tok/i;
const MAY_HOLD_SECRET = /bearer|basic|eyJ|[@=]|-----/i;

/** Header, query and member names alike, in any case and with any separator. */
export function isSecretName(name: string): boolean {
  return (
    name.length <= 80 &&
    MAY_NAME_SECRET.test(name) &&
    SECRET_NAME.test(name.toLowerCase().replace(/[^a-z]/g, ""))
  );
}

export function maskText(text: string, mask: string = MASK): string {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  return SECRET_TEXT.reduce((masked, pattern) => masked.replace(pattern, `$1${mask}`), text);
}

/** `prior_authorization` is a health insurer's approval, and no credential. */
function namesSecret(step: string | number): boolean {
  return typeof step === "string" && isSecretName(step) && !/(prior|pre).?authorization/i.test(step);
}

/** A string as it may be shown, given the names that lead to it. */
export function maskValue(path: readonly (string | number)[], text: string): string {
  return text !== "" && path.some(namesSecret) ? MASK : maskText(text);
}

/** HAR and many logs keep a header as `{ "name": "Authorization", "value": "…" }`. */
export function isSecretPair(node: JsonNode): boolean {
  return namesSecret(node.member("name")?.string ?? "") && node.member("value") !== undefined;
}

/** What people and tools put in place of a credential. Two of these are never the same secret. */
function isPlaceholder(value: string): boolean {
  return value === "" || /redacted|removed|masked|hidden|\*{3}|•|^x+$|^[<[{(].*[>\]})]$/i.test(value);
}

function withoutScheme(value: string): string {
  return value.replace(/^\s*(Bearer|Basic|Token|DPoP|ApiKey)\s+/i, "").trim();
}

/** The credentials among headers and query values: `Authorization` first, and cookies last. */
export function credentialsIn(pairs: readonly (readonly [string, string])[]): string[] {
  const rank = (name: string): number =>
    /^authorization$/i.test(name) ? 0 : /cookie|proxy/i.test(name) ? 2 : 1;
  const named = pairs
    .filter(([name]) => isSecretName(name) || name === "key")
    .sort(([a], [b]) => rank(a) - rank(b));
  return named.map(([, value]) => withoutScheme(value)).filter((value) => !isPlaceholder(value));
}

/** Every credential that a value holds, by name or by pattern. */
export function secretsIn(node: JsonNode, name: string = ""): string[] {
  const text = node.string;
  if (text === undefined) {
    const pair = isSecretPair(node) ? secretsIn(node.member("value") as JsonNode, "secret") : [];
    return pair.concat(
      node.children().flatMap(([step, child]) => secretsIn(child, typeof step === "string" ? step : name)),
    );
  }
  const byPattern = (): string[] =>
    SECRET_TEXT.flatMap((pattern) =>
      [...text.matchAll(pattern)].map(([whole, kept = ""]) => whole.slice(kept.length)),
    );
  return (namesSecret(name) ? [withoutScheme(text)] : MAY_HOLD_SECRET.test(text) ? byPattern() : []).filter(
    (value) => !isPlaceholder(value),
  );
}

export function holdsSecret(node: JsonNode, path: readonly string[] = []): boolean {
  const text = node.string;
  if (text !== undefined) return maskValue(path, text) !== text;
  return (
    isSecretPair(node) || node.children().some(([step, child]) => holdsSecret(child, [...path, String(step)]))
  );
}

const REDACTED = "[redacted]";

/** A copy fit to be preserved. `known` are credentials that must go wherever they turn up. */
export function withoutSecrets(value: JsonValue, known: ReadonlySet<string>, name: string = ""): JsonValue {
  if (value instanceof JsonNode) {
    if (value.type === "array") return withoutSecrets(value.items(), known, name);
    if (value.type === "object")
      return withoutSecrets(
        isSecretPair(value) ? membersOf(value).set("value", REDACTED) : membersOf(value),
        known,
      );
    const text = value.string;
    if (!text) return value;
    const masked = namesSecret(name) ? REDACTED : maskText(text, REDACTED);
    const cleaned = [...known]
      .filter(({ length }) => length >= 8)
      .reduce((rest, credential) => rest.replaceAll(credential, REDACTED), masked);
    return cleaned === text ? value : cleaned;
  }
  if (value instanceof Map)
    return new Map([...value].map(([key, member]) => [key, withoutSecrets(member, known, key)]));
  return Array.isArray(value) ? value.map((item) => withoutSecrets(item, known, name)) : value;
}
