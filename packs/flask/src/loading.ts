// Ways to reach the application, a blueprint or a setting without importing it by name.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const PATH_SETTING = /^[A-Z_]*(PREFIX|ROOT|VERSION|BASE_PATH)$/;

/** A module may use `current_app` before the application is built, so its routes wait here. */
const waiting = new WeakMap<PackContext, Value>();
/** The application whose context was entered last. */
const entered = new WeakMap<PackContext, Value>();

export const loadingRows: Row[] = [
  {
    type: "call",
    on: "flask.current_app.{route,get,post,put,patch,delete,add_url_rule,register_blueprint}",
    run: (call, context) => (context.inUnit ? undefined : context.callMethod(currentRoutes(context), call.name, call)),
  },
  {
    type: "call",
    on: "flask.current_app.{errorhandler,register_error_handler,before_request,after_request}",
    run: addHook,
  },
  { type: "call", on: "<router>.app_context", run: enter },
  { type: "call", on: "werkzeug{,.utils}.import_string", run: ({ args }, context) => imported(args[0], context) },
  { type: "call", on: "<router>.config.from_object", run: loadSettings },
];

function currentRoutes(context: PackContext): Value {
  const router = waiting.get(context) ?? context.router({});
  waiting.set(context, router);
  return router;
}

/** Until the application is known, a hook covers only the routes that wait for it. */
function addHook(call: Call, context: PackContext): Value | undefined {
  if (context.inUnit) return undefined;
  return context.callMethod(entered.get(context) ?? currentRoutes(context), call.name, call);
}

function enter({ receiver }: Call, context: PackContext): undefined {
  if (!receiver || context.inUnit) return;
  entered.set(context, receiver);
  context.mount(receiver, currentRoutes(context), {});
}

function imported(name: Value | undefined, context: PackContext): Value | undefined {
  const [, path, member] = /^([\w.]+)[.:](\w+)$/.exec(context.string(name) ?? "") ?? [];
  if (!path || !member) return undefined;
  const importModule = context.get(context.library("importlib"), "import_module");
  return context.get(context.call(importModule, { args: [context.literal(path)] }), member);
}

/** Only a setting that may be part of a path is kept, and as no more than its usual value. */
function loadSettings({ receiver, args: [given] }: Call, context: PackContext): undefined {
  const source = context.possibleItems(given).at(-1);
  const holder = imported(source, context) ?? context.classOf(source) ?? source;
  if (!receiver || !holder || context.inUnit) return;
  const owners = holder.kind === "class" ? context.ancestors(holder) : [holder];
  const names = owners.flatMap((owner) => (context.entries(owner) ?? []).map(([name]) => name));
  for (const name of new Set(names.filter((each) => PATH_SETTING.test(each)))) {
    const isOverridden = context.undecided(`${name} is set otherwise`);
    const value = context.branch(
      isOverridden,
      () => context.unknown(),
      () => context.get(holder, name),
    );
    context.set(receiver, name, value);
  }
}
