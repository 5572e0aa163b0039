// https://redux-saga.js.org/docs/api#callfn-args
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

export default definePack({
  name: "redux-saga",
  language: "typescript",
  rows: [{ type: "call", on: "{redux-saga/effects,typed-redux-saga}.call", run: invoke }],
});

/** Sagas that call sagas are left alone: each is read by itself. */
function invoke({ args: [target, ...args] }: Call, context: PackContext): Value | undefined {
  const [receiver, fn] = context.items(target) ?? [undefined, target];
  if (!fn || context.signature(fn)?.generator) return undefined;
  const name = context.string(fn);
  return context.awaited(
    receiver && name ? context.callMethod(receiver, name, { args }) : context.call(fn, { args, receiver }),
  );
}
