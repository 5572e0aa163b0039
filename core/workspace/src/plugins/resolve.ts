import { statSync } from "node:fs";
import path from "node:path";
import { didYouMean, parseDocument, readDocument, UserError } from "@suss/documents";
import type { PluginManifest } from "@suss/extractor";
import type { Config } from "../config/schema.js";
import { isRecord } from "../records.js";
import { describePlugin, locatePackage, type Plugins } from "./discover.js";

/** A plugin as one read uses it. */
export interface PluginUse {
  name: string;
  entry: string;
  /** Missing for a lone module, whose imports are unknown. A read that uses one is never cached. */
  folder?: string;
  language?: string;
  options?: Record<string, unknown>;
}

interface Scope {
  root: string;
  config: Config;
  plugins: Plugins;
}

/** Resolves `NAME`, `NAME=FILE` or `NAME={json}`. A name with `@` or `/` is a package or a path. */
export function resolvePlugin(kind: PluginManifest["kind"], spelling: string, scope: Scope): PluginUse {
  const [name, given] = splitPack(spelling);
  const use = /[@/\\]/.test(name) ? byLocation(name, scope.root) : byName(kind, name, scope.plugins);
  const shared = scope.config.options?.[use.name];
  if (given === undefined) return shared ? { ...use, options: shared } : use;
  const { data, file } = given.startsWith("{")
    ? parseDocument(given, `the options of ${name}`, "json")
    : readDocument(path.resolve(scope.root, given), given);
  if (!isRecord(data)) throw new UserError("must hold an object of options.", { file });
  return { ...use, options: { ...shared, ...data } };
}

export function splitPack(spelling: string): [name: string, options?: string] {
  const at = spelling.indexOf("=");
  return at < 0 ? [spelling] : [spelling.slice(0, at), spelling.slice(at + 1)];
}

function byName(kind: PluginManifest["kind"], name: string, { usable, rejected }: Plugins): PluginUse {
  const ofKind = usable.filter(({ manifest }) => manifest.kind === kind);
  const plugin = ofKind.find(({ manifest }) => manifest.name === name) ?? ofKind.find((p) => p.package === name);
  if (plugin) {
    const { manifest, entry, folder } = plugin;
    return { name: manifest.name, entry, folder, language: manifest.language };
  }
  const broken = rejected.find((candidate) => candidate.name === name || candidate.package === name);
  if (broken) throw new UserError(`The plugin ${broken.package} cannot be used: ${broken.reason}`);
  const names = ofKind.map(({ manifest }) => manifest.name);
  const advice = didYouMean(name, names) || ` Installed: ${names.join(", ") || "none"}.`;
  throw new UserError(`There is no ${kind === "pack" ? "pack" : "contract reader"} named "${name}".${advice}`);
}

function byLocation(specifier: string, root: string): PluginUse {
  const location = locatePackage(specifier, root);
  if (statSync(location).isFile()) return { name: path.parse(location).name, entry: location };
  const plugin = describePlugin(location, "config");
  if ("reason" in plugin) throw new UserError(`The plugin ${specifier} cannot be used: ${plugin.reason}`);
  return { name: plugin.manifest.name, entry: plugin.entry, folder: location, language: plugin.manifest.language };
}
