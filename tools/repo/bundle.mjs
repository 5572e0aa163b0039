// Node takes most of a millisecond to load a module, and a run needs several hundred. So a package whose entry is in
// `dist/bundle` has its own modules joined into one file there. Its dependencies stay imports.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { root } from "./workspaces.mjs";

export async function bundle({ folder, manifest }) {
  if (manifest.exports?.["."]?.default !== "./dist/bundle/index.js") return;
  fs.rmSync(path.join(root, folder, "dist/bundle"), { recursive: true, force: true });
  await build({
    absWorkingDir: path.join(root, folder),
    entryPoints: { index: "dist/index.js", ...manifest.sussBundle },
    outdir: "dist/bundle",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    // It puts constants where they are used. A bundle would otherwise load each from a variable.
    minifySyntax: true,
    packages: "external",
    format: "esm",
    platform: "node",
    logLevel: "warning",
  });
}
