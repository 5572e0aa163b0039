import { pathToFileURL } from "node:url";
import { describeCause, UserError } from "@suss/documents";
import { isRecord } from "../records.js";
import type { PluginUse } from "./resolve.js";

/** Imports a plugin's default export. */
export async function loadPlugin<Loaded>({ name, entry }: PluginUse): Promise<Loaded> {
  try {
    const { default: exported } = await import(pathToFileURL(entry).href);
    if (!isRecord(exported)) throw new Error("its default export is not an object");
    return exported as Loaded;
  } catch (cause) {
    throw new UserError(`The plugin "${name}" cannot be loaded: ${describeCause(cause)}`, { cause });
  }
}
