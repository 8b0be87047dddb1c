import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Dialog, Heading, ModalOverlay, Modal as Sheet } from "react-aria-components";
import { closeDialog } from "../store/dialog.ts";
import { askIf, listUnsavedForm } from "../store/unsaved-work.ts";
import { IconButton } from "./Button.tsx";

interface Props {
  title: string;
  /** Needed only by a dialog that `showDialog` did not open. */
  onClose?: () => void;
  wide?: boolean;
  /** For a dialog with a size of its own. */
  className?: string;
  /** Something was entered that is neither saved nor applied, so closing asks first. */
  holdsWork?: boolean;
  children: ReactNode;
}

export function Modal({
  title,
  onClose = closeDialog,
  wide,
  className = "",
  holdsWork = false,
  children,
}: Props): ReactNode {
  useEffect(() => (holdsWork ? listUnsavedForm(title) : undefined), [holdsWork, title]);
  const close = (): void => askIf(holdsWork, "What you entered here has not been saved or applied.", onClose);
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={close} className="overlay">
      <Sheet className={`modal ${wide ? "wide" : ""} ${className}`}>
        <Dialog className="stack">
          <div className="row spread">
            <Heading slot="title">{title}</Heading>
            <IconButton icon={X} label="Close" onClick={close} />
          </div>
          {children}
        </Dialog>
      </Sheet>
    </ModalOverlay>
  );
}
