// What the runtime calls in a Worker's module: the handlers of its default export, and the methods of its classes.
import type { PackContext, Value } from "@suss/extractor";

const HANDLERS = ["fetch", "scheduled", "email", "tail", "queue"];
/** The methods that the runtime calls itself. Any other is called by name from another Worker or object. */
const LIFECYCLE = [...HANDLERS, "alarm", "run", "webSocketMessage", "webSocketClose", "webSocketError"];

export interface Entrypoint {
  name: string;
  fn: Value;
  /** The default export gets the Worker's own events. */
  isDefault: boolean;
  roles: string[];
  call(first: Value): Value;
}

/** `source` is the text of the files that the module loads. */
export function entrypointsOf(module: Value, source: string, context: PackContext): Entrypoint[] {
  const exported = context.get(module, "default");
  const named = (context.entries(module) ?? []).filter(([name]) => name !== "default");
  return [
    ...(exported.kind === "class" ? methodsOf(exported, true, source, context) : handlersOf(exported, context)),
    ...named.flatMap(([, value]) => (value.kind === "class" ? methodsOf(value, false, source, context) : [])),
  ];
}

/** A library that instruments a Worker is handed its handlers, and is taken to call them. */
function handlersOf(holder: Value, context: PackContext): Entrypoint[] {
  if (holder.kind === "unknown") return context.madeBy(holder)?.args.flatMap((arg) => handlersOf(arg, context)) ?? [];
  return HANDLERS.flatMap((name) => {
    const fn = context.field(holder, name);
    if (fn?.kind !== "function") return [];
    const call = (first: Value): Value =>
      context.call(fn, { receiver: holder, args: [first, context.role("env"), context.role("context")] });
    return { name, fn, isDefault: true, roles: ["env", "context"], call };
  });
}

function methodsOf(cls: Value, isDefault: boolean, source: string, context: PackContext): Entrypoint[] {
  return context.exportedFunctions(cls).flatMap(({ path, fn, isInstanceMethod }) => {
    const name = path.at(-1) ?? "";
    // A helper is judged through its callers, which may test a variable first.
    const isHelper = !LIFECYCLE.includes(name) && source.includes(`this.${name}(`);
    if (!isInstanceMethod || isHelper) return [];
    const call = (first: Value): Value => {
      const env = context.role("env");
      const instance = context.call(cls, { args: [context.role("context"), env], constructs: true });
      // Cloudflare's base classes keep it there, as do those of the libraries that build on them.
      if (context.ancestors(cls).some(({ kind }) => kind !== "class")) context.set(instance, "env", env);
      const others = context.signature(fn)?.parameters.slice(1) ?? [];
      return context.call(fn, { receiver: instance, args: [first, ...others.map(() => context.unknown())] });
    };
    return { name, fn, isDefault, roles: [], call };
  });
}
