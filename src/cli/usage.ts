import { type ParseArgsConfig, parseArgs } from "node:util";
import { InputError, messageOf } from "../base/input-error.ts";
import { refuseUnknownOptions } from "../base/options.ts";

export const USAGE: string = `Usage
  caseverify                         open the workbench
  caseverify serve [--port N]        serve the workbench on this machine only
  caseverify verify PATH... [flags]  verify files, folders and archives
  caseverify suggest PATH... --out FILE [flags]
                                     find the patterns that most cases keep, write them as a
                                     rulebook, and print the cases that break each
  caseverify record --upstream URL --listen [HOST:]PORT --log FILE [--party NAME]
                  [--best-effort]    stand at an agent's address, pass its calls on to URL,
                                     and log those that carry metadata.caseverify; a call that
                                     cannot be logged gets 503, unless --best-effort is given
  caseverify verify --trust REVIEW   replay a saved review under the trust in it, and say
                                     whether the results are the same (exit status 1 if not)
  caseverify seal DRAFT... --out DIR [--profile ID|FILE] [--map FILE] [--case ID]
                  [--document EVENT=FILE]... [--extends SEALED]...
                                     merge drafts, logs or captures, and seal each case;
                                     receipts among them are attached to their events,
                                     --document commits an event to a file, and --extends
                                     adds what is new to sealed cases, as their next edition
  caseverify check-part PART... --in SEALED [--party NAME] [flags]
                                     check that your own log is inside the sealed cases, and
                                     that nothing else is there in your name (--in is repeatable)
  caseverify confirm LOG... --in SEALED --key FILE --out DIR [--profile ID|FILE]
                  [--party NAME] [--every-case] [--json]
                                     compare sealed cases with your own log, and sign what you
                                     found of each (exit status 1 if you disown or miss a record)
  caseverify keygen --role preserver|witness|party|reviewer [--name TEXT] [--out NAME]
                  [--alg EdDSA|ES256]
  caseverify sign MANIFEST|FOLDER|REVIEW --key FILE --out PATH [--as preserver|witness]
                                     sign a manifest or all in a folder, countersign signed ones,
                                     or sign a saved review
  caseverify stamp FILE... --authority URL [--timeout SECONDS]
                                     send each file's digest to a time-stamp authority
                                     (RFC 3161), and save its answer as FILE.tsr

Paths are evidence. Flags are trust: nothing in them may come from the sender of the evidence.
  --manifest FILE     a manifest, a folder of them, or an .xlsx or CSV list of roots (repeatable)
  --trust FILE        a trust file, a JWKS for Agent Cards, a PEM key for message receipts,
                      Task Evidence trust settings, a time-stamp authority's certificate, a profile
                      to have at hand, or a rulebook, which says what must agree (repeatable)
  --table NAME=FILE   an .xlsx or CSV table of your own that a rulebook reads by that name (repeatable)
  --root HEX          the trusted root of the case
  --case ID           the case that the evidence should be about
  --profile ID|FILE   the profile to apply to every case
  --prefer-profile ID the profile for the cases that name no other
  --as-of TIME        the reviewer's reference time, such as 2026-04-17T09:30:00Z
  --records PARTY=LOG a party's own log, from that party, in place of its confirmations (repeatable)
  --sealed-before TIME
                      a valid time-stamp must show that each case existed by then
  --hmac-key [FOLDER=]FILE
                      the HMAC key of a .sdd folder of message receipts (repeatable)
  --from-thread ID    the one thread of that folder to verify
  --body SEQ=FILE     the exact bytes of a message in that thread (repeatable)
  --expected-card-issuer NAME
                      the issuer that a capability card must name
  --expected-authority NAME
                      the authority that Task Evidence must name

Output
  --verbose           list every check of every result, and not only the reasons
  --json              print the report as JSON
  --html FILE         write a printable report
  --no-annex          leave out its annex: the hashes, every check and the protocol audit
  --list-fields       print the fields that --show takes, with their values
  --show FIELD        include a field's values in it, such as invoice/total. An event type, such
                      as invoice, stands for all its fields that are not private (repeatable)
  --with-payloads     include all payload values, private ones too (they may be personal data)
  --letter FILE       write the requests for missing or contradicting records, as text
  --csv FILE          write the queue as a spreadsheet
  --csv-column NAME   add a column of the list of roots, or a private summary column (repeatable)
  --summary FILE      write a manager's summary of the queue
  --summary-by NAME   also count its cases by a column, such as the provider or a date
  --audit-large       audit the exchanges of a case even if there are more than 5,000
  --no-audit          leave out that advisory audit for every case, which changes no decision

Exit status, the first that applies
  2  an input or usage error    1  a result failed, or two cases share a value against a rule
  3  unanchored, inconclusive or unaudited    0  all clear
`;

type Options = NonNullable<ParseArgsConfig["options"]>;
export type Parsed<O extends Options> = ReturnType<typeof parseArgs<{ options: O; allowPositionals: true }>>;

/** A flag given twice is refused, because keeping only the last value would silently drop a trust setting. */
export function parseCommandLine<O extends Options>(args: string[], options: O): Parsed<O> {
  try {
    const given = parseArgs({ args, options, strict: false, tokens: true }).tokens.flatMap((token) =>
      token.kind === "option" ? [token] : [],
    );
    refuseUnknownOptions(
      given.map(({ rawName }) => rawName),
      Object.keys(options).map((name) => `--${name}`),
    );
    const once = given.map(({ name }) => name).filter((name) => !options[name]?.multiple);
    const repeated = once.find((name, index) => once.indexOf(name) !== index);
    if (repeated) throw new InputError(`--${repeated} was given more than once.`);
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `${messageOf(error).split(/\.\s/)[0]}.`;
    throw new InputError(`${cause} See caseverify --help.`);
  }
}
