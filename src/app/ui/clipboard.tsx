import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { announce } from "../store/store.ts";
import { Button } from "./Button.tsx";

let lastCopied = "";

document.addEventListener("copy", () => {
  lastCopied = document.getSelection()?.toString() ?? "";
});

async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    lastCopied = text;
    announce("Copied.");
  } catch {
    announce("The browser did not allow copying. Select the text and copy it by hand.");
  }
}

export function wasCopiedHere(root: string): boolean {
  return lastCopied.replace(/\s/g, "").includes(root);
}

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <Button onClick={() => copyText(text)}>
      <Copy /> {label}
    </Button>
  );
}
