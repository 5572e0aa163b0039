import { definePack, type PackContext, type PatternPack, type Row, scheduleRow, type Value } from "@suss/extractor";

const pack: PatternPack = definePack({
  name: "browser",
  language: "typescript",
  client: true,
  modules: ["@microsoft/fetch-event-source"],
  mentions: /\bnew [\w.]*(EventSource|XMLHttpRequest)\b|= (window\.)?XMLHttpRequest\b|\.sendBeacon\(/,
  rows: [
    { type: "call", on: "global.EventSource", run: ({ args: [url] }, context) => send(undefined, url, context) },
    {
      type: "call",
      // A script may keep the class under a global name of its own, which another script declares.
      on: "global.{XMLHttpRequest,*XMLHttpRequest}().open",
      run: ({ args: [method, url] }, context) => send(method, url, context),
    },
    {
      type: "call",
      on: "global.navigator.sendBeacon",
      run: ({ args: [url] }, context) => send(context.literal("POST"), url, context),
    },
    {
      type: "call",
      on: "@microsoft/fetch-event-source.fetchEventSource",
      run: (call, context) => send(context.pick(call, "1.method"), call.args[0], context),
    },
    scheduleRow("global.{requestAnimationFrame,requestIdleCallback}"),
    webStorage("getItem", "read"),
    webStorage("{setItem,removeItem}", "write"),
  ],
});

export default pack;

/** Neither the body nor the listeners are read, so the response is handed to unknown code. */
function send(method: Value | undefined, url: Value | undefined, context: PackContext): undefined {
  const response = url && context.request({ method, url, body: context.unknown(), response: { body: [] } });
  if (response) context.call(context.unknown(), { args: [response] });
}

function webStorage(methods: string, kind: "read" | "write"): Row {
  return {
    type: "call",
    on: `global.{localStorage,sessionStorage}.${methods}`,
    run({ name: operation, args: [key] }, context, path) {
      const container = path.split(".")[1] ?? null;
      context.effect(
        {
          transport: "in-process",
          semantics: { name: "storage", storageSystem: "web-storage", scope: "default", container, accessPath: null },
        },
        { class: "storage-access", kind, fields: [context.string(key) ?? "*"], operation },
      );
      return undefined;
    },
  };
}
