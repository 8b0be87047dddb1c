// The cytoscape side of the graph: shapes, edges, pan and zoom. Text is laid over it as HTML.
import cytoscape, { type Collection, type Core, type ElementDefinition } from "cytoscape";
import { captionOf, type GraphElement, MARK_SIGNS } from "../../graph/graph.ts";
import type { Drawing } from "../../graph/layout.ts";
import { stylesheetFor } from "./stylesheet.ts";

const PADDING = 16;
const LARGEST_FIT = 1.15;
/** Labels are unreadable below this zoom, so a large graph opens on its most important part. */
const SMALLEST_READABLE = 0.55;

export class Canvas {
  readonly #cy: Core;
  readonly #stop = new AbortController();
  readonly #resizes: ResizeObserver;
  #moved = false;

  constructor(container: HTMLElement, labels: HTMLElement, onTap: (key: string | undefined) => void) {
    const cy = cytoscape({
      container,
      style: stylesheetFor(container),
      minZoom: 0.02,
      maxZoom: 2.5,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.#cy = cy;
    cy.on("tap", ({ target }) => onTap(target === cy ? undefined : target.data("key")));
    cy.on("viewport", () => {
      labels.style.transform = `translate(${cy.pan().x}px, ${cy.pan().y}px) scale(${cy.zoom()})`;
    });
    cy.on("dragpan scrollzoom pinchzoom", () => {
      this.#moved = true;
    });
    cy.on("mouseover mouseout", "node, edge", ({ type }) =>
      container.classList.toggle("pointing", type === "mouseover"),
    );
    const restyle = (): void => void cy.style(stylesheetFor(container));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, {
      signal: this.#stop.signal,
    });
    this.#resizes = new ResizeObserver(() => {
      cy.resize();
      if (!this.#moved) this.#frame();
    });
    this.#resizes.observe(container);
  }

  /** Element ids are generated, because cytoscape drops a repeated id and reads some ids as selectors. */
  draw({ nodes, edges }: Drawing): void {
    const ids = new Map(nodes.map(({ key }, index) => [key, `n${index}`]));
    const classes = ({ mark, ghost }: GraphElement): string[] => (ghost ? [mark, "ghost"] : [mark]);
    const elements: ElementDefinition[] = [
      ...nodes.map((node) => ({
        data: {
          id: ids.get(node.key),
          key: node.key,
          label: [node.title, node.detail, captionOf(node)].join("\n"),
        },
        position: { x: node.x, y: node.y },
        classes: node.unfolds ? [...classes(node), "group"] : classes(node),
      })),
      ...edges.map((edge, index) => ({
        data: {
          id: `e${index}`,
          key: edge.key,
          source: ids.get(edge.from),
          target: ids.get(edge.to),
          bend: edge.bend,
          sign: MARK_SIGNS[edge.mark],
        },
        classes: classes(edge),
      })),
    ];
    this.#cy.elements().remove();
    this.#cy.add(elements);
    this.#moved = false;
    this.#frame();
  }

  light(keys: readonly string[]): void {
    this.#cy.elements().removeClass("lit");
    this.#withKeys(keys).addClass("lit");
    this.reveal(keys);
  }

  /** Pans only if the elements are out of view. */
  reveal(keys: readonly string[]): void {
    const elements = this.#withKeys(keys);
    const { x1, x2, y1, y2 } = elements.renderedBoundingBox();
    const inView = x1 >= 0 && y1 >= 0 && x2 <= this.#cy.width() && y2 <= this.#cy.height();
    if (elements.nonempty() && !inView)
      this.#cy.center(
        x2 - x1 > this.#cy.width() || y2 - y1 > this.#cy.height() ? elements.first() : elements,
      );
  }

  zoomBy(factor: number): void {
    const cy = this.#cy;
    this.#moved = true;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  fit(): void {
    const cy = this.#cy;
    cy.fit(undefined, PADDING);
    if (cy.zoom() > LARGEST_FIT) cy.zoom(LARGEST_FIT).center();
  }

  destroy(): void {
    this.#stop.abort();
    this.#resizes.disconnect();
    this.#cy.destroy();
  }

  #frame(): void {
    const cy = this.#cy;
    this.fit();
    if (cy.zoom() >= SMALLEST_READABLE || cy.nodes().length <= 8) return;
    const telling = [cy.$(".lit"), cy.$("node.ghost"), cy.$(".failure, .altered, .added"), cy.nodes()].find(
      (found) => found.nonempty(),
    );
    cy.zoom(0.85).center(telling?.first());
  }

  #withKeys(keys: readonly string[]): Collection {
    return this.#cy.elements().filter((element) => keys.includes(element.data("key")));
  }
}
