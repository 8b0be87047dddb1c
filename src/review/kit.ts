// What an outside expert needs to repeat a review without CaseVerify.

import { toUtf8 } from "../base/text.ts";
import { KIT_ENTRIES, KIT_MARK } from "../verify/saved-review/saved-review.ts";
import instructions from "./kit/README.txt?raw";
import verifier from "./kit/reference_verifier.py?raw";
import runner from "./kit/repeat_review.py?raw";

export function kitFiles(): Record<string, Uint8Array> {
  return {
    [KIT_ENTRIES.instructions]: toUtf8(KIT_MARK + instructions),
    [KIT_ENTRIES.runner]: toUtf8(KIT_MARK + runner),
    [KIT_ENTRIES.verifier]: toUtf8(KIT_MARK + verifier),
  };
}
