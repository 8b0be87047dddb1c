// Which names of headers, parameters and members stand for a credential.

/** A quick first test, so that most names skip the slower patterns below. */
const MAY_NAME_SECRET = /auth|cook|cred|pass|pwd|jwt|secr|key|tok/i;

// These are matched against a name's letters, in lower case.
const SECRET_NAME =
  /^((set)?cookies?|(api|auth|aws|db|login)?credentials?|secret(s|keybase|string|value)|.*(authorization|passw(or)?ds?|passphrase|pwd|jwts?|secret|tokens?|(access|api|encryption|master|private|secret|signing|subscription)keys?))$/;
/** Tokens that are not secrets: page cursors, idempotency tokens, and a language model's token counts. */
const HARMLESS_TOKEN =
  /(page|paging|pagination|next|prev|previous|continuation|cursor|sync|delta|resume|idempotency|cancellation|progress|^(bos|eos|pad|stop))token$|(input|output|prompt|completion|total|max|num|cached|reasoning|stop)tokens$/;
const AUTHORIZATION_HEADER = /^(x[-_].*|(http|proxy)?[-_]?)authorization$/i;
const AUTHORIZATION_VALUE = /^\s*(Bearer|Basic|Token|DPoP|ApiKey|Negotiate)\s+(?![A-Z]?[a-z]+\s*$)\S{8,}\s*$/;

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, "");
}

export function isHarmlessToken(name: string): boolean {
  return HARMLESS_TOKEN.test(lettersOf(name));
}

/** Header and query names, in any case and with any separator. */
export function isSecretName(name: string): boolean {
  return (
    name.length <= 80 &&
    MAY_NAME_SECRET.test(name) &&
    SECRET_NAME.test(lettersOf(name)) &&
    !isHarmlessToken(name)
  );
}

/** For the names of JSON members. `prior_authorization` and its like name an approval, not a credential. */
export function namesSecret(name: string): boolean {
  return (
    isSecretName(name) && (!lettersOf(name).endsWith("authorization") || AUTHORIZATION_HEADER.test(name))
  );
}

/** Whether the name could mean either the Authorization header or an approval, as in claims and payments. */
export function mayNameApproval(name: string): boolean {
  return name === "authorization";
}

/** A reference such as `PA-2026-0412`, a date or plain words: short parts, none of them random. */
function readsAsApproval(value: string): boolean {
  return (
    !/^\s*(Bearer|Basic|Digest|Token|DPoP|ApiKey|Negotiate|NTLM)\s/i.test(value) &&
    !/\S{31}/.test(value) &&
    value.split(/[^\p{L}\p{N}]+/u).every((part) => /^([\p{Lu}\d]{0,15}|\p{L}\p{Ll}{1,19})$/u.test(part))
  );
}

/** Where the name leaves it open, as `authorization` and `upstream_authorization` do, the value decides. */
export function holdsCredential(name: string, value: string): boolean {
  if (mayNameApproval(name)) return !readsAsApproval(value);
  return isSecretName(name) && (namesSecret(name) || AUTHORIZATION_VALUE.test(value));
}

/** The name to judge a member by. Inside a list of headers, `authorization` always means the header. */
export function nameWithin(parent: string | number | undefined, name: string): string {
  return mayNameApproval(name) && /headers?$/i.test(String(parent)) ? "Authorization" : name;
}

/**
 * Passwords are the only credentials that may be numbers. Under other secret names, a number is a count or
 * a time.
 */
export function namesPassword(name: string): boolean {
  return /(passw(or)?d|pwd)$/i.test(name) && namesSecret(name);
}

/** Names that are also ordinary words, so that "Credentials: MD, PhD" in running text is no secret. */
export function isOrdinaryWord(name: string): boolean {
  return /^(cookies?|credentials?|pwd|secrets?|tokens?)$/i.test(name);
}

/** Names that are masked to be safe, though they often hold only a list of words or a working directory. */
export function isAmbiguousName(name: string): boolean {
  return /^(tokens|pwd)$/i.test(name);
}
