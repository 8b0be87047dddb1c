import type { ReactNode } from "react";
import { addEvidence, addTrustFiles } from "../store/inputs.ts";
import { takeFiles } from "../ui/index.ts";
import { warnOfMissingFiles } from "./FolderWarning.tsx";
import { pickedFiles } from "./picking.ts";

const INPUTS = {
  "evidence-input": { label: "Evidence files", take: addEvidence, folder: false },
  "evidence-folder-input": { label: "A folder of evidence", take: addEvidence, folder: true },
  "trust-input": {
    label: "Manifests, lists of roots, keys, profiles and rulebooks from your own records",
    take: addTrustFiles,
    folder: false,
  },
  "trust-folder-input": {
    label: "A folder of manifests from your own records",
    take: addTrustFiles,
    folder: true,
  },
};

export function browse(input: keyof typeof INPUTS): void {
  document.getElementById(input)?.click();
}

/** The file inputs are always in the page. The visible buttons open them with `browse`. */
export function FileInputs(): ReactNode {
  return Object.entries(INPUTS).map(([id, { label, take, folder }]) => (
    <input
      key={id}
      id={id}
      data-testid={id}
      type="file"
      multiple
      hidden
      aria-label={label}
      onChange={({ target }) => {
        const files = pickedFiles(takeFiles(target));
        take(files);
        warnOfMissingFiles(files);
      }}
      {...(folder && { webkitdirectory: "" })}
    />
  ));
}
