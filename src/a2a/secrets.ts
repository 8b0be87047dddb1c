// Credentials that turn up in A2A traffic. Views and reports mask them.
import type { JsonNode } from "../json/node.ts";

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

/** Header, query and member names alike, in any case and with any separator. */
export function isSecretName(name: string): boolean {
  return name.length <= 80 && SECRET_NAME.test(name.toLowerCase().replace(/[^a-z]/g, ""));
}

export function maskText(text: string): string {
  return SECRET_TEXT.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), text);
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

export function holdsSecret(node: JsonNode, path: readonly string[] = []): boolean {
  const text = node.string;
  if (text !== undefined) return maskValue(path, text) !== text;
  return (
    isSecretPair(node) ||
    node.items().some((item) => holdsSecret(item, path)) ||
    node.entries().some(([name, value]) => holdsSecret(value, [...path, name]))
  );
}
