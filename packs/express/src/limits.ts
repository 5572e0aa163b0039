// Middleware whose options say how it refuses a request.
import type { Call, PackContext, Value } from "@suss/extractor";

export function rateLimit({ name, args: [options] }: Call, context: PackContext): Value {
  return context.native(name, ({ args }) => {
    const [, , next] = args;
    const status = context.field(options, "statusCode") ?? context.literal(429);
    const handler = context.field(options, "handler");
    const refuse = (): Value | undefined =>
      handler?.kind === "function"
        ? context.call(handler, { args: [...args, context.record([["statusCode", status]], true)] })
        : void context.respond({ status, shape: { type: "unknown" } });
    return context.branch(context.undecided(`${name} refuses the request`), refuse, () => pass(next, [], context));
  });
}

/** Its own errors are like a body parser's, unless the project sets limits or takes them in a callback. */
export function upload({ name, receiver }: Call, context: PackContext): Value {
  const options = context.madeBy(receiver)?.args[0];
  return context.native(name, ({ args: [request, , next] }) => {
    const filter = context.field(options, "fileFilter");
    const decided = context.native("callback", ({ args }) => pass(next, args.slice(0, 1), context));
    const accept = (): Value | undefined =>
      context.branch(
        filter?.kind === "function" ? context.undecided("the request has a file") : context.literal(false),
        () => filter && request && context.call(filter, { args: [request, context.unknown(), decided] }),
        () => pass(next, [], context),
      );
    if (!context.field(options, "limits") && next?.kind !== "function") return accept();
    const refuse = (): Value | undefined => {
      const error = context.error("multer.MulterError", { status: 500 });
      context.set(error, "code", context.text(["LIMIT_", context.unknown()]));
      return pass(next, [error], context);
    };
    return context.branch(context.undecided("the upload is past a limit"), refuse, accept);
  });
}

function pass(next: Value | undefined, args: readonly Value[], context: PackContext): Value | undefined {
  return next && context.call(next, { args });
}
