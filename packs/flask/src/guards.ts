// Decorators of extensions that may refuse a request before its view runs.

import type { Call, PackContext, Value } from "@suss/extractor";
import { abort } from "./responses.js";

type Decorator = (call: Call, context: PackContext) => Value;

/** A decorator, with or without options, that answers 401. */
export function refusing(failure: string): Decorator {
  return (call, context) => {
    const guard = (view: Value): Value =>
      guarded(view, call.name, failure, context, () => context.response({ status: 401 }));
    const [first] = call.args;
    if (first?.kind === "function" || first?.kind === "native") return guard(first);
    const isOptional = context.primitive(context.pick(call, "0|optional")) === true;
    return context.native(call.name, ({ args: [view] }) => (view && !isOptional ? guard(view) : view));
  };
}

/** A decorator with options, whose refusal goes through the application's error handlers. */
export function aborting(status: number, failure: string): Decorator {
  return ({ name }, context) => {
    const refuse = (): Value | undefined => abort({ args: [context.literal(status)] }, context);
    return context.native(name, ({ args: [view] }) => view && guarded(view, name, failure, context, refuse));
  };
}

/** The view may be given more than its caller passes, such as what was parsed. */
export function guarded(
  view: Value,
  name: string,
  failure: string,
  context: PackContext,
  refuse: () => Value | undefined,
): Value {
  return wrapping(view, name, context, ({ args, keywords }) =>
    context.branch(context.undecided(failure), refuse, () => context.call(view, { args, keywords, open: true })),
  );
}

export function wrapping(
  view: Value,
  name: string,
  context: PackContext,
  run: (call: Call) => Value | undefined,
): Value {
  const wrapper = context.native(name, run);
  context.set(wrapper, "__wrapped__", view);
  return wrapper;
}
