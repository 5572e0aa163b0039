import { type PackContext, type Row, requestPath, type Value } from "@suss/extractor";

export const requestRows: Row[] = [
  { type: "input", on: "<request>.headers.get", path: ["headers"], name: "0" },
  { type: "input", on: "<request>.query_params.get", path: ["query"], name: "0" },
  { type: "input", on: "<request>.path_params.get", path: ["params"], name: "0" },
  { type: "input", on: "<request>.{json,form}", path: ["body"] },
  {
    type: "read",
    on: "<request>{,.url,.scope}.path",
    run: (_url, _name, context) => requestPath(context),
  },
  { type: "call", on: "starlette._utils.get_route_path", run: (_call, context) => requestPath(context) },
  {
    type: "call",
    on: "<request>.scope.get",
    run: ({ args: [key] }, context) => scopeEntry(context.string(key), context),
  },
  {
    // ASGI middleware makes the request of the scope that it is given.
    type: "call",
    on: "{fastapi{,.requests},starlette.requests}.{Request,HTTPConnection}",
    run: ({ args: [scope] }, context) =>
      context.current && context.field(scope, "root_path") ? context.role("request") : undefined,
  },
  {
    type: "call",
    on: "{fastapi,starlette}.concurrency.run_in_threadpool",
    run: ({ args: [fn, ...args], keywords }, context) => fn && context.call(fn, { args, keywords }),
  },
  {
    // A task runs after the response is sent, so what it raises changes nothing.
    type: "call",
    on: "fastapi.BackgroundTasks().add_task",
    run: ({ args: [fn, ...args], keywords }, context) =>
      context.intercept(
        () => fn && context.call(fn, { args, keywords }),
        () => undefined,
      ),
  },
];

/** A route's path is read without the prefix that a proxy takes off. */
function scopeEntry(key: string | undefined, context: PackContext): Value | undefined {
  if (key === "root_path") return context.literal("");
  return key === "path" ? requestPath(context) : undefined;
}
