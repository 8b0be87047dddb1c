import type { ReactNode } from "react";
import { pickedFiles } from "../shell/picking.ts";
import { closeAndApply } from "../store/dialog.ts";
import { addTrustFiles } from "../store/inputs.ts";
import { FileButton, Modal } from "../ui/index.ts";

export function RulebookDialog(): ReactNode {
  return (
    <Modal title="Rulebook">
      <p>A rulebook names the values in a case, and says which must agree.</p>
      <FileButton
        testId="rulebook-input"
        onFiles={(files) => closeAndApply(() => addTrustFiles(pickedFiles(files)))}
      >
        Load a file
      </FileButton>
    </Modal>
  );
}
