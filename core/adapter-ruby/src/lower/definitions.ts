import type { Node } from "@suss/syntax";
import { Context, type Rules } from "./context.js";
import { lowerMethod } from "./functions.js";
import { childrenOf, fieldText, intrinsic, literal, type Syntax, self, send, sequence, spanOf } from "./nodes.js";

export const definitionRules: Rules = {
  class: classOrModule,
  module: classOrModule,
  singleton_class: singletonClass,
  method(syntax, context) {
    const at = spanOf(syntax);
    const value = lowerMethod(syntax, context);
    const name = fieldText(syntax, "name");
    if (context.kind === "file") return intrinsic(at, "defineFunction", literal(at, name), value);
    const defined: Node = { type: "define", ...at, name, value, role: "value", on: context.definesOn };
    return context.isInFileBlock ? intrinsic(at, "defineOnSelf", literal(at, name), defined) : defined;
  },
  singleton_method(syntax, context) {
    const at = spanOf(syntax);
    const name = literal(at, fieldText(syntax, "name"));
    const value = lowerMethod(syntax, context);
    if (context.kind === "class" && fieldText(syntax, "object") === "self") {
      return { type: "define", ...at, name: fieldText(syntax, "name"), value, role: "value", on: "class" };
    }
    return send(at, context.field(syntax, "object"), "define_singleton_method", [name, value]);
  },
  alias(syntax) {
    const at = spanOf(syntax);
    const names = ["name", "alias"].map((field) => literal(at, fieldText(syntax, field).replace(/^:/, "")));
    return send(at, self(at), "alias_method", names);
  },
  undef: (syntax) => literal(spanOf(syntax), null),
};

/** The semantics make or find the class, since that takes the table of constants. */
function classOrModule(syntax: Syntax, outer: Context): Node {
  const at = spanOf(syntax);
  const name = fieldText(syntax, "name");
  const superclass = childrenOf(syntax.childForFieldName("superclass")).map((base) => outer.lower(base));
  const existing = intrinsic(at, "open", literal(at, name), ...superclass);
  const body = scopedBody(syntax, new Context(outer.source, "class"));
  return { type: "class", ...at, name, bases: [], existing, body };
}

function singletonClass(syntax: Syntax, outer: Context): Node {
  const at = spanOf(syntax);
  if (fieldText(syntax, "value") !== "self") return { type: "opaque", ...at, label: "singleton class", children: [] };
  const context = new Context(outer.source, "class");
  context.definesOn = "class";
  return sequence(at, [intrinsic(at, "enterSingleton"), scopedBody(syntax, context), intrinsic(at, "leaveSingleton")]);
}

function scopedBody(syntax: Syntax, context: Context): Node {
  const body = context.field(syntax, "body");
  return sequence(body, context.withLocals(body, [body]));
}
