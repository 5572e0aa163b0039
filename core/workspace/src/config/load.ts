import { existsSync } from "node:fs";
import path from "node:path";
import { type Document, describeCause, readDocument, UserError, validate } from "@suss/documents";
import { loadFile } from "../files/source-text.js";
import { field } from "../records.js";
import { type Config, ConfigSchema } from "./schema.js";

const SCRIPT = /\.[cm]?[jt]s$/;
const MANIFEST = "package.json";

export const CONFIG_FILES = [
  "suss.json",
  ...["", ".json", ".yaml", ".yml", ".js", ".mjs", ".cjs", ".ts"].map((extension) => `.sussrc${extension}`),
  ...[".json", ".yaml", ".yml", ".js", ".mjs", ".cjs", ".ts"].map((extension) => `suss.config${extension}`),
  MANIFEST,
];

export interface LoadedConfig {
  config: Config;
  /** The name of the file that it came from. */
  file?: string;
}

/** Loads the first config file in the root. A project needs none. */
export async function loadConfig(root: string): Promise<LoadedConfig> {
  for (const file of CONFIG_FILES.filter((name) => existsSync(path.join(root, name)))) {
    const document = await documentOf(path.join(root, file), file);
    if (document) return { config: validate(document, ConfigSchema), file };
  }
  return { config: {} };
}

async function documentOf(location: string, file: string): Promise<Document | undefined> {
  if (SCRIPT.test(file)) return { file, data: await run(location, file), linesOf: () => ({ start: 1, end: 1 }) };
  if (file !== MANIFEST) return readDocument(location, file);
  if (!/"suss"\s*:\s*\{/.test(loadFile(location).text ?? "")) return undefined;
  const manifest = readDocument(location, file);
  const data = field(manifest.data, "suss");
  return data === undefined ? undefined : { file, data, linesOf: (keys) => manifest.linesOf(["suss", ...keys]) };
}

async function run(location: string, file: string): Promise<unknown> {
  try {
    const { cosmiconfig } = await import("cosmiconfig");
    return (await cosmiconfig("suss", { cache: false }).load(location))?.config;
  } catch (cause) {
    throw new UserError(`cannot be loaded: ${describeCause(cause)}`, { file, cause });
  }
}
