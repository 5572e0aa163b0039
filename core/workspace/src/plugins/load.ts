import { pathToFileURL } from "node:url";
import { describeCause, faultsIn, UserError } from "@suss/documents";
import { type ContractReader, ContractReaderSchema, type PatternPack, PatternPackSchema } from "@suss/extractor";
import type { z } from "zod";
import type { PluginUse } from "./resolve.js";

export async function loadPack(use: PluginUse, language: string): Promise<PatternPack> {
  const pack = await loadPlugin<PatternPack>(use, PatternPackSchema);
  if (pack.language === language) return pack;
  throw new UserError(`The pack "${use.name}" reads ${pack.language}, and this read is ${language}.`);
}

export function loadReader(use: PluginUse): Promise<ContractReader> {
  return loadPlugin(use, ContractReaderSchema);
}

async function loadPlugin<Loaded>({ name, entry }: PluginUse, schema: z.ZodType): Promise<Loaded> {
  const { default: exported } = await import(pathToFileURL(entry).href).catch((cause) => {
    throw new UserError(`The plugin "${name}" cannot be loaded: ${describeCause(cause)}`, { cause });
  });
  if (exported === undefined) throw new UserError(`The plugin "${name}" has no default export.`);
  const faults = faultsIn(exported, schema);
  if (faults.length > 0) throw new UserError([`The plugin "${name}" is malformed:`, ...faults].join("\n"));
  return exported;
}
