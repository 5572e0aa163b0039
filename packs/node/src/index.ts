import { type Call, definePack, type PackContext, type PatternPack, scheduleRow } from "@suss/extractor";

const pack: PatternPack = definePack({
  name: "node",
  language: "typescript",
  sites: { pattern: /\bprocess\.env[.[]/, deployed: true },
  rows: [
    { type: "environment", on: "<environment>" },
    { type: "alias", on: "process", to: "global.process" },
    scheduleRow("{global,timers}.{setTimeout,setInterval,setImmediate,queueMicrotask}"),
    scheduleRow("global.process.nextTick"),
    {
      type: "call",
      on: "async_hooks.AsyncLocalStorage().run",
      run: ({ args: [, callback, ...args] }, context) => callback && context.call(callback, { args }),
    },
    { type: "call", on: "global.process.{stdout,stderr}.write", run: write },
  ],
});

export default pack;

function write({ args: [text] }: Call, context: PackContext, path: string): undefined {
  const serialised = context.is(text, "global.JSON.stringify()") ? context.madeBy(text)?.args[0] : undefined;
  const written = serialised ?? text;
  context.effect(
    { transport: "os", semantics: { name: "io", target: path.includes("stdout") ? "stdout" : "stderr" } },
    {
      class: "stream-write",
      payload: written ? context.shape(written) : null,
      serialized: serialised ? "json" : "text",
    },
  );
}
