import { announce } from "../store/store.ts";

let lastCopied = "";

document.addEventListener("copy", () => {
  lastCopied = document.getSelection()?.toString() ?? "";
});

export async function copyText(text: string): Promise<void> {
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
