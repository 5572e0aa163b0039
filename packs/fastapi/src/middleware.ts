import type { Arguments, Call, PackContext, Row, Value } from "@suss/extractor";
import { HTTP_EXCEPTION } from "./responses.js";

/** These answer, if at all, in a way that any route shares. */
const PASSES_ON = `{${[
  "{fastapi,starlette}.middleware.**",
  "uvicorn.middleware.**",
  "{asgi_correlation_id,brotli_asgi,starlette_compress,starlette_cramjam,starlette_context,fastapi_events}.**",
  "{starlette_exporter,starlette_prometheus,sentry_asgi,sentry_sdk,opentelemetry}.**",
]}}`;

const SEEN_ERRORS = "{builtins,fastapi,starlette,pydantic,pydantic_core}.**";

export const middlewareRows: Row[] = [
  onRouter("add_middleware", (router, call, context) => addMiddleware(router, call, context)),
  onRouter("middleware", (router, _call, context) => decorator((fn) => addDispatch(router, fn, context), context)),
  onRouter("add_exception_handler", (router, call, context) =>
    addErrorHandler(router, context.pick(call, "0|exc_class_or_status_code"), context.pick(call, "1|handler"), context),
  ),
  onRouter("exception_handler", (router, call, context) =>
    decorator((fn) => addErrorHandler(router, context.pick(call, "0|exc_class_or_status_code"), fn, context), context),
  ),
];

function onRouter(name: string, run: (router: Value, call: Call, context: PackContext) => Value | undefined): Row {
  return {
    type: "call",
    on: `<router>.${name}`,
    run: (call, context) =>
      call.receiver && (run(context.underlying(call.receiver), call, context) ?? context.literal(null)),
  };
}

function decorator(register: (fn: Value) => void, context: PackContext): Value {
  return context.native("decorator", ({ args: [fn] }) => {
    if (fn) register(fn);
    return fn;
  });
}

function addDispatch(router: Value, fn: Value, context: PackContext): void {
  const rewrites = rewritesBodies(fn, context);
  context.use(router, {
    fn,
    wraps: true,
    outermost: true,
    key: [addDispatch, fn],
    run(running, next) {
      if (rewrites) running.annotate("http", { fieldsRewritten: true });
      return next && running.call(fn, { args: [running.role("request"), next] });
    },
  });
  if (!guardsNext(fn, context)) return;
  // An error that no handler takes comes out of `call_next`, so the middleware runs again to meet it.
  context.use(router, {
    fn,
    catches: [context.library("builtins.Exception")],
    run(running, error) {
      if (!error || running.replyOf(error) || running.is(error, HTTP_EXCEPTION)) return error && running.raise(error);
      return running.call(fn, { args: [running.role("request"), running.native("next", () => running.raise(error))] });
    },
  });
}

/** It takes the bodies apart and builds responses of its own, as for an envelope. */
function rewritesBodies(fn: Value, context: PackContext): boolean {
  const text = context.readText(context.signature(fn)?.file ?? "") ?? "";
  return (
    text.includes(".body_iterator") && context.outline(fn)?.calls.some((name) => name.endsWith("Response")) === true
  );
}

function guardsNext(fn: Value, context: PackContext): boolean {
  const { file = "", parameters = [] } = context.signature(fn) ?? {};
  const laterLine = String.raw`.*\r?\n(?:\1[ \t].*\r?\n|\r?\n)*?\1[ \t]`;
  const untilExcept = String.raw`.*\r?\n(?:\1[ \t#].*\r?\n|\r?\n)*\1except\b`;
  const call = String.raw`\b${parameters.at(-1)?.name}\(`;
  const inTry = new RegExp(String.raw`^([ \t]+)try:(?:${laterLine})?.*${call}${untilExcept}`, "m");
  return inTry.test(definitionAt(context.readText(file) ?? "", context.outline(fn)?.start ?? 0));
}

/** From a function's `def` to the next statement that is not inside it. */
function definitionAt(text: string, start: number): string {
  const definition = /^([ \t]*)(?:async )?def .*(?:\r?\n(?:\1[ \t)].*|[ \t]*(?:#.*)?(?=\r?\n)))*/m;
  return definition.exec(text.slice(text.lastIndexOf("\n", start) + 1))?.[0] ?? text;
}

export function addMiddleware(router: Value, call: Arguments | undefined, context: PackContext): undefined {
  const [cls, ...args] = call?.args ?? [];
  const dispatch = call?.keywords?.get("dispatch");
  if (dispatch) addDispatch(router, dispatch, context);
  else if (cls?.kind === "class") addClass(router, cls, { args, keywords: call?.keywords }, context);
  else if (cls && !context.is(cls, PASSES_ON))
    context.use(router, { fn: cls, outermost: true, key: [unread, cls], run: (running) => unread(cls, running) });
}

function addClass(router: Value, cls: Value, { args, keywords }: Arguments, context: PackContext): void {
  const construct = (app: Value, running: PackContext): Value => running.call(cls, { args: [app, ...args], keywords });
  if (context.method(cls, "dispatch")) {
    addDispatch(router, context.get(construct(context.unknown(), context), "dispatch"), context);
    return;
  }
  const fn = context.method(cls, "__call__");
  if (!fn) return;
  context.use(router, {
    fn,
    name: context.nameOf(cls),
    wraps: true,
    outermost: true,
    key: [construct],
    run: (running, next) => {
      const app = running.native("app", () => next && running.call(next, { args: [] }));
      running.callMethod(construct(app, running), "__call__", { args: asgiArguments(running) });
      return undefined;
    },
  });
}

function asgiArguments(context: PackContext): Value[] {
  const scope = context.record(
    [
      ["type", context.literal("http")],
      ["method", context.get(context.role("request"), "method")],
      ["path", context.get(context.get(context.role("request"), "url"), "path")],
      ["root_path", context.literal("")],
    ],
    true,
  );
  return [scope, context.unknown(), context.unknown()];
}

function unread(cls: Value, context: PackContext): undefined {
  context.gap(
    `The middleware ${context.nameOf(cls) ?? "added here"} was not read, and is taken to pass the request on.`,
  );
}

export function addErrorHandler(
  router: Value,
  caught: Value | undefined,
  fn: Value | undefined,
  context: PackContext,
): undefined {
  if (!caught || !fn) return;
  const isGeneral = context.libraryPath(caught) === "builtins.Exception";
  // Nothing says which calls raise another library's error, such as a database's for a duplicate key.
  if (context.libraryPath(caught) && !context.is(caught, SEEN_ERRORS))
    context.use(router, { name: "error handlers", key: [noteUnseenErrors], run: noteUnseenErrors });
  context.use(router, {
    fn,
    catches: isGeneral ? [] : [caught],
    run(running, error) {
      if (!error) return undefined;
      // FastAPI has closer handlers of its own for HTTP and validation errors.
      if (isGeneral && (running.replyOf(error) || running.is(error, HTTP_EXCEPTION))) return running.raise(error);
      return running.call(fn, { args: [running.role("request"), error] });
    },
  });
}

function noteUnseenErrors(context: PackContext): undefined {
  context.annotate("http", { catchesLibraryErrors: true });
}
