// https://nodejs.org/api/packages.html#package-entry-points
import { type CallTarget, definePack, type PackContext } from "@suss/extractor";
import { type Manifest, manifestsOf, subpathsOf } from "./manifests.js";

const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'.\n][^"'\n]*)["']/g;

export default definePack({
  name: "package-exports",
  language: "typescript",
  entries: [
    { files: /(^|\/)package\.json$/, run: readExports },
    { files: /(?<!\.d)\.[cm]?[jt]sx?$/, run: readCallers },
  ],
  rows: [],
});

function readExports(file: string, context: PackContext): void {
  const manifest = manifestsOf(context).find((each) => each.file === file);
  if (!manifest) return;
  for (const { fn, binding, exportPath } of subpathsOf(manifest).flatMap((subpath) =>
    exportsAt(manifest, subpath, context),
  )) {
    context.unit({ kind: "library", fn, exportPath, binding });
  }
}

/** Looks for calls to the other packages of the repository. One under node_modules has no source to pair with. */
function readCallers(file: string, context: PackContext): void {
  const specifiers = new Set(
    Array.from((context.readText(file) ?? "").matchAll(IMPORT), ([, specifier = ""]) => specifier),
  );
  const manifests = manifestsOf(context);
  const own = manifests
    .filter(({ folder }) => file.startsWith(folder))
    .sort((a, b) => b.folder.length - a.folder.length)[0];
  const targets = manifests
    .filter((manifest) => manifest !== own)
    .flatMap((manifest) =>
      [...specifiers]
        .filter((specifier) => `${specifier}/`.startsWith(`${manifest.name}/`))
        .flatMap((specifier) => exportsAt(manifest, specifier.slice(manifest.name.length + 1), context)),
    );
  if (targets.length > 0) context.findCallers(file, targets);
}

/** The functions of one entry point. The export path of `./client`'s `get` is `client.get`. */
function exportsAt(
  { name, folder }: Manifest,
  subpath: string,
  context: PackContext,
): (CallTarget & { exportPath: string[] })[] {
  const specifier = context.literal(subpath ? `${name}/${subpath}` : `/${folder}`);
  const entry = context.call(context.global("require"), { args: [specifier] });
  return context.exportedFunctions(entry).map(({ path, fn }) => {
    const exportPath = [...subpath.split("/").filter(Boolean), ...(path.length > 0 ? path : ["default"])];
    return {
      fn,
      exportPath,
      binding: { transport: "in-process", semantics: { name: "function-call", package: name, exportPath } },
    };
  });
}
