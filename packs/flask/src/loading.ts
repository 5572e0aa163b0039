// Ways to reach the application or a blueprint without importing it by name.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

/** A module may use `current_app` before the application is built, so its routes wait here. */
const waiting = new WeakMap<PackContext, Value>();

export const loadingRows: Row[] = [
  {
    type: "call",
    on: "flask.current_app.{route,get,post,put,patch,delete,add_url_rule,register_blueprint}",
    run: (call, context) => (context.inUnit ? undefined : context.callMethod(currentRoutes(context), call.name, call)),
  },
  { type: "call", on: "<router>.app_context", run: enter },
  { type: "call", on: "werkzeug{,.utils}.import_string", run: importString },
];

function currentRoutes(context: PackContext): Value {
  const router = waiting.get(context) ?? context.router({});
  waiting.set(context, router);
  return router;
}

function enter({ receiver }: Call, context: PackContext): undefined {
  if (receiver && !context.inUnit) context.mount(receiver, currentRoutes(context), {});
}

function importString({ args: [name] }: Call, context: PackContext): Value | undefined {
  const [, path, member] = /^([\w.]+)[.:](\w+)$/.exec(context.string(name) ?? "") ?? [];
  if (!path || !member) return undefined;
  const importModule = context.get(context.library("importlib"), "import_module");
  return context.get(context.call(importModule, { args: [context.literal(path)] }), member);
}
