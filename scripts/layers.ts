// Which part of src/ may import which. `npm run lint` enforces it; Biome forbids import circles.

/** A layer imports only from itself and from the layers before it. */
const LAYERS = [
  ...["base", "json", "crypto", "core", "graph", "a2a", "report", "views", "intake", "trust"],
  ...["evidence", "verify", "seal", "review", "export", "capture", "index.ts"],
  ...["node", "cli", "app"],
];

/** Packages that tie code to one platform, and the layers that may use them. */
const PLATFORM_PACKAGES = [
  { packages: /^node:/, layers: ["node", "cli"] },
  { packages: /^(react|lucide-react|zustand|cytoscape|comlink|virtual:)/, layers: ["app"] },
];

/** Code that must not depend on certain other code, even by way of a third file. */
const FENCES = [
  { inside: /^(trust|evidence\/[^/]+\/(read|verify))\//, barred: /(^|\/)(explain|views|what-if)\// },
  { inside: /^evidence\/[^/]+\/read\//, barred: /(^|\/)verify\// },
];

/** What each source file imports. Files are named from src/, and packages as the import names them. */
export type Imports = ReadonlyMap<string, { files: string[]; packages: string[] }>;

const layerOf = (file: string): string => file.split("/")[0] ?? "";
const kindOf = (file: string): string | undefined => /^evidence\/([^/]+)\//.exec(file)?.[1];

export function breaches(imports: Imports): string[] {
  return [...imports].flatMap(([file, { files, packages }]) =>
    [
      ...orderBreaches(file, files),
      ...kindBreaches(file, files),
      ...platformBreaches(file, packages),
      ...fenceBreaches(file, imports),
    ].map((breach) => `src/${file}: ${breach}`),
  );
}

function orderBreaches(file: string, imported: string[]): string[] {
  const rank = LAYERS.indexOf(layerOf(file));
  if (rank === -1) return ["is in no layer"];
  const allowed = LAYERS.slice(0, rank + 1);
  return imported
    .filter((other) => !allowed.includes(layerOf(other)))
    .map((other) => `imports ${other}, which is not in an earlier layer`);
}

function kindBreaches(file: string, imported: string[]): string[] {
  const kind = kindOf(file);
  return imported
    .filter((other) => (kindOf(other) ?? kind) !== kind)
    .flatMap((other) => {
      if (kind) return `imports ${other}, from another kind of evidence`;
      return other.endsWith("/index.ts") ? [] : `imports ${other}, and not an index of that kind`;
    });
}

function platformBreaches(file: string, imported: string[]): string[] {
  return PLATFORM_PACKAGES.filter(({ layers }) => !layers.includes(layerOf(file))).flatMap(
    ({ packages, layers }) =>
      imported
        .filter((name) => packages.test(name))
        .map((name) => `imports ${name}, which is only for ${layers.join(" and ")}`),
  );
}

function fenceBreaches(file: string, imports: Imports): string[] {
  return FENCES.filter(({ inside }) => inside.test(file)).flatMap(({ inside, barred }) => {
    // Other fenced files answer for their own imports, so each breach is reported once.
    const follows = (other: string): boolean => other === file || !(inside.test(other) || barred.test(other));
    return [...routesFrom([file], imports, follows)]
      .filter(([other]) => barred.test(other))
      .map(([, route]) => `is fenced, but imports ${route.slice(1).join(" → ")}`);
  });
}

/** Every file that `starts` lead to, with a shortest chain of imports to it. */
function routesFrom(
  starts: string[],
  imports: Imports,
  follows: (file: string) => boolean,
): Map<string, string[]> {
  const routes = new Map(starts.map((file) => [file, [file]]));
  for (const [file, route] of routes) {
    if (!follows(file)) continue;
    for (const next of imports.get(file)?.files ?? [])
      if (!routes.has(next)) routes.set(next, [...route, next]);
  }
  return routes;
}
