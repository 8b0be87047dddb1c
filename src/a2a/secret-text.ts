// Credentials inside running text: header values, JWTs, URLs, private keys, quoted JSON and `password=…`.
import { fromUtf8Lossy } from "../base/text.ts";
import { fromBase64Url } from "../crypto/jwk.ts";
import { isHarmlessToken, isOrdinaryWord, namesSecret } from "./secret-names.ts";

/** Returns the replacement for a secret. `isGuess` means that only a nearby name suggests a secret. */
type Replacer = (secret: string, isGuess: boolean) => string;

/** A quick first test, so that most text skips the slower patterns below. */
const MAY_HOLD_SECRET =
  /bearer|basic|eyJ|[@=]|-----|["']\s*:|(key|passw(or)?d|passphrase|pwd|jwt|secret|token|cookie|credential)s?[ \t]{0,3}:/i;

/** Each pattern's first group is kept, and its second is the secret. */
const UNMISTAKABLE: readonly RegExp[] = [
  /(^|[^\w-])(eyJ[\w-]{4,}\.[\w-]{4,}\.[\w-]*)/g,
  /(:\/\/)([^\s/?#@"]{1,500})(?=@)/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)([^-]*)/g,
];

const AFTER_SCHEME =
  /\b(authorization[\\"']{0,4}\s?[:=]\s?[\\"']{0,4})?\b(Bearer|Basic)\s+(?!Bearer\s)([\w.~+/=-]{6,})/gi;
const SUSPECT_BEARER = /\b(Bearer\s+)(?=[\w.~+/=-]{0,200}[\d._=-][\w=]|[\w.~+/=-]{16})([\w.~+/=-]{6,})/gi;

/**
 * A credential that runs into the ellipsis of a shortened text, and so lacks what would prove it one: a JWT's
 * signature, the `@` after a password, its length, or a closing quote. Each pattern's first group is kept.
 */
const CUT_SHORT: readonly RegExp[] = [
  /(^|[^\w-])eyJ[\w-]*(?:\.[\w-]*)?(?=…)/g,
  /(:\/\/)[^\s/?#@"…]{1,500}(?=…)/g,
  /([?&;#]code=)[^\s"…]{1,2000}(?=…)/gi,
  /(\b(?:Bearer|Basic)\s+|\b(?:cookie|credential|pwd|secret|token)s?[ \t]{0,3}:[ \t]{0,3})[\w.~+/=-]+(?=…)/gi,
  /((?:key|passw(?:or)?d|passphrase|pwd|secret|token)s?[ \t]{0,3}[:=][ \t]{0,3}\\?(["'`]))(?:(?!\2)[^…]){1,2000}(?=…)/gi,
];
const PLAIN_WORD = /^[A-Z]?[a-z]{1,15}$/;

/** Replaces the credentials that are certain enough to be left out of a recording. */
export function replaceSecrets(text: string, replace: Replacer): string {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  const rest = UNMISTAKABLE.reduce(
    (left, pattern) =>
      left.replace(pattern, (_, kept: string, secret: string) => kept + replace(secret, false)),
    replaceAfterSchemes(text, replace),
  );
  return replaceAfterNames(replaceInQuotedJson(replaceInUrls(rest, replace), replace), replace);
}

/** Also replaces whatever might be a short bearer token, or the start of a credential that was cut short. */
export function replaceSuspects(text: string, replace: Replacer): string {
  if (!MAY_HOLD_SECRET.test(text)) return replaceCutShort(text, replace);
  const rest = replaceSecrets(text, replace).replace(
    SUSPECT_BEARER,
    (_, kept: string, secret: string) => kept + replace(secret, true),
  );
  return replaceCutShort(rest, replace);
}

function replaceCutShort(text: string, replace: Replacer): string {
  if (!text.includes("…")) return text;
  const replaceStart = (whole: string, kept: string): string => {
    const start = whole.slice(kept.length);
    return PLAIN_WORD.test(start) ? whole : kept + replace(start, true);
  };
  return CUT_SHORT.reduce((left, pattern) => left.replace(pattern, replaceStart), text);
}

function replaceAfterSchemes(text: string, replace: Replacer): string {
  return text.replace(
    AFTER_SCHEME,
    (whole: string, header: string | undefined, scheme: string, token: string) => {
      const isSecret = /basic/i.test(scheme)
        ? isUserAndPassword(token)
        : header !== undefined || isBearerToken(token, scheme, whole === text.trim());
      return isSecret ? whole.slice(0, -token.length) + replace(token, false) : whole;
    },
  );
}

function isUserAndPassword(token: string): boolean {
  const [digits = ""] = /^[A-Za-z\d+/]{8,}/.exec(token) ?? [];
  const bytes = fromBase64Url(digits.replaceAll("+", "-").replaceAll("/", "_"));
  const decoded = bytes ? fromUtf8Lossy(bytes).trimEnd() : "";
  // Python's `requests` writes Latin-1, so a few letters may be no UTF-8.
  const unread = decoded.split("\uFFFD").length - 1;
  const mostUnread = PLAIN_WORD.test(digits) ? 0 : decoded.length / 4;
  return decoded.includes(":") && !/\p{Cc}/u.test(decoded) && unread <= mostUnread;
}

/**
 * "Bearer" is also an ordinary word, so the less the text looks like a header, the longer the token must
 * be.
 */
function isBearerToken(token: string, scheme: string, standsAlone: boolean): boolean {
  if (token.length >= 32) return true;
  const isWordOrNumber = /^([A-Za-z][a-z-]*\.?|[A-Z]+\.?|[^A-Za-z]*|\d{4}-\d\d-\d\dT.*)$/.test(token);
  if (isWordOrNumber) return false;
  return standsAlone || token.length >= (scheme === "Bearer" ? 16 : 24);
}

const PARAMETER = /([?&;#])([\w-]{1,60})=([^&#\s"\\]+)/g;
const SECRET_PARAMETER = /(token|key|secret|password|signature)$|^(sig|auth)$/i;
const HARMLESS_KEY = /^(sort|partition|row|primary|foreign|cache|idempotency|issue|project)[-_]?key$/i;
const OAUTH_URL =
  /[?&#](state|session_state|client_id|redirect_uri|grant_type|code_verifier|iss)=|\/(oauth2?|oidc|callback|cb|redirect|signin|login|authorize|token)\b/i;

function replaceInUrls(text: string, replace: Replacer): string {
  if (!text.includes("=")) return text;
  return text.replace(/[^\s"]+/g, (url) => {
    if (!url.includes("=")) return url;
    const isOAuth = OAUTH_URL.test(url);
    return url.replace(PARAMETER, (whole: string, separator: string, name: string, value: string) => {
      const isSecret = /^code$/i.test(name) ? isAuthorizationCode(value, isOAuth) : isSecretParameter(name);
      return isSecret ? `${separator}${name}=${replace(value, false)}` : whole;
    });
  });
}

function isSecretParameter(name: string): boolean {
  return (
    namesSecret(name) || (SECRET_PARAMETER.test(name) && !HARMLESS_KEY.test(name) && !isHarmlessToken(name))
  );
}

/** Whether a `code` parameter is an OAuth code. More often it is a term such as `4548-4` or `E11.9`. */
function isAuthorizationCode(value: string, inOAuthUrl: boolean): boolean {
  if (/^[A-Z]?[\d.-]{1,18}$|\||%7C/i.test(value)) return false;
  return inOAuthUrl || (/^[\w-]{32,}(=|%3D){0,2}$/i.test(value) && /\d/.test(value) && /[A-Z]/.test(value));
}

/** Long and random enough to be no word, path or date. */
export function looksRandom(value: string): boolean {
  return /^[\w.~+=-][\w.~+/=-]{15,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

/** A name of one word, or such as "API key", and the sign after it. */
const NAME_AND_SIGN =
  /(?<![\w-])((?:(?:api|access|auth|client|private|refresh|secret) (?=key|token|secret))?[\w-]{1,60})[ \t]{0,3}([=:])[ \t]{0,3}/gi;
/** A value in quotes, or one that runs to a space or to the next setting, less the punctuation of its sentence. */
const VALUE =
  /(?:Bearer +|Basic +)?(?:(\\?["'`])(.{0,2000}?)\1|["'`]?(?![=:{])(\S+?)(?=[;,&][\w-]{1,60}=|[.,;)\\"'`”]{0,9}(?:\s|$)))/dy;
const REPLACED_ALREADY = /^(\[redacted\]|•)/;

/** `password=…` and `api_key: …`, as settings files, logs and people write them. */
function replaceAfterNames(text: string, replace: Replacer): string {
  let [result, copied, read] = ["", 0, 0];
  for (const { 0: opening, 1: name = "", 2: sign, index } of text.matchAll(NAME_AND_SIGN)) {
    // "Authorization: approved" is common, and the header's value was found by its scheme.
    if (index < read || !namesSecret(name) || /authorization$/i.test(name)) continue;
    VALUE.lastIndex = index + opening.length;
    const places = VALUE.exec(text)?.indices;
    const [from, to] = places?.[2] ?? places?.[3] ?? [0, 0];
    const value = text.slice(from, to);
    // A long value that is kept is not read again for each name inside it.
    if (value.length > 200) read = to;
    const isCount = /^[\d.,]{1,7}$/.test(value) && /tokens?$/i.test(name);
    const isProse = sign === ":" && isOrdinaryWord(name) && !looksRandom(value);
    if (value === "" || isCount || isProse || REPLACED_ALREADY.test(value)) continue;
    result += text.slice(copied, from) + replace(value, true);
    [copied, read] = [to, to];
  }
  return result + text.slice(copied);
}

/** JSON in a string may sit among prose, be cut short or be quoted again, so it is scanned and not parsed. */
function replaceInQuotedJson(text: string, replace: Replacer): string {
  // A member's name, or the name in a pair of `name` and `value`, up to where the value begins.
  const member = /(\\{0,7})(["'])([\w .-]{1,80})\1\2\s*(?:,\s*\1\2value\1\2\s*)?:\s*/g;
  let [result, copied] = ["", 0];
  for (let match = member.exec(text); match; match = member.exec(text)) {
    const [, escapes = "", quote = "", name = ""] = match;
    if (!namesSecret(name)) continue;
    const { strings, end } = valueAt(text, member.lastIndex, quote, escapes.length);
    for (const [from, to] of strings.filter(([from, to]) => from < to)) {
      result += text.slice(copied, from) + replace(text.slice(from, to), true);
      copied = to;
    }
    member.lastIndex = end;
  }
  return result + text.slice(copied);
}

/** Where a value ends, and the strings in it other than names. Its quotes follow `escapes` backslashes. */
function valueAt(
  text: string,
  start: number,
  quote: string,
  escapes: number,
): { strings: [number, number][]; end: number } {
  const strings: [number, number][] = [];
  let [depth, backslashes] = [0, 0];
  let opened: number | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    const isQuote = character === quote && backslashes % (2 * escapes + 2) === escapes;
    backslashes = character === "\\" ? backslashes + 1 : 0;
    if (opened === undefined) {
      if (isQuote) opened = at + 1;
      else if ("[{".includes(character)) depth++;
      else if ("]}".includes(character)) depth--;
    } else if (isQuote) {
      const isName = depth > 0 && /^\s*:/.test(text.slice(at + 1, at + 9));
      if (!isName) strings.push([opened, at - escapes]);
      opened = undefined;
    }
    if (opened === undefined && backslashes === 0 && depth <= 0) return { strings, end: at + 1 };
  }
  if (opened !== undefined) strings.push([opened, text.length]);
  return { strings, end: text.length };
}
