import { X } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../base/text.ts";
import { IconButton, Text } from "../ui/index.ts";

interface Props {
  label: string;
  onRemove: () => void;
  children?: ReactNode;
}

/** One input in a list, with a button that removes it. */
export function Entry({ label, onRemove, children }: Props): ReactNode {
  return (
    <li className="entry">
      <div className="row spread">
        <span className="entry-name" title={visible(label)}>
          <Text>{label}</Text>
        </span>
        <IconButton icon={X} label={`Remove ${visible(label)}`} onClick={onRemove} />
      </div>
      {children}
    </li>
  );
}
