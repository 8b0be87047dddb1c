// What the patterns that have been kept say between them, so that one which adds nothing can be dropped.
import { addTo } from "../../../base/collections.ts";
import type { Candidate, Order } from "./candidate.ts";

type Equation = Map<string, number>;

export class Known {
  readonly #above = new Map<string, string[]>();
  /** Each is scaled so that its first name counts once, and no later one has that name. */
  readonly #equations: Equation[] = [];

  add({ orders = [], equation }: Candidate): void {
    for (const [low, high] of orders) addTo(this.#above, low, high);
    const rest = [...this.#reduced(equation)];
    const scale = rest[0]?.[1];
    if (scale) this.#equations.push(new Map(rest.map(([name, times]) => [name, times / scale])));
  }

  implies({ orders, equation }: Candidate): boolean {
    if (equation) return this.#reduced(equation).size === 0;
    return orders?.every((order) => this.#follows(order)) ?? false;
  }

  #follows([low, high]: Order): boolean {
    const reached = new Set([low]);
    for (const name of reached) for (const next of this.#above.get(name) ?? []) reached.add(next);
    return reached.has(high);
  }

  /** Gaussian elimination. Nothing is left of an equation that follows from the known ones. */
  #reduced(equation: Candidate["equation"]): Equation {
    const rest = new Map(equation);
    for (const known of this.#equations) {
      const [first] = known.keys();
      const multiple = rest.get(first as string) ?? 0;
      for (const [name, times] of known) {
        const left = (rest.get(name) ?? 0) - multiple * times;
        if (Math.abs(left) < 1e-9) rest.delete(name);
        else rest.set(name, left);
      }
    }
    return rest;
  }
}
