// Reading the arguments of a Ruby call.
import { type Call, linesOfCall, type PackContext, type Row, type Value } from "@suss/extractor";

export type Options = ReadonlyMap<string, Value>;

export function hook(on: string, run: (call: Call, context: PackContext) => Value | undefined): Row {
  return { type: "call", on, run };
}

/** Splits off the options, which are keywords or a last hash. */
export function withOptions(
  { args, keywords }: Call,
  context: PackContext,
): { args: readonly Value[]; options: Options } {
  const last = args.at(-1);
  const trailing = last?.kind === "object" && !context.classOf(last) ? context.entries(last) : undefined;
  return { args: trailing ? args.slice(0, -1) : args, options: new Map([...(trailing ?? []), ...(keywords ?? [])]) };
}

/** The known names in values that are names or arrays of names. */
export function names(context: PackContext, ...values: readonly (Value | undefined)[]): string[] {
  return values
    .flatMap((value) => context.possibleItems(value))
    .flatMap((item) => (item.kind === "list" ? names(context, item) : (context.string(item) ?? [])));
}

export function blockOf({ block }: Call, context: PackContext): Value | undefined {
  return context.isNothing(block) ? undefined : block;
}

/** The text of the running call, for the two things that its values do not show. */
export function sourceOf(context: PackContext): string {
  return linesOfCall(context).join("\n");
}

export function inflect(context: PackContext, word: string, method: string): string {
  return context.string(context.callMethod(context.literal(word), method)) ?? word;
}

/** Undefined when the project does not define the class. */
export function projectClass(context: PackContext, name: string): Value | undefined {
  const found = context.global(name);
  return found.kind === "class" ? found : undefined;
}
