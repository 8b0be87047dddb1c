// The settings that are a line of text. Each is declared here once, and from here it reaches the
// library and, if it has `recordedAs`, the report and the saved review. When several sources state one, the first counts.
import { InputError } from "../base/input-error.ts";
import { quote } from "../base/text.ts";
import { requireTime } from "../core/anchors/fields.ts";

export interface Settings {
  /** The case that the evidence should be about. */
  caseId?: string;
  /** The id or digest of the profile for cases that name no other. Unlike a chosen one, it rejects none for naming another. */
  preferredProfile?: string;
  /** The time at which anything that expires is judged, such as `2026-04-17T09:30:00Z`. */
  asOf?: string;
  /** A valid time-stamp must show that each case existed by this time. */
  sealedBefore?: string;
  /** The issuer that a capability card must name. */
  expectedCardIssuer?: string;
  /** The authority that Task Evidence must name. */
  expectedAuthority?: string;
  /** The task id of the one thread of message receipts to verify. */
  thread?: string;
}

export interface Setting {
  /** Its `kind` among the report's trust records. Without one, it is neither reported nor saved. */
  recordedAs?: string;
  /** Its name in a saved review, where that differs. */
  savedAs?: string;
  /** Completes "It gives …", when the setting is on offer. */
  label?: (value: string) => string;
  /** Throws an `InputError` for a value that cannot be used. */
  check?: (value: string) => void;
}

export const SETTINGS: Record<keyof Settings, Setting> = {
  caseId: { recordedAs: "case", savedAs: "case_id", label: (id) => `the target case ${quote(id)}` },
  preferredProfile: { recordedAs: "preferred_profile", label: () => "a preferred profile" },
  asOf: {
    recordedAs: "as_of",
    label: (time) => `the reference time ${time}`,
    check: (time) => requireTime(time, "as-of"),
  },
  sealedBefore: {
    recordedAs: "sealed_before",
    label: (time) => `the deadline for sealing, ${time}`,
    check: (time) => requireTime(time, "sealed-before"),
  },
  expectedCardIssuer: {
    recordedAs: "expected_card_issuer",
    label: (name) => `the expected issuer ${quote(name)}`,
  },
  expectedAuthority: {
    recordedAs: "expected_authority",
    label: (name) => `the expected authority ${quote(name)}`,
  },
  thread: {
    check(taskId: string): void {
      if (taskId === "") throw new InputError("The task id is empty.", "from-thread");
    },
  },
};

export const SETTING_NAMES = Object.keys(SETTINGS) as (keyof Settings)[];

/** Only the settings of a larger object, each of them checked. */
export function settingsIn(holder: Settings): Settings {
  const settings: Settings = {};
  for (const name of SETTING_NAMES) {
    const value = holder[name];
    if (value === undefined) continue;
    SETTINGS[name].check?.(value);
    settings[name] = value;
  }
  return settings;
}
