import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type CheckOptions, routesByService, type ServedRoute } from "@suss/checker";
import { operationOf } from "./operation.js";
import { Schemas } from "./schemas.js";
import { templatesOf } from "./templates.js";

export interface ExportedDocument {
  service: string;
  operations: number;
  document: object;
}

const COMMON_METHODS = ["get", "put", "post", "delete", "patch"];
const METHODS = new Set([...COMMON_METHODS, "options", "head", "trace"]);

/** An OpenAPI 3.1 document for each service of the code, the largest first. */
export function openApiDocuments(summaries: readonly BehavioralSummary[], options?: CheckOptions): ExportedDocument[] {
  return routesByService(summaries, options).map(({ name, routes }) => documentOf(name, routes));
}

function documentOf(service: string, routes: readonly ServedRoute[]): ExportedDocument {
  const schemas = new Schemas();
  // Two paths may not differ only in the names of their holes.
  const items = new Map<string, { template: string; operations: Record<string, object> }>();
  for (const route of routes.toSorted((a, b) => Number(a.method === "*") - Number(b.method === "*"))) {
    const methods =
      route.method === "*" ? COMMON_METHODS : [route.method.toLowerCase()].filter((each) => METHODS.has(each));
    for (const template of methods.length > 0 ? templatesOf(route.path) : []) {
      const key = template.replace(/\{[^{}]*\}/g, "{}").replace(/\/$/, "");
      const item = items.get(key) ?? { template, operations: {} };
      items.set(key, item);
      for (const method of methods) item.operations[method] ??= operationOf(route, method, item.template, schemas);
    }
  }
  const paths = [...items.values()].sort((a, b) => (a.template < b.template ? -1 : 1));
  const document = {
    openapi: "3.1.0",
    info: { title: service, version: "0.0.0" },
    paths: Object.fromEntries(paths.map(({ template, operations }) => [template, operations])),
    ...(Object.keys(schemas.components).length > 0 && { components: { schemas: schemas.components } }),
  };
  return { service, operations: paths.flatMap(({ operations }) => Object.keys(operations)).length, document };
}

export async function formatDocument(document: object, format: "json" | "yaml"): Promise<string> {
  if (format === "json") return `${JSON.stringify(document, null, 2)}\n`;
  // Many OpenAPI tools still read YAML 1.1, where a bare `on` or `no` is a boolean.
  return (await import("yaml")).stringify(document, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
}
