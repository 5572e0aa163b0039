import type { PluginManifest } from "@suss/extractor";
import type { Read } from "../config/schema.js";
import type { Workspace } from "../workspace.js";
import type { Plugin } from "./discover.js";
import { splitPack } from "./resolve.js";

/** One row of `suss packs --json`. */
export interface PluginStatus
  extends Pick<PluginManifest, "name" | "kind" | "language">,
    Pick<Plugin, "package" | "version" | "origin"> {
  on: boolean;
  reason: string;
}

/** Every usable plugin, and why a bare check of this project would use it or not. It imports none of them. */
export function listPlugins(workspace: Workspace): PluginStatus[] {
  const { config, configFile } = workspace;
  const picked = workspace.pick();
  return workspace.plugins.usable.map(({ manifest, package: packageName, version, origin }) => {
    const { name, kind, language } = manifest;
    const uses = (read: Read): boolean =>
      (read.kind === "contract") === (kind === "contract") &&
      (read.kind === "contract" ? [read.from] : read.packs).some((spelling) =>
        [name, packageName].includes(splitPack(spelling)[0]),
      );
    const reasons = picked
      .filter(({ read }) => uses(read))
      .map(({ read, reasons }) => `${read.kind === "extract" && read.dir ? `${read.dir}: ` : ""}${reasons[name]}`);
    const found = reasons.length > 1 ? `${reasons[0]}, and ${reasons.length - 1} more` : reasons[0];
    const on = config.read ? config.read.some(uses) : found !== undefined;
    const configured = on ? `listed in ${configFile}` : `not listed in ${configFile}${found ? ` (${found})` : ""}`;
    const reason = config.read ? configured : (found ?? whyOff(manifest, workspace));
    return { name, kind, language, package: packageName, version, origin, on, reason };
  });
}

function whyOff(
  { language, dependencies = [], files = [], contents, tests }: PluginManifest,
  { projects }: Workspace,
): string {
  if (language && !projects.some(({ ecosystem }) => ecosystem.language === language)) return `no ${language} source`;
  if (tests) return "reads tests, so it is on only with --intent or -f";
  const few = (names: readonly string[]): string => names.slice(0, 3).join(", ") + (names.length > 3 ? ", ..." : "");
  if (dependencies.length > 0) return `nothing depends on or imports ${few(dependencies)}`;
  if (contents?.length) return language ? "no source uses it" : "no file is in its format";
  return files.length > 0
    ? `no file matches ${few(files)}`
    : "nothing switches it on, so name it with -f or in suss.json";
}
