// The graph as it really is on the screen: cytoscape's own boxes and lines, and the browser's own text.
import { expect } from "@playwright/test";
import { faultsOf } from "../../fixtures/geometry.ts";

function measure(stage) {
  const cy = stage.querySelector(".graph-canvas")?._cyreg?.cy;
  if (!cy?.nodes().length) return undefined;
  const view = stage.getBoundingClientRect();
  const isWithin = (inner, outer) =>
    ["left", "top"].every((side) => inner[side] >= outer[side] - 1) &&
    ["right", "bottom"].every((side) => inner[side] <= outer[side] + 1);
  const texts = [...stage.querySelectorAll("bdi")].map((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const words = range.getBoundingClientRect();
    const frame = (element.closest("button") ?? element).getBoundingClientRect();
    const pixels = Number.parseFloat(getComputedStyle(element).fontSize) * cy.zoom();
    return {
      text: element.textContent,
      pixels,
      isCut: !isWithin(words, frame),
      isInView: isWithin(frame, view),
    };
  });
  return {
    texts,
    nodes: cy.$("node[key]").map((node) => ({
      key: node.data("key"),
      ...node.position(),
      width: node.width(),
      height: node.height(),
    })),
    edges: cy.edges().map((edge) => ({
      key: edge.data("key"),
      points: [edge.sourceEndpoint(), ...(edge.segmentPoints() ?? []), edge.targetEndpoint()],
    })),
  };
}

async function faultsOnScreen(page, mayScroll) {
  const drawn = await page.getByTestId("graph").evaluate(measure);
  if (!drawn) return ["nothing is drawn"];
  return [
    ...faultsOf(drawn),
    ...drawn.texts.flatMap(({ text, pixels, isCut, isInView }) => [
      ...(pixels < 11.995 ? [`${text} is ${pixels} px`] : []),
      ...(isCut ? [`${text} is cut off`] : []),
      ...(isInView || mayScroll ? [] : [`${text} is out of view`]),
    ]),
  ];
}

export function expectLegibleGraph(page, message, { mayScroll = false } = {}) {
  return expect.poll(() => faultsOnScreen(page, mayScroll), { message, intervals: [50] }).toEqual([]);
}
