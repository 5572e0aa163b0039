// https://github.com/jfromaniello/express-unless, which express-jwt also puts on its middleware.
import type { Call, PackContext, Value } from "@suss/extractor";

const KNOWN_OPTIONS = /^(path|method|useOriginalUrl)$/;

/** Gives middleware that runs the receiver, except for the requests that the options name. */
export function unless({ receiver: middleware, args: [options] }: Call, context: PackContext): Value | undefined {
  if (!middleware) return undefined;
  return context.native(context.nameOf(middleware) ?? "unless", ({ args }) => {
    const skip = (): Value | undefined => args[2] && context.call(args[2], { args: [] });
    return context.branch(isExempt(options, context), skip, () => context.call(middleware, { args }));
  });
}

function isExempt(options: Value | undefined, context: PackContext): Value {
  const { method = "", path = "" } = context.current ?? {};
  const listed = (holder: Value | undefined, name: string): readonly Value[] =>
    context.possibleItems(context.field(holder, name));
  const hasMethod = (methods: readonly Value[]): boolean => methods.some((each) => context.string(each) === method);
  const fits = (entry: Value): boolean | undefined => {
    const url = context.field(entry, "url");
    const methods = [...listed(entry, "method"), ...listed(entry, "methods")];
    if (url) return methods.length > 0 && !hasMethod(methods) ? false : fits(url);
    const text = context.string(entry);
    return text === undefined ? context.regex(entry)?.test(path) : text === path;
  };
  const verdicts = listed(options, "path").map(fits);
  if (verdicts.includes(true) || hasMethod(listed(options, "method"))) return context.literal(true);
  const isRead = options?.kind === "object" && context.entries(options)?.every(([name]) => KNOWN_OPTIONS.test(name));
  return isRead && !verdicts.includes(undefined) ? context.literal(false) : context.undecided("the request is exempt");
}
