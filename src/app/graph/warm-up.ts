import { fold } from "../../graph/fold.ts";
import { layOut } from "../../graph/layout.ts";
import { Canvas } from "./canvas.ts";
import { measureIn } from "./measure.ts";

const ROOM = { width: 600, height: 400 };
const BOXES = 12;

/** The browser compiles code when it first runs, which doubles the time of the first graph. So one is drawn out of sight. */
export function warmUpGraph(): void {
  const element = { mark: "none" as const, ghost: false, tags: [] };
  const nodes = Array.from({ length: BOXES }, (_, at) => ({
    ...element,
    key: `${at}`,
    title: "Step",
    detail: "",
    lane: `${at % 3}`,
  }));
  const edges = nodes
    .slice(1)
    .map(({ key }, at) => ({ ...element, key: `>${key}`, from: `${at >> 1}`, to: key }));
  const container = document.body.appendChild(document.createElement("div"));
  container.style.cssText = `position: fixed; visibility: hidden; top: 0; width: ${ROOM.width}px; height: ${ROOM.height}px`;
  const canvas = new Canvas(container, 1, () => undefined);
  canvas.draw(layOut(fold({ nodes, edges }), { ...ROOM, measure: measureIn(container) }));
  // It is painted in the next frame.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      canvas.destroy();
      container.remove();
    }),
  );
}
