import { posix } from "node:path";
import type { Metadata } from "@suss/behavioral-ir";
import type { Resource } from "./stack.js";

export const FUNCTION_TYPES = ["AWS::Serverless::Function", "AWS::Lambda::Function"];

/** A monitoring layer takes the handler's place, and is told the real one in a variable. */
const WRAPPED_HANDLERS = ["DD_LAMBDA_HANDLER", "NEW_RELIC_LAMBDA_HANDLER", "LUMIGO_ORIGINAL_HANDLER"];

/** Where a function's code is. `entry` is its handler's file, with no extension unless the template gives one. */
export function codeScopeOf({ type, properties, metadata, folder }: Resource): NonNullable<Metadata["codeScope"]> {
  const written = properties.get(type === "AWS::Serverless::Function" ? "CodeUri" : "Code");
  const isImplied =
    type === "AWS::Serverless::Function" &&
    !written.exists &&
    !properties.get("InlineCode").exists &&
    properties.get("Handler").exists;
  const uri = metadata?.get("SussCodeScope").text ?? written.text ?? (isImplied ? "." : undefined);
  if (uri === undefined || /^\w+:|\{|\.(zip|jar)$/.test(uri)) return { kind: "unknown" };
  const path = posix.join(folder, /\.([cm]?js|py|rb)$/.test(uri) ? posix.dirname(uri) : uri, ".");
  const wrapped = WRAPPED_HANDLERS.map((name) => properties.get("Environment", "Variables", name).text).find(Boolean);
  const { module, entryExport } = handlerOf(wrapped ?? properties.get("Handler").text, properties.get("Runtime").text);
  if (!module) return { kind: "codeUri", path };
  const bundled = metadata
    ?.get("BuildProperties", "EntryPoints")
    .texts()
    .find((file) => posix.parse(file).name === posix.basename(module));
  return { kind: "codeUri", path, entry: posix.join(path, bundled ?? module), entryExport };
}

function handlerOf(handler = "", runtime = ""): { module?: string; entryExport?: string } {
  if (runtime.startsWith("python")) {
    const parts = handler.split(".");
    return { entryExport: parts.pop(), module: parts.join("/") };
  }
  const [, module, entryExport] = /^((?:.*\/)?[^/]+)\.([\w$]+)$/.exec(handler) ?? [];
  return { module, entryExport };
}
