import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog, Heading, ModalOverlay, Modal as Sheet } from "react-aria-components";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

export function Modal({ title, onClose, wide = false, children }: Props): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className="overlay">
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
