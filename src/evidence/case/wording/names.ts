import { inSentence, quote } from "../../../base/text.ts";
import type { CaseEvent } from "../../../core/format/model.ts";
import { labelOf, type Profile } from "../../../core/rules/profile/profile.ts";
import type { Mask } from "../../../report/mask.ts";

/** How a sentence names an event, such as `lab result “evt-7”`. An unknown type is the evidence's own text. */
export function nameOf(profile: Profile, { type, id }: CaseEvent, mask: Mask = String): string {
  return `${inSentence(labelOf(profile, profile.types.has(type) ? type : mask(type)))} ${quote(id)}`;
}
