import { type Call, definePack, type PackContext, type PatternPack, scheduleRow, type Value } from "@suss/extractor";
import { VALIDATOR_ROWS } from "./validators.js";

const pack: PatternPack = definePack({
  name: "node",
  language: "typescript",
  sites: { pattern: /\bprocess\.env[.[]/, deployed: true },
  rows: [
    { type: "environment", on: "<environment>" },
    { type: "alias", on: "process", to: "global.process" },
    { type: "alias", on: "bluebird", to: "global.Promise" },
    scheduleRow("{global,timers}.{setTimeout,setInterval,setImmediate,queueMicrotask}"),
    scheduleRow("global.process.nextTick"),
    {
      type: "call",
      on: "async_hooks.AsyncLocalStorage().run",
      run: ({ args: [, callback, ...args] }, context) => callback && context.call(callback, { args }),
    },
    { type: "call", on: "assert{,/strict,.strict}{,.ok}", run: assert },
    { type: "call", on: "util.format", run: format },
    { type: "statusCodes", on: "http2.constants.HTTP_STATUS_*" },
    { type: "call", on: "global.process.{stdout,stderr}.write", run: write },
    ...VALIDATOR_ROWS,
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

/** With only a message, it is a call that might fail like any other. */
function assert({ args: [test, error] }: Call, context: PackContext): Value | undefined {
  if (!test || !error || !(context.classOf(error) || context.replyOf(error))) return undefined;
  return context.branch(context.not(test), () => context.raise(error));
}

function format({ args: [pattern, ...values] }: Call, context: PackContext): Value | undefined {
  const pieces = context.string(pattern)?.split(/%[sd]/);
  if (pieces?.length !== values.length + 1) return undefined;
  return context.text(pieces.flatMap((piece, index) => [piece, ...values.slice(index, index + 1)]));
}
