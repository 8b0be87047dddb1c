import { CircleCheck, CircleHelp, CircleMinus, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "../../report/outcome.ts";

const ICONS = { good: CircleCheck, bad: OctagonX, open: CircleHelp, plain: CircleMinus };

/** Each tone has a shape of its own, so that colour is never the only sign. */
export function ToneIcon({ tone, label }: { tone: Tone; label?: string }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className={`toned ${tone}`} {...(label && { role: "img", "aria-label": label })} />;
}
