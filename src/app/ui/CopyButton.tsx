import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { copyText } from "./clipboard.ts";

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <button type="button" onClick={() => copyText(text)}>
      <Copy /> {label}
    </button>
  );
}
