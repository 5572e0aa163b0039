import { isBuiltin } from "node:module";
import type { ProjectFiles, Resolution } from "@suss/syntax";
import { isSource } from "../files.js";
import { AUTO_SCHEME } from "../names.js";
import type { AutoImports } from "./auto-imports.js";
import { createPackages } from "./packages.js";
import { createScriptFinder, SCRIPT_SCHEME } from "./page-scripts.js";
import { createCaseBlindFinder, findFile, firstOf, folderOf, foldersFrom, join, memoised } from "./paths.js";
import { plainSpecifier } from "./registries.js";
import { createPathMapper, splitSpecifier } from "./tsconfig.js";

/** Aliases that bundlers and frameworks set up, often in a config that is generated or is code. */
const COMMON_ALIAS = /^(?:(?:@@?|~~?|#)\/|#(?=(?:server|shared)\/)|\$(?=lib(?:\/|$))|(?=src\/))(.*)$/;
/** Node wants the extension of a file in a package that has no `exports`, as in `next/server.js`. */
const OF_SUBPATH = /(?<=^(?:@[^/]+\/)?[^@/][^/]*\/.+)\.[cm]?js$/;
/** An editor may write `axios/index` for `axios`. */
const OWN_INDEX = /(?<=^(?:@[^/]+\/)?[^@/][^/]*)\/index$/;
const ASSET = /\.(?:css|s[ac]ss|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|mp[34]|html|mdx?|txt|wasm)$/;

export function createResolver(
  files: ProjectFiles,
  autoImports: AutoImports,
): (specifier: string, fromFile: string) => Resolution {
  const packages = createPackages(files);
  const candidatesFor = createPathMapper(files, packages);
  const scriptDeclaring = createScriptFinder(files);

  const find = memoised(
    (path) => findFile(files, path) ?? (files.has(join(path, "package.json")) ? packages.entry(path, ".") : undefined),
  );

  const findInAnyCase = createCaseBlindFinder(files);

  const atPath = (path: string): Resolution => {
    const file = find(path) ?? packages.builtFrom(path) ?? findInAnyCase(path);
    if (file !== undefined) return loaded(file);
    return ASSET.test(path) ? loaded(path) : { missing: path };
  };

  const byAlias = (specifier: string, folder: string): Resolution | undefined => {
    const match = COMMON_ALIAS.exec(specifier);
    if (!match) return undefined;
    const path = join(match[1] ?? "");
    const root = packages.rootOf(folder);
    const above = foldersFrom(folder).filter((each) => each.length > root.length);
    const bases = [join(root, "src"), join(root, "app"), root, ...above.reverse()];
    const file = firstOf(bases, (base) => find(join(base, path)));
    return file === undefined ? atPath(join(root, path)) : loaded(file);
  };

  /** A bundler's config may make a folder importable by its name. No dependency has that name then. */
  const byFolder = (specifier: string, folder: string): Resolution | undefined => {
    const root = packages.rootOf(folder);
    if (!packages.hasDependencies(root) || packages.declares(folder, splitSpecifier(specifier).name)) return undefined;
    const path = specifier.replace(/^[@~]/, "");
    const isInside = (base: string): boolean => `${folder}/`.startsWith(`${join(base, path)}/`);
    const bases = [...foldersFrom(folder), join(root, "src")].filter(
      (base) => base.length >= root.length && !isInside(base),
    );
    const file = firstOf(bases, (base) => findFile(files, join(base, path, path.includes("/") ? "" : "index")));
    return file === undefined ? undefined : loaded(file);
  };

  const byName = (specifier: string, folder: string): Resolution => {
    const { name, subpath } = splitSpecifier(specifier);
    const { mapped, based } = candidatesFor(specifier, folder);
    const configured = firstOf(
      [...mapped, ...packages.aliased(specifier, folder), ...(isBuiltin(specifier) ? [] : based)],
      find,
    );
    // A declaration file only describes a library.
    if (configured !== undefined && !(configured.endsWith(".d.ts") && packages.declares(folder, name)))
      return loaded(configured);
    if (isBuiltin(specifier)) return { library: specifier };
    const root = specifier.startsWith("#") ? packages.rootOf(folder) : packages.locate(name, folder);
    const file = root === undefined ? undefined : packages.entry(root, specifier.startsWith("#") ? specifier : subpath);
    if (file !== undefined) return loaded(file);
    return (
      byAlias(specifier, folder) ??
      byFolder(specifier, folder) ?? {
        library: plainSpecifier(specifier).replace(OF_SUBPATH, "").replace(OWN_INDEX, ""),
      }
    );
  };

  /** In a browser, `/api.js` starts at the folder that is served, which is one of those above the importer. */
  const fromServedFolder = (specifier: string, folder: string): Resolution => {
    const file = firstOf(["", ...foldersFrom(folder)], (base) => find(join(base, specifier)));
    return file === undefined ? atPath(join(specifier)) : loaded(file);
  };

  const inFolder = memoised((folder) =>
    memoised((written): Resolution => {
      const specifier = written.replace(/\?.*$/, "");
      if (/^(?:node:)?process$/.test(specifier)) return { library: "global.process" };
      if (specifier.startsWith("node:")) return { library: specifier.slice("node:".length) };
      if (specifier.startsWith(SCRIPT_SCHEME) || specifier.startsWith(AUTO_SCHEME)) {
        const name = specifier.slice(specifier.indexOf(":") + 1);
        const file = specifier.startsWith(AUTO_SCHEME)
          ? autoImports.homeOf(name, folder)
          : scriptDeclaring(name, folder);
        return file === undefined ? { library: "global" } : { file };
      }
      if (/^(npm|jsr):/.test(specifier)) return { library: plainSpecifier(specifier) };
      if (specifier.startsWith("/")) return fromServedFolder(specifier, folder);
      return /^\.\.?(?:\/|$)/.test(specifier) ? atPath(join(folder, specifier)) : byName(specifier, folder);
    }),
  );
  return (specifier, fromFile) => inFolder(folderOf(fromFile))(specifier);
}

/** A file that is not code is a library value named `file:` and its path, which a pack can read. */
function loaded(file: string): Resolution {
  return isSource(file) || /\.json$|\.d\.ts$/.test(file) ? { file } : { library: `file:${file}` };
}
