// What the frameworks share that take their routes from files, and speak the web's own Request and Response.
import type { Call, Value } from "@suss/syntax";
import type { PackContext } from "./context.js";
import { requestPath } from "./request-path.js";
import type { Row } from "./rows.js";

/** The nearest folder above a file that holds one of these names, with a final slash. The root is the empty text. */
export function folderHolding(names: readonly string[], file: string, context: PackContext): string {
  const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  return folders.findLast((folder) => names.some((name) => context.fileExists(folder + name))) ?? "";
}

/** For a `<request>` that is a `Request`, its `<url>`, and an `<event>` that holds both beside the path's `params`. */
export const webRequestRows: readonly Row[] = [
  { type: "alias", on: "<event>.request", to: "<request>" },
  { type: "read", on: "<event>.params", run: (_event, name, context) => context.input("request", { path: [name] }) },
  { type: "input", on: "<request>.{json,formData,text}", path: ["body"] },
  { type: "call", on: "<request>.headers.get", run: (call, context) => readPart("headers", call, context) },
  { type: "returns", on: "<request>.clone", value: "$receiver" },
  { type: "read", on: "{<request>,<event>}.url", run: (_request, _name, context) => context.kind("url") },
  { type: "call", on: "<url>.searchParams.{get,getAll}", run: (call, context) => readPart("query", call, context) },
  { type: "read", on: "<url>.pathname", run: (_url, _name, context) => requestPath(context) },
];

function readPart(part: string, { args }: Call, context: PackContext): Value | undefined {
  const name = context.string(args[0]);
  return name !== undefined && context.current ? context.input("request", { path: [part, name] }) : undefined;
}
