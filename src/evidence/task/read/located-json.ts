import { maskText } from "../../../a2a/secrets.ts";
import { truncate } from "../../../base/text.ts";
import { sameValue, textOf } from "../../../json/compare.ts";
import type { JsonNode } from "../../../json/node.ts";
import { pointerTo } from "../../../json/pointer.ts";

/** A value in the evidence, and where a reader finds it. */
export class LocatedJson {
  readonly node: JsonNode;
  /** A JSON Pointer into the input. It stops at a capture's entry, and at an encoded bundle. */
  readonly path: string;
  /** Where `path` stops early: the pointer from there to the value. */
  readonly inner: string | undefined;

  constructor(node: JsonNode, path: string, inner?: string) {
    this.node = node;
    this.path = path;
    this.inner = inner;
  }

  /** A member, with null counting as absent. */
  get(name: string): LocatedJson | undefined {
    const node = this.node.get(name);
    return node && this.#child(name, node);
  }

  text(name: string): string | undefined {
    return this.node.get(name)?.string;
  }

  items(): LocatedJson[] {
    return this.node.items().map((node, index) => this.#child(index, node));
  }

  children(): [string | number, LocatedJson][] {
    return this.node.children().map(([step, node]) => [step, this.#child(step, node)]);
  }

  #child(step: string | number, node: JsonNode): LocatedJson {
    const suffix = pointerTo([step]);
    return this.inner === undefined
      ? new LocatedJson(node, this.path + suffix)
      : new LocatedJson(node, this.path, this.inner + suffix);
  }
}

/** Equal as data, or both absent. */
export function agree(a: LocatedJson | undefined, b: LocatedJson | undefined): boolean {
  return a && b ? sameValue(a.node, b.node) : a === b;
}

/** A stated value, short and masked, fit for a report. */
export function shown(value: LocatedJson | string | undefined): string {
  if (value === undefined) return "not stated";
  return truncate(maskText(truncate(typeof value === "string" ? value : textOf(value.node), 2000)), 200);
}
