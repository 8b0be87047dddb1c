import type { ReactNode } from "react";
import { selectElement } from "../store/selection.ts";
import { useStore } from "../store/store.ts";
import { Text } from "../ui/Text.tsx";

/** Text that selects an element when clicked. Without an element, it is plain text. */
export function ElementLink({
  target,
  children,
}: {
  target: string | undefined;
  children: string;
}): ReactNode {
  const selected = useStore(({ selection }) => target !== undefined && selection.key === target);
  if (target === undefined) return <Text>{children}</Text>;
  return (
    <button type="button" className="link" aria-pressed={selected} onClick={() => selectElement(target)}>
      <Text>{children}</Text>
    </button>
  );
}
