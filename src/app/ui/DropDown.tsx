import { ChevronDown } from "lucide-react";
import { type ReactNode, useContext, useState } from "react";
import { Button, DialogTrigger, OverlayTriggerStateContext, Popover } from "react-aria-components";
import { useDialog } from "../store/dialog.ts";

interface Props {
  label: string;
  /** A few words beside the label, which say what is inside. */
  gist: string;
  children: ReactNode;
}

/** A panel that is folded away behind a button. It gives way to any dialog that it opens. */
export function DropDown({ label, gist, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasDialog = useDialog(({ open }) => open !== undefined);
  if (isOpen && hasDialog) setOpen(false);
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Button className="quiet with-gist">
        {label}{" "}
        <span className="gist muted">
          <span className="clipped">{gist}</span>
        </span>{" "}
        <ChevronDown />
      </Button>
      <Popover className="popover drop-down input-list" placement="bottom start" aria-label={label}>
        {children}
      </Popover>
    </DialogTrigger>
  );
}

/** Closes the drop-down that the caller is in, if it is in one. */
export function useCloseDropDown(): () => void {
  const state = useContext(OverlayTriggerStateContext);
  return (): void => state?.close();
}
