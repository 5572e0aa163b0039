// The requests of request, integration and controller tests, which reach a route without a server.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { hook, projectClass } from "./calls.js";
import { pathSpellings } from "./routing/paths.js";
import { drawnRoutes } from "./routing/table.js";

const TEST = "{RSpec.Core.ExampleGroup,ActionDispatch.IntegrationTest,ActionController.TestCase}()";

export const testRequestRows: Row[] = [
  hook(`${TEST}.{get,post,put,patch,delete,head}`, (call, context) => {
    const method = call.name.toUpperCase();
    for (const path of pathsOf(call, method, context)) {
      context.effect(
        { transport: "http", semantics: { name: "rest", method, path } },
        { class: "service-call", method },
      );
    }
    return context.unknown();
  }),
  hook(`${TEST}.{*_path,*_url}`, ({ name }, context) => {
    const route = drawnRoutes(context).find((each) => each.name === name.replace(/_(path|url)$/, ""));
    return route && context.literal(pathSpellings(route.path)[0]);
  }),
];

function pathsOf({ receiver, args: [target] }: Call, method: string, context: PackContext): string[] {
  const action = context.string(target);
  const controller = action && /^\w+$/.test(action) && receiver && controllerUnderTest(receiver, context);
  if (controller) {
    return drawnRoutes(context)
      .filter(({ endpoint }) => endpoint?.controller === controller && endpoint.action === action)
      .filter(({ methods }) => methods.includes(method) || methods.includes("*"))
      .flatMap(({ path }) => pathSpellings(path));
  }
  const written = target
    ? context
        .parts(target)
        .map((part) => (typeof part === "string" ? part : "{param}"))
        .join("")
    : "";
  const path = written.replace(/^\w+:\/\/[^/]*/, "").replace(/\?(?!\}).*/, "");
  if (path.startsWith("/")) return [path];
  context.gap("the path of a request is not known");
  return [];
}

function controllerUnderTest(test: Value, context: PackContext): Value | undefined {
  if (!context.is(test, "ActionController.TestCase")) {
    const described = context.callMethod(test, "described_class");
    return described.kind === "class" ? described : undefined;
  }
  return projectClass(context, context.nameOf(context.classOf(test))?.replace(/Test$/, "") ?? "");
}
