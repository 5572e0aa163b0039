import type { PackContext, Value } from "@suss/extractor";
import { schemaShape } from "@suss/pack-zod";

export interface Validation {
  /** The part of the request: `json`, `query`, `param` and so on. */
  readonly target: string | undefined;
  readonly schema: Value | undefined;
  /** Is told of the result, and may answer in place of the 400. */
  readonly hook: Value | undefined;
}

const PARTS: Readonly<Record<string, string>> = { json: "body", query: "query" };

/** Middleware that checks one part of the request against a schema. */
export function validator({ target, schema, hook }: Validation, context: PackContext): Value {
  return context.native("validator", ({ args: [request, next] }) => {
    const part = PARTS[target ?? ""];
    const shape = schemaShape(schema, "input", context);
    if (part && shape?.type === "record") context.annotate("http", { accepts: { [part]: shape } });
    const fails = context.undecided(`the request's ${target ?? "input"} is invalid`);
    const result = context.record(
      [
        ["success", context.not(fails)],
        ["target", context.literal(target)],
        ["error", context.unknown()],
        ["data", context.unknown()],
      ],
      true,
    );
    const given =
      hook?.kind === "function" || hook?.kind === "native"
        ? context.awaited(context.call(hook, { args: [result, request as Value] }))
        : context.literal(undefined);
    return context.split(given, (answer) => {
      if (context.replyOf(answer)) return answer;
      return context.branch(
        fails,
        () => context.response({ status: 400, shape: { type: "unknown" } }),
        () => next && context.call(next, { args: [] }),
      );
    });
  });
}
