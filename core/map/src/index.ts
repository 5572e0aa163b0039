import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { MapData, SourceLinks } from "@suss/workspace";

/** The whole page. Its policy lets it run its own script and load nothing. */
export function renderMap(data: MapData, links: SourceLinks): string {
  const [script, style] = [bundled("script.js"), bundled("style.css")];
  const policy = `default-src 'none'; base-uri 'none'; img-src data:; script-src ${hashOf(script)}; style-src ${hashOf(style)}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>suss map</title>
<style>${style}</style>
</head>
<body>
<noscript>This map needs JavaScript.</noscript>
<script type="application/json" id="data">${JSON.stringify({ data, links }).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

function bundled(name: string): string {
  return readFileSync(new URL(`./bundle/${name}`, import.meta.url), "utf8");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
