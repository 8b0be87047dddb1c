import { type RefObject, useEffect, useRef } from "react";
import type { Finding } from "../../report/report.ts";
import { placeKey } from "../../views/inspection.ts";
import { identityOf } from "../store/selection.ts";
import { useStore } from "../store/store.ts";

/** Scrolls to the field that the picked finding points at, and sets it off from the other marked fields. */
export function useFieldInView(key: string, findings: readonly Finding[]): RefObject<HTMLDivElement | null> {
  const container = useRef<HTMLDivElement>(null);
  const picked = useStore(({ selection }) => selection.finding);
  const finding = findings.find((one) => identityOf(one) === picked);
  const place = finding && placeKey(finding.values?.find(({ node }) => node === key) ?? finding);
  useEffect(() => {
    const marks = container.current?.querySelectorAll<HTMLElement>("[data-place]") ?? [];
    const field = [...marks].find(({ dataset }) => dataset.place === place);
    if (!field) return;
    field.ariaCurrent = "true";
    // The inspector may be behind another tab, where nothing scrolls. It gets its size when it is shown.
    const whenShown = new ResizeObserver(() => {
      if (!field.offsetParent) return;
      field.scrollIntoView({ block: "nearest", inline: "nearest" });
      whenShown.disconnect();
    });
    if (container.current) whenShown.observe(container.current);
    return (): void => {
      whenShown.disconnect();
      field.ariaCurrent = null;
    };
  }, [place]);
  return container;
}
