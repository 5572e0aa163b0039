import { existsSync } from "node:fs";
import path from "node:path";
import { isManifestName } from "../plan/ecosystems.js";

const NEVER_SOURCE = new Set([
  ".git",
  ".next",
  ".nuxt",
  ".suss",
  ".terraform",
  ".vite",
  ".vitepress",
  "__pycache__",
  "_next",
  "_nuxt",
  "bower_components",
  "jspm_packages",
  "node_modules",
  "site-packages",
]);

/** Deeper in a project these are ordinary names, as in `app/api/build/route.ts` or `app/controllers/vendor`. */
const OUTPUT_OR_VENDORED = new Set([
  "build",
  "cdk.out",
  "coverage",
  "dist",
  "htmlcov",
  "out",
  "storybook-static",
  "third-party",
  "third_party",
  "tmp",
  "vendor",
]);
/** RubyGems installs into these, wherever `GEM_HOME` points, which may be the project's own folder. */
const OF_INSTALLED_GEMS = new Set(["bundler", "extensions", "gems", "specifications"]);
const ASSET_FOLDERS = new Set(["assets", "js", "public", "static"]);
const ENVIRONMENT_MARKERS = new Set(["pyvenv.cfg", "conda-meta"]);

/** Says which sub-folders of a folder hold tool state, installed packages, vendored code or built output. */
export function folderExclusion(folder: string, names: readonly string[]): (name: string) => boolean {
  const isProjectTop = folder === "" || names.some(isManifestName);
  const holdsOutput = isProjectTop || ASSET_FOLDERS.has(path.posix.basename(folder));
  const isGemHome = names.includes("gems") && names.includes("specifications");
  return (name) =>
    NEVER_SOURCE.has(name) ||
    (isGemHome && OF_INSTALLED_GEMS.has(name)) ||
    (isProjectTop && name.startsWith(".")) ||
    (holdsOutput && OUTPUT_OR_VENDORED.has(name));
}

export function isEnvironment(names: readonly string[]): boolean {
  // `pip install --target` leaves a record of each package beside it.
  const holdsPackages = names.filter((name) => name.endsWith(".dist-info")).length > 2;
  // An environment that was made in a project's own folder has its packages in a `site-packages` below.
  return (holdsPackages || names.some((name) => ENVIRONMENT_MARKERS.has(name))) && !names.some(isManifestName);
}

/** Listing what suss itself writes would make each run's output spoil the next run's cache. */
const OWN_OUTPUT = /^\d+-(extract|contract)\.json$|\.incomplete\.json$|\.sarif$/;

export function isExcludedFile(name: string): boolean {
  return OWN_OUTPUT.test(name) || name === ".git" || /[.-](min|bundle)\.[cm]?js$|^\.pnp\./.test(name);
}

/** A line such as `logs/` or `config/` also matches a Python package of that name, which is then committed by force. */
export function isSubpackage(folder: string, siblings: readonly string[]): boolean {
  return siblings.includes("__init__.py") && existsSync(path.join(folder, "__init__.py"));
}
