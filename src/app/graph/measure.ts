import { FONT_SIZE, type Measure } from "../../graph/label.ts";

/** Measures in the font that the page really has, which differs from one system to the next. */
export function measureIn(element: Element): Measure {
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const { fontFamily } = getComputedStyle(element);
  return (text: string, isBold: boolean): number => {
    context.font = `${isBold ? 600 : 400} ${FONT_SIZE}px ${fontFamily}`;
    return context.measureText(text).width;
  };
}
