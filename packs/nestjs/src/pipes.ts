// https://docs.nestjs.com/pipes
import type { PackContext, Slot, Value } from "@suss/extractor";
import type { Mark } from "./decorators.js";
import { fail } from "./exceptions.js";
import { acceptedShape } from "./validation.js";

interface Parameter {
  readonly slot: Slot;
  readonly mark: Mark | undefined;
  /** An interceptor, which is not run, may have filled in a part of the request. */
  readonly mayBeEdited: boolean;
}

export function piped(value: Value, pipe: Value, { slot, mark, mayBeEdited }: Parameter, context: PackContext): Value {
  const { annotation } = slot;
  const library = context.underlying(pipe);
  const name = /^(?:@nestjs\/common|nestjs-zod)\.(\w+)/.exec(context.libraryPath(library) ?? "")?.[1];
  if (!name) {
    const metadata = context.record([["metatype", annotation ?? context.unknown()]], true);
    return pipe.kind === "object" && context.classOf(pipe)
      ? context.awaited(context.callMethod(pipe, "transform", { args: [value, metadata] }))
      : value;
  }
  const validates = name.endsWith("ValidationPipe") ? annotation?.kind === "class" : name.startsWith("Parse");
  if (!validates) return value;
  const given = context.madeBy(library)?.args ?? [];
  const options = given.findLast(({ kind }) => kind === "object");
  const invalid = context.undecided(`${slot.name} is not a valid ${mark?.name.toLowerCase()}`);
  if (name === "ValidationPipe" && annotation) {
    const lenient = mayBeEdited || pipe !== library || (given.length > 0 && !options);
    context.validated(value, () => acceptedShape(annotation, options, lenient, context), context.not(invalid));
  }
  const factory = context.field(options, "exceptionFactory");
  context.branch(invalid, () =>
    factory
      ? context.raise(context.call(factory, { args: [context.unknown()] }))
      : fail(context.field(options, "errorHttpStatusCode") ?? 400, context),
  );
  return value;
}
