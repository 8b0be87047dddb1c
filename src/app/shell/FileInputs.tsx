import type { ChangeEvent, ReactNode } from "react";
import { addEvidence, addTrustFiles, type Picked } from "../store/inputs.ts";
import { pickedFiles } from "./picking.ts";

const INPUTS = {
  "evidence-input": { label: "Evidence files", take: addEvidence, folder: false },
  "evidence-folder-input": { label: "A folder of evidence", take: addEvidence, folder: true },
  "trust-input": {
    label: "Manifests, lists of roots, keys and profiles from your own records",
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
  const taking =
    (take: (picked: Picked[]) => void) =>
    ({ target }: ChangeEvent<HTMLInputElement>): void => {
      take(pickedFiles(target.files ?? []));
      // Clear the input, so that choosing the same file again fires another change event.
      target.value = "";
    };
  return Object.entries(INPUTS).map(([id, { label, take, folder }]) => (
    <input
      key={id}
      id={id}
      data-testid={id}
      type="file"
      multiple
      hidden
      aria-label={label}
      onChange={taking(take)}
      {...(folder && { webkitdirectory: "" })}
    />
  ));
}
