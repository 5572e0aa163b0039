// Writes oclif's manifest, so that a run loads only the command that it needs.
import fs from "node:fs";
import path from "node:path";
import { Plugin, settings } from "@oclif/core";

settings.enableAutoTranspile = false;
const plugin = new Plugin({
  root: import.meta.dirname,
  type: "core",
  ignoreManifest: true,
  errorOnManifestCreate: true,
});
await plugin.load();
fs.writeFileSync(path.join(import.meta.dirname, "oclif.manifest.json"), JSON.stringify(plugin.manifest));
