import type { GivenRoot } from "../../../core/anchors/root.ts";
import type { Context } from "../../../core/context.ts";

/** The root of a copy with a supposed value. It is trusted so that the rules run, and it vouches for nothing. */
export interface SupposedRoot extends GivenRoot {
  isSupposed: true;
}

export function isSupposed({ trusted }: Context): boolean {
  return trusted !== undefined && "isSupposed" in trusted;
}
