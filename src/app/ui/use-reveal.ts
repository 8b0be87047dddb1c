import { type RefObject, useEffect, useRef } from "react";

/** Scrolls an element into view when it becomes the selected one. */
export function useReveal<E extends Element>(selected: boolean): RefObject<E | null> {
  const element = useRef<E>(null);
  useEffect(() => {
    if (selected) element.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [selected]);
  return element;
}
