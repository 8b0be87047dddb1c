import { ShieldCheck, ShieldHalf, ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { COVERAGE_WORDS, type Coverage } from "../../views/inspection.ts";

interface Props {
  coverage: Coverage;
  spelled?: boolean;
}

export function CoverageMark({ coverage, spelled = false }: Props): ReactNode {
  const Icon = coverage === "none" ? ShieldOff : coverage === "partly" ? ShieldHalf : ShieldCheck;
  const words = COVERAGE_WORDS[coverage];
  return (
    <span
      className={`coverage toned ${coverage === "none" || coverage === "partly" ? "open" : "good"}`}
      title={words}
      data-coverage={coverage}
    >
      <Icon {...(!spelled && { role: "img", "aria-label": words })} />
      {spelled && words}
    </span>
  );
}
