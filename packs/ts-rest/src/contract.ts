import type { Metadata } from "@suss/behavioral-ir";
import type { PackContext, Value } from "@suss/extractor";
import { isSchema, mayRejectText, schemaShape } from "@suss/pack-zod";

function isRoute(node: Value, context: PackContext): boolean {
  return context.field(node, "method") !== undefined && context.field(node, "path") !== undefined;
}

/** Each route of a contract, with the keys that lead to it. */
export function routesIn(node: Value, context: PackContext, keys: string[] = []): { route: Value; keys: string[] }[] {
  if (isRoute(node, context)) return [{ route: node, keys }];
  return (context.entries(node) ?? []).flatMap(([key, child]) => routesIn(child, context, [...keys, key]));
}

/** A copy of a contract in which `change` has replaced each route. */
export function mapRoutes(
  node: Value,
  context: PackContext,
  change: (route: Value, name: string) => Value,
  name = "request",
): Value {
  if (isRoute(node, context)) return change(node, name);
  const children = node.kind === "object" ? context.entries(node) : undefined;
  return children
    ? context.record(
        children.map(([key, child]) => [key, mapRoutes(child, context, change, key)]),
        context.isOpen(node),
      )
    : node;
}

export function applyOptions(routes: Value, options: Value | undefined, context: PackContext): Value {
  const baseHeaders = context.field(options, "baseHeaders");
  return mapRoutes(routes, context, (route) => {
    const tables = [context.field(options, "commonResponses"), context.field(route, "responses")].flatMap(
      (table) => table ?? [],
    );
    const isOpen = tables.some((table) => table.kind !== "object" || context.isOpen(table));
    return context.record([
      ...(baseHeaders ? [["headers", baseHeaders] as const] : []),
      ...(context.entries(route) ?? []),
      ["path", context.text([context.field(options, "pathPrefix") ?? "", context.get(route, "path")])],
      [
        "responses",
        context.record(
          tables.flatMap((table) => context.entries(table) ?? []),
          isOpen,
        ),
      ],
    ]);
  });
}

export function describeRoute(route: Value, context: PackContext): NonNullable<Metadata["http"]> {
  const table = context.get(route, "responses");
  const responses = (context.entries(table) ?? []).map(([status, schema]) => ({
    statusCode: Number(status),
    body: isSchema(schema, context) ? schemaShape(schema, "input", context) : null,
  }));
  const parts = ["body", "query"].flatMap((name) => {
    const shape = schemaShape(context.field(route, name), "input", context);
    return shape.type === "record" ? [[name, shape]] : [];
  });
  const isComplete = table.kind === "object" && !context.isOpen(table);
  return {
    ...(isComplete && { declaredContract: { framework: "ts-rest", responses, provenance: "independent" } }),
    ...(parts.length > 0 && { accepts: Object.fromEntries(parts) }),
  };
}

export function mayReject(route: Value, context: PackContext): boolean {
  return ["body", "pathParams", "query", "headers"].some((name) => {
    const schema = context.field(route, name);
    return isSchema(schema, context) && (name === "body" || mayRejectText(schema, name === "pathParams", context));
  });
}
