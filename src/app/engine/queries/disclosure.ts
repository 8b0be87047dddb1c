import { fileNamePart } from "../../../base/file-name.ts";
import { messageOf } from "../../../base/input-error.ts";
import { fromUtf8, listOf, quote } from "../../../base/text.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import {
  type DisclosureChoice,
  disclosableExchange,
  eventAt,
  writeDisclosure,
} from "../../../evidence/case/index.ts";
import { typeNameOf } from "../../../evidence/case/views/index.ts";
import type { OpenResults } from "../open-results.ts";

const EVENTS_NAMED = 30;

export interface DisclosurePreview {
  name: string;
  text: string;
  holdsCredentials: boolean;
  /** Each is a list of events in words, or empty. See `WrittenDisclosure`. */
  exposed: string;
  otherUnsalted: string;
  withBareDigest: string;
}

export function disclosure(
  open: OpenResults,
  id: string,
  choice: DisclosureChoice,
): { choice: DisclosureChoice } & (DisclosurePreview | { problem: string }) {
  const verified = open.case(id);
  const named = (events: readonly CaseEvent[]): string =>
    listOf(
      events.map((event) => `${typeNameOf(verified.context, event.type)} ${quote(event.id)}`),
      EVENTS_NAMED,
    );
  try {
    const { bytes, holdsCredentials, guessable, withBareDigest } = writeDisclosure(verified, choice);
    const unsalted = (wanted: boolean): string =>
      named(guessable.filter(({ isExposed }) => isExposed === wanted).map(({ event }) => event));
    return {
      choice,
      name: `${fileNamePart(verified.result.subject)}.disclosure.json`,
      text: fromUtf8(bytes),
      holdsCredentials,
      exposed: unsalted(true),
      otherUnsalted: unsalted(false),
      withBareDigest: named(withBareDigest),
    };
  } catch (error) {
    return { choice, problem: messageOf(error) };
  }
}

/** Those of these events whose exchange can go with them. */
export function withDisclosableExchange(open: OpenResults, id: string, keys: string[]): string[] {
  const { model } = open.case(id).context;
  return keys.filter((key) => {
    const event = eventAt(model, key);
    return event && disclosableExchange(event);
  });
}
