// A text is a value to the evaluator, so a call that changes one in place becomes an assignment to its variable.
import type { Node } from "@suss/syntax";
import { assign } from "./assignments.js";
import type { Context } from "./context.js";
import { fieldText, intrinsic, literal, type Syntax } from "./nodes.js";

const CHANGES_TEXT = /^(<<|concat|prepend|(g?sub|[lr]?strip|squish|chomp|downcase|upcase|delete_(pre|suf)fix)!)$/;

/** `receiver` is as the call has it written. The call stays as it is for anything but a text in a variable. */
export function withChangeOfText(call: Node, receiver: Syntax | null, context: Context): Node {
  if (call.type !== "call" || call.callee.type !== "member" || call.block || !CHANGES_TEXT.test(call.callee.name))
    return call;
  const { callee } = call;
  const variable = leftmost(receiver);
  const args = call.args.filter((arg) => arg.type !== "spread" && arg.type !== "keyword");
  if (
    variable?.type !== "identifier" ||
    !context.isLocal(variable.text, variable.startIndex) ||
    args.length < call.args.length
  )
    return call;
  const at = { start: call.start, end: call.end };
  return context.once(callee.object, (object) => ({
    type: "if",
    ...at,
    test: intrinsic(at, "isText", object),
    whenTrue: assign(at, variable, intrinsic(at, "changedText", object, literal(at, callee.name), ...args), context),
    whenFalse: { ...call, callee: { ...callee, object } },
  }));
}

/** The `path` of `path << "/" << id`. */
function leftmost(syntax: Syntax | null): Syntax | null {
  const isChain = syntax?.type === "binary" && fieldText(syntax, "operator") === "<<";
  return isChain ? leftmost(syntax.childForFieldName("left")) : syntax;
}
