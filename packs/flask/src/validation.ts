// flask-openapi3 fills a view's parameters of certain names from the request, and answers 422 when one does not fit.
import type { Call, PackContext, Value } from "@suss/extractor";
import { guarded, wrapping } from "./guards.js";
import { original, VERBS } from "./views.js";

const PARTS: Readonly<Record<string, string>> = {
  header: "headers",
  cookie: "cookies",
  path: "params",
  query: "query",
  form: "body",
  body: "body",
};

const validating = new WeakSet<Value>();

export function noteValidating(router: Value): Value {
  validating.add(router);
  return router;
}

/** The view as `declaration` runs it. Only the decorators that are named after a method validate. */
export function validated(declaration: Call, view: Value, context: PackContext): Value {
  const { receiver, name } = declaration;
  if (!receiver || !validating.has(context.underlying(receiver)) || !VERBS.includes(name)) return view;
  const slots = context.signature(original(view, context))?.parameters ?? [];
  const keywords = new Map<string, Value>();
  for (const { name: slot, annotation: type } of slots) {
    const part = Object.hasOwn(PARTS, slot) ? PARTS[slot] : undefined;
    if (part && type) keywords.set(slot, context.input(slot, { path: [part], type }));
  }
  if (keywords.size === 0) return view;
  const filled = wrapping(view, name, context, () => context.call(view, { args: [], keywords }));
  return guarded(filled, name, "the request does not fit its schema", context, () =>
    context.response({ status: 422, shape: { type: "unknown" } }),
  );
}
