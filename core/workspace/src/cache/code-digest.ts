import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { hashOf } from "../hash.js";
import { findPackage } from "../plugins/discover.js";
import type { Fingerprints } from "./fingerprints.js";

const CODE = /(?<!\.d)\.([cm]?[jt]s|json|wasm)$/;
const NOT_CODE = /^(\..*|node_modules|test|fixtures)$/;
/** Where the build joins the modules of a large package. The modules themselves are then never loaded. */
const BUNDLE = "dist/bundle";

/**
 * Identifies the code that a result came from. A version number would not do: a local plugin, or suss built from a
 * checkout, changes without one.
 */
export class CodeDigests {
  readonly #known = new Map<string, string>();

  constructor(private readonly fingerprints: Fingerprints) {}

  /** Covers a package's own files, those of the suss packages that it uses, and its other dependencies' versions. */
  of(folder: string): string {
    const known = this.#known.get(folder);
    if (known !== undefined) return known;
    this.#known.set(folder, "cycle");
    const manifest = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
    const { name: own = "", dependencies = {}, files = [], exports } = manifest;
    const used = Object.keys(dependencies).map((name) => {
      const found = findPackage(name, folder);
      if (!found) return name;
      return name.startsWith("@suss/") ? this.of(found) : this.fingerprints.hash(path.join(found, "package.json"));
    });
    const isBuilt = files.includes("dist") && !files.includes("src");
    const isBundled = own.startsWith("@suss/") && exports?.["."]?.default === `./${BUNDLE}/index.js`;
    const isUnused = (file: string): boolean =>
      (isBuilt && file === "src") || (isBundled && file.endsWith(".js") && !file.startsWith(BUNDLE));
    const digest = hashOf([...used, ...this.#hashesIn(folder, "", isUnused)].join());
    this.#known.set(folder, digest);
    return digest;
  }

  #hashesIn(root: string, prefix: string, isUnused: (file: string) => boolean): string[] {
    return readdirSync(path.join(root, prefix), { withFileTypes: true })
      .filter(({ name }) => !isUnused(prefix + name) && !NOT_CODE.test(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const file = prefix + entry.name;
        if (entry.isDirectory()) return this.#hashesIn(root, `${file}/`, isUnused);
        return CODE.test(file) ? [file, this.fingerprints.hash(path.join(root, file))] : [];
      });
  }
}
