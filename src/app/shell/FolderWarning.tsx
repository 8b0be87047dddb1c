// Some browsers leave files out of a folder, and a page cannot tell whether they did.
import { TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "../../base/text.ts";
import type { Picked } from "../store/inputs.ts";
import { createViewStore } from "../store/view-store.ts";
import { IconButton, Text } from "../ui/index.ts";

const FOLDERS_NAMED = 3;

const useWarning = createViewStore<{ text?: string }>({});

/** Call it with whatever a picker or a drop delivered. `partlyListed` is explained in dropping.ts. */
export function warnOfMissingFiles(files: readonly Picked[], partlyListed: readonly string[] = []): void {
  if (partlyListed.length > 0) useWarning.setState({ text: partlyListedText(partlyListed) });
  else if (navigator.vendor.startsWith("Apple") && files.some(({ contained }) => contained))
    useWarning.setState({
      text: "Safari leaves hidden folders, such as .sdd, out of a folder. If this one has any, open a ZIP of it instead.",
    });
}

function partlyListedText(folders: readonly string[]): string {
  const named =
    folders.length > FOLDERS_NAMED
      ? `${count(folders.length, "folder")} of this drop`
      : folders.map((name) => `${name}/`).join(", ");
  return (
    `Files may be missing from ${named}. When several things are dropped together, this browser hides names such as ` +
    "“09:30.json”, “Acme Inc.” and “~copy” inside a folder. To be sure, drop each folder by itself, or the one that holds them all."
  );
}

export function FolderWarning(): ReactNode {
  const text = useWarning((state) => state.text);
  return (
    // The attribute keeps it within reach while the sealing dialog is open.
    <div role="status" data-react-aria-top-layer>
      {text && (
        <div className="folder-warning callout open" data-testid="folder-warning">
          <TriangleAlert />
          <Text as="p">{text}</Text>
          <IconButton
            icon={X}
            label="Dismiss the warning"
            onClick={() => useWarning.setState({ text: undefined })}
          />
        </div>
      )}
    </div>
  );
}
