import type { PackContext, Value } from "@suss/extractor";

export interface Definition {
  readonly kind: "component" | "hook";
  readonly name: string;
  readonly fn: Value;
}

const DECLARED = /\b(?:function|class|const|let|var)\s+((?:use)?\p{Lu}[\p{ID_Continue}$]*)/gu;
const HOOK = /^use\p{Lu}/u;
/** A route handler may hold markup too, as one that draws an image does. */
const ROUTE_HANDLER = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

/** The components and hooks at the top level of a file, exported or not. */
export function definitionsIn(file: string, context: PackContext): Definition[] {
  const text = context.readText(file) ?? "";
  const module = context.module(file);
  const names = new Set(Array.from(text.matchAll(DECLARED), ([, name]) => name as string));
  const candidates = [...names].map((name): [string, Value | undefined] => [name, context.variable(module, name)]);
  if (/\bexport\s+default\b/.test(text)) candidates.push(["default", context.get(module, "default")]);

  const found = new Map<Value, Definition>();
  for (const [declared, value] of candidates) {
    const fn = functionOf(value, context);
    const signature = context.signature(fn);
    if (!fn || signature?.file !== file || found.has(fn) || ROUTE_HANDLER.test(declared)) continue;
    const name = declared === "default" ? (context.nameOf(signature.owner ?? fn) ?? declared) : declared;
    const kind = HOOK.test(name) ? "hook" : "component";
    if (kind === "hook" || usesReact(fn, context)) found.set(fn, { kind, name, fn });
  }
  return [...found.values()];
}

/** The function that renders: the value itself, what `memo` or `forwardRef` was given, or a class's `render`. */
export function functionOf(value: Value | undefined, context: PackContext): Value | undefined {
  if (value?.kind === "function") return value;
  if (value?.kind === "class")
    return context.is(value, "react.{Component,PureComponent}") ? context.method(value, "render") : undefined;
  const isWrapped = context.is(value, "react.{memo,forwardRef}()");
  return isWrapped ? functionOf(context.madeBy(value)?.args[0], context) : undefined;
}

function usesReact(fn: Value, context: PackContext): boolean {
  return context.outline(fn)?.calls.some((name) => name === "jsx" || HOOK.test(name)) === true;
}
