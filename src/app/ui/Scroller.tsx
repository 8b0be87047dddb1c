import { type ReactNode, useLayoutEffect, useRef } from "react";

interface Props {
  label: string;
  className?: string;
  /** Tells one page of rows from another. When it changes, the region returns to its top. */
  showing?: string | number;
  children: ReactNode;
}

/** A scrolling region that the keyboard can reach even when nothing in it takes focus. */
export function Scroller({ label, className = "", showing, children }: Props): ReactNode {
  const region = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (showing !== undefined) region.current?.scrollTo({ top: 0 });
  }, [showing]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls has to be focusable
    <section ref={region} className={`scroller ${className}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
