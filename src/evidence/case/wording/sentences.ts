// The sentence for each finding that is not a rule's. Text from the evidence enters through `quoted`, which masks it.

import { count, inSentence, listOf, quote } from "../../../base/text.ts";
import { digestIn } from "../../../core/checks/documents.ts";
import type { Context } from "../../../core/context.ts";
import type { CheckedDocument, CustodyFacts, Facts, ReceiptFacts, RuleFacts } from "../../../core/facts.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { labelOf } from "../../../core/rules/profile/profile.ts";
import type { Finding } from "../../../core/verdict.ts";
import { WITHHELD } from "../../../report/audience.ts";
import type { Mask } from "../../../report/mask.ts";
import { editedSuffix } from "../../../report/profile-name.ts";
import { eventAt } from "../elements.ts";
import type { Privacy } from "../explain/privacy.ts";
import { nameOf } from "./names.ts";

const ENVELOPE_SOURCES = {
  "recorded hash": "the hash recorded for it",
  commitment: "the event's envelope commitment",
  manifest: "its entry in the manifest",
};

const ENDINGS = {
  error: "was answered with an error",
  "no answer": "was preserved without an answer",
  "no state": "was preserved without its state",
};

export function sentenceFor(
  facts: Exclude<Facts, RuleFacts | CustodyFacts>,
  found: Finding,
  context: Context,
  privacy: Privacy,
): string {
  const { model, profile, targetCase = "" } = context;
  const { nodes, recorded = "" } = found;
  const { mask } = privacy;
  const quoted = (text: string): string => quote(mask(text));
  const event = (position: number = 0): CaseEvent =>
    eventAt(model, nodes.at(position) as string) as CaseEvent;
  const name = (position?: number): string => nameOf(profile, event(position), mask);
  const label = (type: string): string => inSentence(labelOf(profile, type));
  const applied = (): string => quote(profile.id) + editedSuffix(profile);
  switch (facts.kind) {
    case "exchange count": {
      const hint =
        model.bundle.exchanges.length === 0 ? " If the exchanges came as a second file, open that too." : "";
      const held = facts.total === 0 ? "no A2A exchange" : `${facts.total} A2A exchanges`;
      return `The bundle holds ${held} for the ${name()}, which needs exactly one.${hint}`;
    }
    case "envelope differs":
      return `The exchange behind the ${name()} does not match ${ENVELOPE_SOURCES[facts.from]}.`;
    case "envelope not anchored":
      return `The exchange behind the ${name()} is covered by neither the root nor a manifest.`;
    case "card digest differs":
      return `The exchange behind the ${name()} has an Agent Card that does not give its recorded digest.`;
    case "exchange incomplete":
      return `The exchange behind the ${name()} lacks ${listOf(facts.fields, 9)}.`;
    case "field not committed":
      return `The exchange behind the ${name()} has the field ${quoted(facts.field)}, which no hash covers.`;
    case "exchange unbound":
      return facts.eventId === undefined
        ? "An exchange names no event."
        : `An exchange names ${quoted(facts.eventId)}, which is not an A2A-derived event of this bundle.`;
    case "event hash differs":
      return `The ${name()} no longer gives its recorded hash.`;
    case "link hashes differ":
      return `The ${name()} has ${count(facts.total, "link")} that its recorded link hashes do not match.`;
    case "link hash count":
      return `The ${name()} records ${count(facts.total, "link hash", "link hashes")} for ${count(event().links.length, "link")}.`;
    case "root differs": {
      const source = mask(context.trust.given?.source ?? "");
      return `The root rebuilt from this bundle is not ${
        {
          "trusted root": `the trusted root (${source})`,
          "sender's root": `the root that the sender gave (${source})`,
          "own statement": "the root that the bundle itself states",
        }[facts.from]
      }.`;
    }
    case "extended":
      return `${count(nodes.length, "record")} came after edition 1, which this bundle holds unchanged.`;
    case "edition not anchored":
      return `The trusted root is that of edition ${facts.covered}. It does not cover the ${count(nodes.length, "record")} added since.`;
    case "edition superseded":
      return `This is edition ${model.editions.length}, and the trusted root (${mask(context.trusted?.source ?? "")}) is that of a later one.`;
    case "extends no edition":
      return `The ${name()} was added to an edition that the other records do not rebuild.`;
    case "earlier root not held":
      return "Your records give the root of an earlier edition, and this bundle does not hold that edition.";
    case "annotations stale":
      return `The rebuilt tree disagrees with the ${listOf(facts.fields, 4)} stored on the ${name()}.`;
    case "other identifier":
      return `The ${name()} names another A2A ${facts.of} than its exchange holds.`;
    case "payload differs":
      return `The content of the ${name()} does not give the digest that the event records.`;
    case "payload not reproduced":
      return `The digest in the ${name()} is not that of the standard initiation record.`;
    case "two payloads":
      return facts.at
        ? `The payload of the ${name()} and ${facts.place} give different values${facts.at.length > 0 ? ` for ${quoted(facts.at.join("/"))}` : ""}.`
        : `The payload of the ${name()} has other fields than ${facts.place}.`;
    case "receipt differs":
      return `No receipt in the bundle gives the digest that the ${name()} records.`;
    case "receipt unbound":
      return "No event commits to this receipt.";
    case "profile assumed":
      return `Nobody named a profile, so ${applied()} was applied.`;
    case "manifest's profile differs":
      return `The manifest records another profile than ${applied()}.`;
    case "event's profile differs":
      return `The ${name()} commits to another profile than ${applied()}.`;
    case "document":
      return documentSentence(facts.document, name(), privacy);
    case "other case":
      return `The ${name()} belongs to case ${quote(recorded)}, not ${quote(targetCase)}.`;
    case "repeated id":
      return `${count(nodes.length, "event")} share the id ${quote(event().id)}.`;
    case "orphan":
      return `The final claim does not rest on the ${name()}.`;
    case "aside":
      return `The ${name()} stands beside the claim, which does not rest on it.`;
    case "predecessor absent":
      return `The ${name()} rests on ${quote(recorded)}, which is not in the bundle.`;
    case "required link absent":
      return `The ${name()} ${event().caseId === targetCase ? "does not rest" : "is in another case, so it cannot rest"} on any ${label(facts.fromType)} of this case.`;
    case "out of order":
      return `The ${name(-1)} at position ${event(-1).sequence} rests on the ${name()} at position ${event().sequence}, which is not earlier.`;
    case "too few":
      return `The bundle holds ${facts.total === 0 ? "no" : `only ${facts.total}`} ${label(facts.type)}, and the profile requires at least ${facts.limit}.`;
    case "too many":
      return `The bundle holds ${count(facts.total, "event")} of the type ${label(facts.type)}${facts.limit === undefined ? "" : `, and the profile allows ${facts.limit}`}.`;
    case "receipt missing":
      return `The ${name()} ${found.recorded === undefined ? "has no receipt, and the profile requires one" : "commits to a receipt that is not in the bundle unchanged"}.`;
    case "task unfinished":
      return `The task behind the ${name()} ${facts.why === "state" ? `was preserved in the state ${quoted(recorded)}` : ENDINGS[facts.why]}.`;
    case "receipt's task unfinished":
      return `The receipt for the ${name()} records its task as ${quoted(facts.state)}.`;
    case "profile passed over":
      return `The case was judged under ${quote(profile.id)}, which only the bundle names, and not under ${quote(facts.meant)}, which you apply to such claims.`;
    case "rules evaded":
      return `The case was judged under ${quote(profile.id)}, so the rules for ${quote(facts.meant)} were not applied, although it holds every step of that profile.`;
    default:
      return `The receipt for the ${name()} ${receiptClause(facts, mask)}.`;
  }
}

