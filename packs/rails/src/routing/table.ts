// The routes that were drawn, with the names of their path helpers.
import type { PackContext, Value } from "@suss/extractor";
import type { Endpoint } from "../controllers/dispatch.js";
import type { Scope } from "./mapper.js";

export interface DrawnRoute {
  readonly name: string;
  readonly methods: readonly string[];
  readonly path: string;
  readonly endpoint: Endpoint | undefined;
}

const tables = new WeakMap<Value, DrawnRoute[]>();

export function drawnRoutes(context: PackContext): DrawnRoute[] {
  const library = context.global("Rails");
  const table = tables.get(library) ?? [];
  tables.set(library, table);
  return table;
}

/** `own` is the route's `as`, or its path below the scope. */
export function helperName({ level, as, resource }: Scope, own: string): string {
  const word = /^[-\w/]*$/.test(own) ? own.replace(/^\//, "").replace(/[-/]/g, "_") : undefined;
  const parts = {
    collection: [word, as, resource?.collectionName],
    new: [word, "new", as, resource?.memberName],
    member: [word, as, resource?.memberName],
  };
  const named = level === "collection" || level === "new" || level === "member" ? parts[level] : [as, word];
  return word === undefined ? "" : named.filter(Boolean).join("_");
}
