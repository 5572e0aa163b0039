import { type Row, requestPath } from "@suss/extractor";

export const requestRows: Row[] = [
  { type: "input", on: "<request>.headers.get", path: ["headers"], name: "0" },
  { type: "input", on: "<request>.query_params.get", path: ["query"], name: "0" },
  { type: "input", on: "<request>.path_params.get", path: ["params"], name: "0" },
  { type: "input", on: "<request>.{json,form}", path: ["body"] },
  { type: "read", on: "<request>.url.path", run: (_url, _name, context) => requestPath(context) },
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
