import type { Call, PackContext, Row, Value } from "@suss/extractor";

export interface Mark {
  readonly name: string;
  readonly call: Call | undefined;
}

const marks = new WeakMap<Value, Mark[]>();

export const markRows: Row[] = [{ type: "call", on: "{pytest.mark.*,unittest.{skip,expectedFailure}}", run: mark }];

/** A mark is used as a decorator, with or without arguments, or is stored in `pytestmark`. */
function mark(call: Call, context: PackContext, path: string): Value {
  const name = path.slice(path.lastIndexOf(".") + 1);
  const [first] = call.args;
  if (call.args.length === 1 && isMarkable(first)) return addMark(first, { name, call: undefined });
  const decorator = context.native(name, ({ args: [target] }) => target && addMark(target, { name, call }));
  return addMark(decorator, { name, call });
}

export const isMarkable = (value: Value | undefined): value is Value =>
  value?.kind === "function" || value?.kind === "class";

export function addMark(target: Value, added: Mark): Value {
  marks.set(target, [...(marks.get(target) ?? []), added]);
  return target;
}

/** The marks of a function, class or module. */
export function marksOf(target: Value, context: PackContext): Mark[] {
  const stored = context.entries(target)?.find(([name]) => name === "pytestmark")?.[1];
  const listed = context.possibleItems(stored).flatMap((item) => {
    const bare = /^pytest\.mark\.(\w+)$/.exec(context.libraryPath(item) ?? "")?.[1];
    return bare ? { name: bare, call: undefined } : (marks.get(item) ?? []);
  });
  const wrapped = target.kind === "function" ? context.field(target, "__wrapped__") : undefined;
  return [...(marks.get(target) ?? []), ...listed, ...(wrapped ? marksOf(wrapped, context) : [])];
}

export function skips({ name, call }: Mark, context: PackContext): boolean {
  if (name === "skip" || name === "expectedFailure") return true;
  const condition = call && context.pick(call, "0|condition");
  if (name === "xfail" && !condition) return true;
  return (name === "skipif" || name === "xfail") && context.primitive(condition) === true;
}
