import { existsSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { describeCause, readDocument, UserError, validate } from "@suss/documents";
import { API_VERSION, type PluginManifest, PluginManifestSchema } from "@suss/extractor";
import { legacy, exports as resolveExports } from "resolve.exports";
import { ancestry } from "../files/paths.js";
import { namesIn } from "../files/top.js";
import { field, isRecord } from "../records.js";

/** A pack or a contract reader, known from its package.json alone. */
export interface Plugin {
  manifest: PluginManifest;
  package: string;
  version: string;
  origin: "built-in" | "installed" | "config";
  /** Absolute. */
  folder: string;
  /** The module to import. Absolute. */
  entry: string;
}

/** A package that looks like a plugin and cannot be used. */
export interface RejectedPlugin {
  package: string;
  /** What its manifest calls it, when that much can be read. */
  name?: string;
  reason: string;
}

export interface Plugins {
  usable: Plugin[];
  rejected: RejectedPlugin[];
}

const PLUGIN_NAME = /^(@suss\/|(@[^/]+\/)?suss-)(pack|contract)(-|$)/;

/** Finds every plugin and imports none. Of two with one name, the config's wins, then the project's. */
export function discoverPlugins(root: string, named: readonly string[] = []): Plugins {
  const builtIn = pluginFolders(import.meta.dirname);
  const folders = new Map<string, Plugin["origin"]>();
  for (const specifier of named) folders.set(locatePackage(specifier, root), "config");
  for (const folder of [...pluginFolders(root), ...builtIn]) {
    if (!folders.has(folder)) folders.set(folder, builtIn.includes(folder) ? "built-in" : "installed");
  }
  const usable = new Map<string, Plugin>();
  const rejected: RejectedPlugin[] = [];
  for (const [folder, origin] of folders) {
    const found = describePlugin(folder, origin);
    if (!("reason" in found)) usable.set(keyOf(found), usable.get(keyOf(found)) ?? found);
    // One of suss's own libraries may be named like a plugin.
    else if (origin !== "built-in" || found.name) rejected.push(found);
  }
  return { usable: [...usable.values()].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)), rejected };
}

const keyOf = ({ manifest }: Plugin): string => `${manifest.kind} ${manifest.name}`;

/** The real path of an installed package's folder, or of a local folder or file. */
export function locatePackage(specifier: string, from: string): string {
  const found = findPackage(specifier, from) ?? findPackage(specifier, import.meta.dirname);
  if (found) return found;
  throw new UserError(`The plugin "${specifier}" was not found. Install it, or correct the path.`);
}

export function findPackage(specifier: string, from: string): string | undefined {
  const installed = specifier.startsWith(".") ? [] : moduleFolders(from).map((folder) => path.join(folder, specifier));
  const found = [...installed, path.resolve(from, specifier)].find(existsSync);
  return found && realpathSync(found);
}

export function describePlugin(folder: string, origin: Plugin["origin"]): Plugin | RejectedPlugin {
  let known: Omit<RejectedPlugin, "reason"> = { package: path.basename(folder) };
  try {
    if (!statSync(folder).isDirectory()) throw new Error("name the folder of its package.json, not a file");
    const document = readDocument(path.join(folder, "package.json"), "package.json");
    const data = isRecord(document.data) ? document.data : {};
    const name = field(data.sussPlugin, "name");
    known = { package: String(data.name ?? known.package), ...(typeof name === "string" && { name }) };
    if (data.sussPlugin === undefined) throw new Error('its package.json has no "sussPlugin" field');
    const wanted = field(data.sussPlugin, "apiVersion");
    if (typeof wanted === "number" && wanted !== API_VERSION) {
      throw new Error(`it wants plugin API version ${wanted}, and this suss has version ${API_VERSION}`);
    }
    const manifest = validate(
      { ...document, data: data.sussPlugin, linesOf: (keys) => document.linesOf(["sussPlugin", ...keys]) },
      PluginManifestSchema,
    );
    for (const pattern of manifest.contents ?? []) new RegExp(pattern);
    const version = String(data.version ?? "0.0.0");
    return { manifest, package: known.package, version, origin, folder, entry: entryOf(folder, data) };
  } catch (error) {
    return { ...known, reason: describeCause(error) };
  }
}

function entryOf(folder: string, data: Record<string, unknown>): string {
  const exported = resolveExports({ name: "", ...data }, ".")?.[0];
  if (exported) return path.join(folder, exported);
  const main = path.join(folder, String(legacy(data, { fields: ["main"] }) ?? "index.js"));
  return path.extname(main) ? main : createRequire(import.meta.url).resolve(main);
}

function moduleFolders(from: string): string[] {
  return ancestry(from).map((folder) => path.join(folder, "node_modules"));
}

function pluginFolders(from: string): string[] {
  return moduleFolders(from).flatMap((modules) =>
    namesIn(modules)
      .flatMap((name) => (name.startsWith("@") ? namesIn(path.join(modules, name)).map((n) => `${name}/${n}`) : name))
      .filter((name) => PLUGIN_NAME.test(name) && existsSync(path.join(modules, name, "package.json")))
      .map((name) => realpathSync(path.join(modules, name))),
  );
}
