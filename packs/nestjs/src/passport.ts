// https://docs.nestjs.com/recipes/passport
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { fail, mayFail } from "./exceptions.js";
import type { Endpoint } from "./pipeline.js";

const GUARD = "@nestjs/passport.AuthGuard()";
const STRATEGY = "@nestjs/passport.PassportStrategy()";
const REJECTED = "the credentials are rejected";

export const passportRows: Row[] = [
  { type: "call", on: `${GUARD}().canActivate`, run: authenticate },
  {
    type: "call",
    on: `${GUARD}().handleRequest`,
    run: ({ args: [, user] }, context) =>
      user &&
      context.branch(
        user,
        () => user,
        () => fail(401, context),
      ),
  },
];

export function isAuthGuard(value: Value, context: PackContext): boolean {
  return value.kind === "unknown" && context.is(value, GUARD) && !context.classOf(value);
}

/** A guard's own `handleRequest` decides what a missing user means, and what becomes of the strategy's errors. */
function authenticate({ receiver }: Call, context: PackContext): Value {
  const cls = context.classOf(receiver);
  const decide = cls && context.method(cls, "handleRequest");
  if (decide) {
    const args = [context.literal(null), context.unknown(), context.unknown(), context.role("host")];
    context.awaited(context.call(decide, { args, receiver }));
  } else {
    mayFail(REJECTED, 401, context);
    if (cls) validate(argumentsOf(cls, GUARD, context)?.[0], context);
  }
  return context.literal(true);
}

/** The step for `UseGuards(AuthGuard("jwt"))`, which names no class of the project. */
export function runAuthGuard(guard: Value, context: PackContext): undefined {
  mayFail(REJECTED, 401, context);
  validate(context.madeBy(guard)?.args[0], context);
}

function validate(name: Value | undefined, context: PackContext): void {
  const container = (context.current?.data as Endpoint | undefined)?.container;
  const wanted = context.string(name);
  const strategy = wanted && container?.classes.find((cls) => strategyName(cls, context) === wanted);
  const fn = strategy && context.method(strategy, "validate");
  if (!container || !strategy || !fn) return;
  const args = context.signature(fn)?.parameters.map(() => context.unknown()) ?? [];
  context.awaited(context.call(fn, { args, receiver: container.made(strategy) }));
}

/** With no name of its own, a strategy has its package's: `passport-jwt` gives `jwt`, and `passport-http-bearer` `bearer`. */
function strategyName(cls: Value, context: PackContext): string | undefined {
  const [base, name] = argumentsOf(cls, STRATEGY, context) ?? [];
  return name ? context.string(name) : /^passport-(?:http-)?([a-z]+)/.exec(context.libraryPath(base) ?? "")?.[1];
}

function argumentsOf(cls: Value, mixin: string, context: PackContext): readonly Value[] | undefined {
  return context.madeBy(context.ancestors(cls).find((base) => base.kind === "unknown" && context.is(base, mixin)))
    ?.args;
}
