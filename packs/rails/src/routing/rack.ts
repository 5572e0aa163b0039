import type { Step, Value } from "@suss/extractor";
import { statusOf } from "../controllers/statuses.js";

/** A lambda or proc as the target of a route. It gives a status, headers and a body. */
export function rackStep(fn: Value): Step {
  return {
    fn,
    run: (context) =>
      context.split(context.call(fn, { args: [context.input("env")] }), (returned) => {
        const [status] = context.items(returned) ?? [];
        context.respond({ status: status ? statusOf(status, context) : context.unknown(), shape: { type: "unknown" } });
        return undefined;
      }),
  };
}
