import { type Catalogue, type CheckEntry, type CodeEntry, failure, notice } from "../../report/catalogue.ts";
import type { CheckStatus } from "../../report/report.ts";

export interface Weakness {
  title: string;
  stride: string;
  severity: "high" | "medium";
  /** Of the A2A v1.0 specification. */
  sections: string;
  meaning: string;
  ask: string;
}

/** Numbers, STRIDE classes, severities and sections are the A2ABreak paper's. The detection rules are ours. */
export const WEAKNESSES = {
  W1: {
    title: "Unattested skill claims",
    stride: "spoofing",
    severity: "high",
    sections: "§4.4.5, §8.4",
    meaning: "Nothing in A2A shows that an agent can do what its card says.",
    ask: "Check the agent's competence by other means, and trace what it was given and who used its output.",
  },
  W2: {
    title: "No trust model for signing keys",
    stride: "spoofing",
    severity: "medium",
    sections: "§8.4",
    meaning: "A card's signature is worth only as much as your own knowledge of its key.",
    ask: "Obtain the provider's key through another channel. Regard credentials sent under a failing card as disclosed.",
  },
  W3: {
    title: "Cross-client context injection",
    stride: "information disclosure, tampering",
    severity: "medium",
    sections: "§3.4.1, §3.4.3",
    meaning: "A caller who learns a context id may be let into another caller's conversation.",
    ask: "Find out whether these callers were meant to share a context, and go over what it produced from then on.",
  },
  W4: {
    title: "Stream outlives its credential",
    stride: "information disclosure",
    severity: "medium",
    sections: "§7.4, §3.2.3",
    meaning: "A stream is authorized once, and may run on after its token has expired or been revoked.",
    ask: "Find out what was sent after the cut-off, and have streams end with their token.",
  },
  W5: {
    title: "Artifact chunk gaps",
    stride: "tampering",
    severity: "high",
    sections: "§4.2.2, §3.1.6",
    meaning: "Chunks carry no index, so a receiver cannot tell that one is missing.",
    ask: "Go by the final snapshot, and find out which version was handed on.",
  },
  W6: {
    title: "Acting on a stale task state",
    stride: "tampering, elevation of privilege",
    severity: "medium",
    sections: "§3.1.1, §4.1",
    meaning: "An answer is accepted even when the question has changed since the caller saw it.",
    ask: "Set the prompt that the caller saw beside the one in force, and have the answer confirmed.",
  },
  W7: {
    title: "Unverified webhook URL",
    stride: "denial of service, information disclosure",
    severity: "medium",
    sections: "§13.2",
    meaning: "An agent sends task updates to whichever URL a caller names.",
    ask: "Establish who runs that address and what was delivered to it.",
  },
  W8: {
    title: "Scope grows along an auth chain",
    stride: "elevation of privilege",
    severity: "high",
    sections: "§7.6.1, §7.6.2",
    meaning: "An intermediary can ask its caller for more authority than the agent behind it needs.",
    ask: "Have the intermediary account for every extra scope, and revoke those that it cannot.",
  },
  W9: {
    title: "Identity lost across hops",
    stride: "spoofing, information disclosure",
    severity: "high",
    sections: "§7.2, §7.6.2",
    meaning:
      "A credential passed along a chain is seen by every hop, and the last one cannot tell who asked.",
    ask: "Name each agent that held the credential, rotate it, and deliver the next one out of band.",
  },
  W10: {
    title: "Circular delegation",
    stride: "denial of service",
    severity: "high",
    sections: "§7.6.2, §4.1.3",
    meaning: "Agents can delegate in a circle and wait for each other for ever.",
    ask: "Cancel the tasks on the loop, and agree on a hop limit and a chain id.",
  },
  W11: {
    title: "No timeout on interrupted tasks",
    stride: "denial of service",
    severity: "high",
    sections: "§4.1.3",
    meaning: "A task that waits for input or authorization never has to expire.",
    ask: "Ask what state the task is in now, and when the agent gives up on one.",
  },
} as const satisfies Record<string, Weakness>;

export type WeaknessId = keyof typeof WEAKNESSES;

export function isWeakness(id: string): id is WeaknessId {
  return Object.hasOwn(WEAKNESSES, id);
}

export const ENDINGS: Record<CheckStatus, string> = {
  FAIL: "observed",
  INCONCLUSIVE: "exposed",
  PASS: "clear",
  NOT_PRESENT: "not applicable",
  NOT_CHECKED: "not assessable",
};

function violation(tag: string, meaning: string): CodeEntry<"lifecycle"> {
  return failure("lifecycle", tag, meaning, {
    ask: "Ask the agent's operator to explain the cited entries.",
    request: "explain the cited entries.",
  });
}

function note(tag: string, meaning: string, ask: string = "Nothing: this is no fault."): CodeEntry {
  return notice("lifecycle", tag, meaning, ask);
}

