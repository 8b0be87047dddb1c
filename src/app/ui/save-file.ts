export function saveFile(name: string, content: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // The browser reads the URL later, so it must not be revoked at once.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
