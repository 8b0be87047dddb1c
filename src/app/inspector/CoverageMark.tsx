import { ShieldCheck, ShieldHalf, ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { COVERAGE_WORDS, type Coverage } from "../../views/inspection.ts";

export function CoverageMark({ coverage, spelled }: { coverage: Coverage; spelled?: boolean }): ReactNode {
  const Icon = coverage === "none" ? ShieldOff : coverage === "partly" ? ShieldHalf : ShieldCheck;
  const words = COVERAGE_WORDS[coverage];
  return (
    <span
      className={`coverage toned ${Icon === ShieldCheck ? "good" : "open"}`}
      title={words}
      data-coverage={coverage}
    >
      <Icon {...(!spelled && { role: "img", "aria-label": words })} />
      {spelled && words}
    </span>
  );
}