/** Completes "The receipt …". */
export function receiptClause(facts: ReceiptFacts, mask: Mask = String): string {
  switch (facts.kind) {
    case "receipt judged":
      return mask(facts.reason);
    case "receipt of unknown kind":
      return `is of the kind ${quote(mask(facts.name))}, which cannot be verified here`;
    case "receipt for another":
      return `is for the ${facts.of} ${quote(mask(facts.signed))}, and the event's ${facts.of} is ${quote(mask(facts.own))}`;
    case "receipt untied":
      return "cannot be tied to this event, which names no task";
  }
}

export function isWithheld({ privateFields }: CheckedDocument, { coversField }: Privacy): boolean {
  return privateFields.some(coversField);
}

function documentSentence(document: CheckedDocument, owner: string, privacy: Privacy): string {
  const name = isWithheld(document, privacy) ? WITHHELD : quote(privacy.mask(document.name));
  if (document.file) return `The file ${name} is not the document that the ${owner} commits to.`;
  const why = document.impostor
    ? "is among the files, but another file of that name lies with the bundle. Open the case by itself, with each document under its own name"
    : digestIn(document)
      ? "was not supplied"
      : "cannot be checked: no SHA-256 digest is stated for it";
  return `The document ${name} of the ${owner} ${why}.`;
}
