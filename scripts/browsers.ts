// The oldest browsers that the page is built for. docs/workbench.md says which were tried.
const OLDEST = { Firefox: "115", Chrome: "111", Edge: "111", Safari: "16.4" };

export const BUILD_TARGETS: string[] = Object.entries(OLDEST).map(
  ([name, version]) => name.toLowerCase() + version,
);

export const OLDEST_BROWSERS: string = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
  Object.entries(OLDEST).map(([name, version]) => `${name} ${version}`),
);

/** An ES5 expression. Each feature is the last that one of these browsers gained: Firefox, Safari, then Chrome. */
export const IS_NEW_ENOUGH =
  '[].toSorted && window.DecompressionStream && CSS.supports("color", "color-mix(in srgb, red, red)")';
