import type { Call, PackContext, Slot, Value } from "@suss/extractor";

/** Below this, an instance has its class's methods and the declared types of its fields, and is not constructed. */
const MAX_DEPTH = 3;

const bindings = new WeakMap<PackContext, Value>();
const shared = new WeakMap<Value, Value>();

export function bind(token: Value, provider: Value, context: PackContext): void {
  if (isToken(token)) context.callMethod(bindingsOf(context), "set", { args: [token, provider] });
}

/** A decorator that notes its token on the class, by the parameter's position or the field's name. */
export function injected({ args: [token] }: Call, context: PackContext): Value {
  return context.native("inject", ({ args: [target, member, position] }) => {
    const place = context.number(position) ?? context.string(member);
    const cls = context.classOf(target) ?? target;
    if (cls) context.set(cls, `%inject ${place}`, token ?? context.literal(true));
    return undefined;
  });
}

/** A service that a request asks for by its class is taken to outlive it, and so to hold what earlier ones left. */
export function resolveShared(token: Value, context: PackContext): Value | undefined {
  if (!context.current || token.kind !== "class") return resolve(token, context);
  const instance = shared.get(token) ?? context.atSetUp(() => resolve(token, context) ?? context.unknown(token));
  shared.set(token, instance);
  return instance;
}

/** Undefined for a token whose binding was not read. */
export function resolve(given: Value, context: PackContext, depth = 0): Value | undefined {
  const token = given.kind === "function" ? context.call(given, { args: [] }) : given;
  if (!isToken(token)) return undefined;
  const provider = context.callMethod(bindingsOf(context), "get", { args: [token] });
  const [value, cls, factory] = ["useValue", "useClass", "useFunction"].map((name) => context.field(provider, name));
  const made = cls ?? factory ?? (token.kind === "class" ? token : undefined);
  if (value || !made) return value;
  if (depth === MAX_DEPTH) return context.unknown(made.kind === "class" ? made : undefined);
  return construct(made, context, depth + 1);
}

function construct(made: Value, context: PackContext, depth: number): Value {
  const tokenAt = (place: string | number): Value | undefined => context.field(made, `%inject ${place}`);
  const byName = (name: string): Value | undefined => resolve(context.literal(name), context, depth);
  const dependency = ({ name, keys, annotation }: Slot, place: string | number): Value => {
    if (keys) return context.record(keys.map((key) => [key, byName(key) ?? context.unknown()]));
    const [token, type] = [tokenAt(place), annotation?.kind === "class" ? annotation : undefined];
    const found = [token, type].reduce((first, key) => first ?? (key && resolve(key, context, depth)), undefined);
    return found ?? byName(name) ?? context.unknown(annotation);
  };
  const initialiser = made.kind === "class" ? context.method(made, "constructor") : made;
  const instance = context.call(made, { args: context.signature(initialiser)?.parameters.map(dependency) ?? [] });
  for (const field of context.declaredFields(made))
    if (tokenAt(field.name)) context.set(instance, field.name, dependency(field, field.name));
  return instance;
}

function bindingsOf(context: PackContext): Value {
  const map = bindings.get(context) ?? context.atSetUp(() => context.call(context.global("Map"), { args: [] }));
  bindings.set(context, map);
  return map;
}

function isToken({ kind }: Value): boolean {
  return kind === "literal" || kind === "class" || kind === "object";
}
