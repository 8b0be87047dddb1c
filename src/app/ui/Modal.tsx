import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog, Heading, ModalOverlay, Modal as Sheet } from "react-aria-components";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** A stray click beside it must not throw away what was entered. */
  holdsWork?: boolean;
  children: ReactNode;
}

export function Modal({ title, onClose, wide = false, holdsWork = false, children }: Props): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable={!holdsWork} onOpenChange={onClose} className="overlay">
      <Sheet className={wide ? "modal wide" : "modal"}>
        <Dialog className="stack">
          <div className="row spread">
            <Heading slot="title">{title}</Heading>
            <button type="button" className="icon" aria-label="Close" onClick={onClose}>
              <X />
            </button>
          </div>
          {children}
        </Dialog>
      </Sheet>
    </ModalOverlay>
  );
}
