// Lists the packages that a build bundled, as CycloneDX 1.6. package.json cannot tell: all are devDependencies.
import { readFileSync } from "node:fs";
import type { Plugin, Rolldown } from "vite";

interface LockedPackage {
  version: string;
  license?: string;
  integrity: string;
}

/** From a module's path, its package as the lock file names it. That may be one nested in another. */
const PACKAGE_FOLDER = /node_modules\/(.*\/node_modules\/)?(@[^/]+\/)?[^/]+/;

/** It has no date and no serial number, so that the same sources give the same file. */
export function billOfMaterials(fileName: string): Plugin {
  return {
    name: "bill-of-materials",
    generateBundle(_: unknown, bundle: Rolldown.OutputBundle): void {
      const { name, packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
      const folders = Object.values(bundle)
        .flatMap((output) => (output.type === "chunk" ? output.moduleIds : []))
        .flatMap((id) => PACKAGE_FOLDER.exec(id.replaceAll("\\", "/"))?.[0] ?? []);
      const { version, license } = packages[""];
      const bom = {
        bomFormat: "CycloneDX",
        specVersion: "1.6",
        version: 1,
        metadata: { component: { type: "application", name, version, licenses: [{ expression: license }] } },
        components: [...new Set(folders)].sort().map((folder) => componentOf(folder, packages[folder])),
      };
      this.emitFile({ type: "asset", fileName, source: `${JSON.stringify(bom, null, 2)}\n` });
    },
  };
}

function componentOf(folder: string, { version, license, integrity }: LockedPackage): object {
  const name = folder.replace(/.*node_modules\//, "");
  const sha512 = Buffer.from(integrity.replace("sha512-", ""), "base64").toString("hex");
  return {
    type: "library",
    name,
    version,
    purl: `pkg:npm/${name.replace("@", "%40")}@${version}`,
    licenses: license ? [{ expression: license }] : [],
    hashes: [{ alg: "SHA-512", content: sha512 }],
  };
}
