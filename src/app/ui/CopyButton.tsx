import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button.tsx";
import { copyText } from "./clipboard.ts";

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <Button onClick={() => copyText(text)}>
      <Copy /> {label}
    </Button>
  );
}
