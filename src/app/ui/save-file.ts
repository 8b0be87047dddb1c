export function saveFile(name: string, content: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // The download reads the URL after this task has ended.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
