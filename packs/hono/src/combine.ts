// https://hono.dev/docs/middleware/builtin/combine
import { pathCovers } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";

export const COMBINE: readonly Row[] = Object.entries({ every, some, except }).map(([name, combine]) => ({
  type: "call",
  on: `hono/combine.${name}`,
  run: ({ args: steps }: Call, context: PackContext) =>
    context.native(name, ({ args: [, next] }) => next && combine(steps, next, context)),
}));

function every([step, ...later]: readonly Value[], next: Value, context: PackContext): Value | undefined {
  if (!step) return context.call(next, { args: [] });
  return invoke(step, () => every(later, next, context), context);
}

/** It tries the next one when one throws. */
function some([step, ...later]: readonly Value[], next: Value, context: PackContext): Value | undefined {
  const passed = context.record([["isPassed", context.literal(false)]]);
  if (!step || later.length === 0) return every(step ? [step] : [], next, context);
  const pass = (): undefined => void context.set(passed, "isPassed", context.literal(true));
  const answer = context.attempt(
    () => invoke(step, pass, context),
    () => some(later, next, context),
  );
  return context.branch(
    context.get(passed, "isPassed"),
    () => context.call(next, { args: [] }),
    () => answer,
  );
}

function except([given, ...steps]: readonly Value[], next: Value, context: PackContext): Value | undefined {
  const from = ([condition, ...others]: readonly Value[]): Value | undefined => {
    if (!condition) return every(steps, next, context);
    const path = context.string(condition);
    const isExcepted =
      path === undefined
        ? context.call(condition, { args: [context.role("context")] })
        : context.literal(pathCovers(path, context.current?.path ?? ""));
    return context.branch(
      isExcepted,
      () => context.call(next, { args: [] }),
      () => from(others),
    );
  };
  return from(context.possibleItems(given));
}

/** Gives the step's answer, or else that of what follows it, which middleware need not hand back. */
function invoke(step: Value, follow: () => Value | undefined, context: PackContext): Value {
  const later = context.record([["answer", context.literal(undefined)]]);
  const next = context.native("next", () => {
    const answer = follow() ?? context.literal(undefined);
    context.set(later, "answer", answer);
    return answer;
  });
  const own = context.awaited(context.call(step, { args: [context.role("context"), next] }));
  return context.split(own, (one) => (context.replyOf(one) ? one : context.get(later, "answer")));
}
