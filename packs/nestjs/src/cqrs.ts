// https://docs.nestjs.com/recipes/cqrs
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const HANDLER = "%handler";

export const cqrsRows: Row[] = [
  { type: "call", on: "@nestjs/cqrs.{CommandHandler,QueryHandler}", run: handles },
  { type: "call", on: "@nestjs/cqrs.{CommandBus,QueryBus}().execute", run: execute },
];

function handles({ name, args: [message] }: Call, context: PackContext): Value {
  return context.native(
    name,
    ({ args: [handler] }) => void (message && handler && context.set(message, HANDLER, handler)),
  );
}

function execute({ args }: Call, context: PackContext): Value | undefined {
  const handler = context.field(context.classOf(args[0]), HANDLER);
  return handler && context.callMethod(context.unknown(handler), "execute", { args });
}
