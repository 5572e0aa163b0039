// Bundles the page's script and its styles, which `renderMap` puts into the HTML.
import path from "node:path";
import { build } from "esbuild";

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { script: "src/page/main.ts", style: "src/page/style.css" },
  outdir: path.join("dist", "bundle"),
  bundle: true,
  minify: true,
  logLevel: "warning",
});
