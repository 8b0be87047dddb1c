// A value in a rulebook's file that knows where it stands, so that every refusal can name its place.
import { InputError } from "../../base/input-error.ts";
import { listOf, quote } from "../../base/text.ts";
import type { JsonNode } from "../../json/node.ts";
import { pointerTo } from "../../json/pointer.ts";

export class Place {
  readonly node: JsonNode;
  readonly #pointer: string;

  /** The file states the first version of the format. */
  readonly #isFirstVersion: boolean;

  constructor(node: JsonNode, isFirstVersion: boolean, pointer: string = "") {
    this.node = node;
    this.#isFirstVersion = isFirstVersion;
    this.#pointer = pointer;
  }

  /** For what came with version 2. A file must state that, so that an earlier release refuses it by its format. */
  sinceVersion2(): this {
    return this.#isFirstVersion ? this.refuse('needs the format "caseverify-rulebook/2"') : this;
  }

  refuse(fault: string): never {
    throw new InputError(
      `Not a valid rulebook: ${this.#pointer || "the document"} (${this.node.place}) ${fault}.`,
    );
  }

  /** An object's members. Any other than those named is refused, because a misspelt one would drop a rule. */
  members<Needed extends string, Optional extends string = never>(
    needed: readonly Needed[],
    optional: readonly Optional[] = [],
  ): Record<Needed, Place> & Partial<Record<Optional, Place>> {
    const known: readonly string[] = [...needed, ...optional];
    const found = this.entries();
    for (const [name, place] of found)
      if (!known.includes(name))
        place.refuse(`is not a member that this release knows. Here it knows ${listOf(known, 12)}`);
    for (const name of needed) if (!this.node.member(name)) this.refuse(`has no ${quote(name)}`);
    return Object.fromEntries(found) as Record<Needed, Place> & Partial<Record<Optional, Place>>;
  }

  entries(): [string, Place][] {
    if (this.node.type !== "object") this.refuse("should be an object");
    return this.node
      .entries()
      .map(([name, node]) => [
        name,
        new Place(node, this.#isFirstVersion, this.#pointer + pointerTo([name])),
      ]);
  }

  items(least: number = 0): Place[] {
    if (this.node.type !== "array") this.refuse("should be a list");
    const items = this.node
      .items()
      .map((node, index) => new Place(node, this.#isFirstVersion, `${this.#pointer}/${index}`));
    return items.length < least ? this.refuse("should not be empty") : items;
  }

  pair(): [Place, Place] {
    const items = this.items();
    return items.length === 2 ? (items as [Place, Place]) : this.refuse("should be a list of two");
  }

  text(): string {
    const text = this.node.string ?? this.refuse("should be a string");
    return text === "" ? this.refuse("should not be empty") : text;
  }

  flag(): boolean {
    return this.node.type === "boolean"
      ? this.node.spelling === "true"
      : this.refuse("should be true or false");
  }

  oneOf<Word extends string>(words: readonly Word[], what: string): Word {
    const text = this.text();
    return (
      words.find((word) => word === text) ??
      this.refuse(`is ${quote(text)}, which is no ${what}. There is ${listOf(words, 8)}`)
    );
  }
}
