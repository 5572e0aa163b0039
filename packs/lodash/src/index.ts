// https://lodash.com/docs
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";

type Helper = (subject: Value, rest: readonly Value[], context: PackContext) => Value | undefined;

const MERGED_DEPTH = 5;

const HELPERS: Record<string, Helper> = {
  pick(subject, rest, context) {
    const keys = keysIn(rest, context);
    const isAbsent = (key: string): boolean => isRecord(subject, context) && !context.field(subject, key);
    return keys && context.record(keys.filter((key) => !isAbsent(key)).map((key) => [key, context.get(subject, key)]));
  },
  omit(subject, rest, context) {
    const keys = isRecord(subject, context) ? keysIn(rest, context) : undefined;
    return keys && context.record((context.entries(subject) ?? []).filter(([key]) => !keys.includes(key)));
  },
  get: (subject, [path, fallback], context) =>
    below(subject, path, context, (found) => found, fallback ?? context.literal(undefined)),
  has: (subject, [path], context) => below(subject, path, context, () => context.literal(true), context.literal(false)),
  assign,
  extend: assign,
  merge,
  defaults: (subject, rest, context) =>
    assign(subject, [assign(context.record([]), [...rest.toReversed(), subject], context)], context),
  keys: builtIn("keys"),
  values: builtIn("values"),
  toPairs: builtIn("entries"),
  isFunction: (subject, _rest, context) => isKind(subject, ["function", "native", "class"], context),
  isPlainObject: (subject, _rest, context) =>
    context.classOf(subject) ? context.literal(false) : isKind(subject, ["object"], context),
  kebabCase: joinedBy("-"),
  snakeCase: joinedBy("_"),
  startsWith: ofText("startsWith"),
  endsWith: ofText("endsWith"),
  toLower: ofText("toLowerCase"),
  toUpper: ofText("toUpperCase"),
  replace: ofText("replace"),
  split: ofText("split"),
  map: ofList("map"),
  filter: ofList("filter"),
  flatMap: ofList("flatMap"),
  clone: copy,
  cloneDeep: copy,
  isNil: (subject, _rest, context) => context.isNull(subject),
  each: forEach,
  forEach,
  forOwn: forEach,
  forIn: forEach,
};

export default definePack({
  name: "lodash",
  language: "typescript",
  rows: Object.entries(HELPERS).map(
    ([name, helper]): Row => ({
      type: "call",
      on: `{lodash.${name},lodash-es.${name},lodash/${name},lodash-es/${name}}`,
      run: ({ args: [subject, ...rest] }: Call, context) => subject && helper(subject, rest, context),
    }),
  ),
});

function assign(subject: Value, rest: readonly Value[], context: PackContext): Value {
  return context.callMethod(context.global("Object"), "assign", { args: [subject, ...rest] });
}

function merge(subject: Value, sources: readonly Value[], context: PackContext): Value {
  const isPlain = (value: Value | undefined): value is Value => value?.kind === "object" && !context.classOf(value);
  const into = (target: Value, source: Value, depth: number): Value => {
    const isUnread = source.kind === "unknown" || context.isOpen(source);
    for (const [, part] of isUnread && depth > 0 ? (context.entries(target) ?? []) : [])
      if (isPlain(part)) into(part, context.unknown(), depth - 1);
    if (!isPlain(target) || !isPlain(source) || depth === 0) return assign(target, [source], context);
    const merged = (context.entries(source) ?? []).flatMap(([key, value]): [string, Value][] => {
      const own = context.field(target, key);
      if (isPlain(value)) return [[key, into(isPlain(own) ? own : context.record([]), value, depth - 1)]];
      return own && context.isNothing(value) ? [] : [[key, value]];
    });
    return assign(target, [context.record(merged, context.isOpen(source))], context);
  };
  return sources.reduce((target, source) => context.split(source, (one) => into(target, one, MERGED_DEPTH)), subject);
}

function builtIn(name: string): Helper {
  return (subject, _rest, context) => context.callMethod(context.global("Object"), name, { args: [subject] });
}

/** lodash also takes what is no text, so only text goes to the method. */
function ofText(method: string): Helper {
  const apply: Helper = (one, args, context) =>
    one.kind === "text" || context.string(one) !== undefined ? context.callMethod(one, method, { args }) : undefined;
  return (subject, args, context) =>
    subject.kind === "choice"
      ? context.split(subject, (one) => apply(one, args, context) ?? context.unknown())
      : apply(subject, args, context);
}

/** The shorthands for a callback, such as the name of a field, are not read. */
function ofList(method: string): Helper {
  return (subject, args, context) =>
    subject.kind === "list" && args[0]?.kind === "function" ? context.callMethod(subject, method, { args }) : undefined;
}

function isKind(subject: Value, kinds: readonly Value["kind"][], context: PackContext): Value | undefined {
  const isKnown = subject.kind !== "unknown" && subject.kind !== "choice";
  return isKnown ? context.literal(kinds.includes(subject.kind)) : undefined;
}

/** Splits a name into words as lodash does, for plain letters and digits. */
function joinedBy(separator: string): Helper {
  return (subject, _rest, context) => {
    const words = context.string(subject)?.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g);
    return words ? context.literal(words.join(separator).toLowerCase()) : undefined;
  };
}

function forEach(subject: Value, [visit]: readonly Value[], context: PackContext): Value | undefined {
  const fields = subject.kind === "object" ? context.entries(subject) : undefined;
  if (!visit || (!fields && subject.kind !== "list")) return undefined;
  if (fields) for (const [key, value] of fields) context.call(visit, { args: [value, context.literal(key)] });
  else context.each(subject, (item, index) => void context.call(visit, { args: [item, index] }));
  return subject;
}

function copy(subject: Value, _rest: readonly Value[], context: PackContext): Value | undefined {
  if (subject.kind !== "object" || context.classOf(subject)) return undefined;
  const fields = (context.entries(subject) ?? []).map(
    // What is below is not copied, so it is not known to stay as it is.
    ([key, value]) => [key, value.kind === "object" || value.kind === "list" ? context.unknown() : value] as const,
  );
  return context.record(fields, context.isOpen(subject));
}

function isRecord(value: Value, context: PackContext): boolean {
  return value.kind === "object" && !context.isOpen(value) && !context.classOf(value);
}

/** Undefined unless each key is known and is a plain name. */
function keysIn(given: readonly Value[], context: PackContext): string[] | undefined {
  const keys = given.flatMap((each) => context.items(each) ?? each).map((each) => context.string(each) ?? "");
  return keys.every((key) => /^[\w$-]+$/.test(key)) ? keys : undefined;
}

/** Follows a dotted path, and gives `missing` where it ends early. */
function below(
  subject: Value,
  path: Value | undefined,
  context: PackContext,
  found: (value: Value) => Value,
  missing: Value,
): Value | undefined {
  const written = context.string(path);
  if (written === undefined || written.includes("[")) return undefined;
  const follow = (value: Value, [key, ...rest]: readonly string[]): Value =>
    context.branch(
      context.isNull(value),
      () => missing,
      () => (key === undefined ? found(value) : follow(context.get(value, key), rest)),
    );
  return follow(subject, written.split("."));
}