export const LIFECYCLE_CODES = {
  TERMINAL_STATE_CHANGED: violation(
    "left a final state",
    "A task changed state after it had finished (§4.1.3, §3.1.1).",
  ),
  ACCEPTED_AFTER_FINISH: violation(
    "accepted when finished",
    "An agent accepted a message or subscription for a finished task (§3.1.1, §3.1.6).",
  ),
  CANCELED_AFTER_FINISH: violation(
    "canceled when finished",
    "An agent reported as canceled a task that had finished otherwise (§3.1.5).",
  ),
  CONTEXT_CHANGED: violation(
    "context changed",
    "A task or message ended up in another context than its own (§3.4.1, §3.4.3).",
  ),
  BAD_STREAM_OPENING: violation(
    "bad stream opening",
    "A v1.0 stream opened with neither a Task nor a Message (§3.1.2, §3.1.6).",
  ),
  UNDECLARED_CAPABILITY: violation(
    "undeclared capability",
    "An agent served an operation that its card does not declare (§3.3.4).",
  ),
  OUTSIDE_PAPER_MODEL: note(
    "outside the model",
    "A step is outside the paper's model, and allowed by the specification.",
  ),
  RETURNED_TO_SUBMITTED: note("submitted again", "A task went back to the submitted state."),
  UNKNOWN_STATE: note(
    "unknown state",
    "A task was reported in a state that the protocol does not name. It was passed over.",
  ),
  LATE_RESUBSCRIBE: note(
    "late resubscribe",
    "A v0.3 agent accepted a subscription to a finished task, which that version allows.",
  ),
  CAPABILITY_IN_DOUBT: note(
    "capability in doubt",
    "An agent served an operation that its card lacks, but another card may have applied.",
  ),
  OUTCOME_NOT_PRESERVED: note(
    "outcome not preserved",
    "A stream stops before its task finished or paused.",
    "Ask for the task's final state.",
  ),
  BODY_NOT_PRESERVED: note(
    "not preserved",
    "A request or response body was not preserved.",
    "Ask for a capture that includes bodies.",
  ),
  TEXT_RESTORED: note(
    "text restored",
    "The capture tool stored UTF-8 as Latin-1 or Windows-1252 text. It is audited and sealed as it was sent.",
  ),
  UNREADABLE_ENTRY: note(
    "unreadable",
    "An entry could not be read, in whole or in part, and was not audited.",
    "Ask for the original capture.",
  ),
  CARD_IN_MEMORY_FORM: note(
    "not valid v1.0",
    "A card was served in the JS SDK's in-memory form, which is not valid v1.0.",
  ),
} as const satisfies Record<string, CodeEntry>;

export type LifecycleCode = keyof typeof LIFECYCLE_CODES;

export function describeTrafficCode(code: string): CodeEntry {
  if (!isWeakness(code)) return LIFECYCLE_CODES[code as LifecycleCode];
  const { title, meaning, ask } = WEAKNESSES[code];
  return { check: code, severity: "failure", tag: code, meaning: `${title}. ${meaning}`, ask };
}

const CARD_CHECKS = {
  signature: { layer: "signature", title: "Signature" },
  coverage: { layer: "coverage", title: "Coverage" },
} as const satisfies Record<string, CheckEntry>;

const GET_THE_KEY = "Get the provider's public key through another channel, and add it as trust.";

export const CARD_CODES = {
  invalid: failure(
    "signature",
    "invalid",
    "A signature does not verify with the supplied key that it names.",
    {
      ask: "Ask the provider for the card as they signed it, and confirm their key.",
      request: "send the card as you signed it, and confirm your key.",
    },
  ),
  "valid-partial": notice(
    "coverage",
    "partly signed",
    "A field is in the card but not in what was signed, so anyone could have changed it.",
    "Confirm that field with the provider.",
  ),
  "no-key": notice("signature", "no key", "A signature names a key that you have not supplied.", GET_THE_KEY),
  unsupported: notice(
    "signature",
    "unsupported",
    "A signature is of a kind that cannot be checked or proves no origin.",
    "Ask for a card signed with ES256, EdDSA, RS256 or PS256.",
  ),
  unsigned: notice("signature", "unsigned", "The card is not signed.", "Confirm the card with its provider."),
  "other-signature": notice(
    "signature",
    "other signature",
    "Beside a good signature there is one that was not verified, as after a key rotation.",
    "Nothing: one good signature is enough.",
  ),
  "in-memory-form": notice(
    "coverage",
    "not valid v1.0",
    LIFECYCLE_CODES.CARD_IN_MEMORY_FORM.meaning,
    "Ask the provider to serve the card's JSON form.",
  ),
} as const satisfies Record<string, CodeEntry<keyof typeof CARD_CHECKS>>;

export type CardCode = keyof typeof CARD_CODES;

export const CARD_CATALOGUE: Catalogue = {
  words: { subject: "Agent Card of" },
  checks: CARD_CHECKS,
  codes: CARD_CODES,
  qualifiers: ["valid-partial"],
  limits:
    "A signature shows who issued a card, not that its claims are true. One that does not verify need not be forged: signers disagree on the payload.",
};

export const CAPTURE_CATALOGUE: Catalogue = {
  words: { subject: "Capture" },
  checks: {
    lifecycle: { title: "Task lifecycle" },
    ...Object.fromEntries(
      Object.entries(WEAKNESSES).map(([id, { title }]) => [id, { title: `${id} ${title}` }]),
    ),
  },
  codes: describeTrafficCode,
  limits:
    "Anyone can edit a capture, and it shows only what it holds. A weakness is a gap in the protocol that compliant parties can fall into, and shows no intent.",
};

/** For the audit of the exchanges inside a case. */
export const CASE_AUDIT_CATALOGUE: Catalogue = {
  ...CAPTURE_CATALOGUE,
  words: { subject: "Protocol audit of" },
  limits:
    "This audit stands beside the case's decision and never changes it. A weakness is a gap in the protocol, and shows no intent.",
};
