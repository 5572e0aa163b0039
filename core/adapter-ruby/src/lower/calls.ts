import type { CallNode, Node, Span } from "@suss/syntax";
import { withChangeOfText } from "./changed-texts.js";
import type { Context, Rules } from "./context.js";
import { lowerBlock } from "./functions.js";
import { isOption, lowerEntry, lowerItem } from "./literals.js";
import {
  BLOCK,
  childrenOf,
  fieldText,
  intrinsic,
  isNull,
  literal,
  member,
  not,
  type Syntax,
  self,
  send,
  spanOf,
  variable,
} from "./nodes.js";

type Passed = Pick<CallNode, "args" | "block">;

/** Classes whose `new` gives a plain value, which the standard library table builds. */
const BUILT_IN_NEW = /^(::)?(Class|Module|Struct|OpenStruct|Hash|Array|Set|Proc|Thread|String)$/;

export const callRules: Rules = {
  identifier: (syntax, context) => lowerName(spanOf(syntax), syntax.text, context),
  call,
  super: (syntax, context) => callSuper(spanOf(syntax), { args: context.method?.forwarded ?? [] }, context),
  lambda: (syntax, context) => lowerBlock(syntax, context, "lambda"),
  yield(syntax, context) {
    const at = spanOf(syntax);
    const { args } = lowerArguments(childrenOf(childrenOf(syntax)[0] ?? null), context);
    return { type: "call", ...at, callee: variable(at, BLOCK), args };
  },
  element_reference(syntax, context) {
    const at = spanOf(syntax);
    const object = context.field(syntax, "object");
    const { args } = lowerArguments(childrenOf(syntax).slice(1), context);
    const [key] = args;
    if (args.length !== 1 || !isPlain(key)) return send(at, object, "[]", args);
    return { type: "index", ...at, object, key };
  },
};

/** A bare name is a local variable if one was assigned before it, and otherwise a method of self. */
export function lowerName(at: Span, name: string, context: Context): Node {
  if (context.isLocal(name, at.start)) return variable(at, name);
  return keywordLike(at, name, { args: [] }, context) ?? send(at, self(at), name);
}

export function lowerArguments(written: readonly Syntax[], context: Context): Passed {
  const args: CallNode["args"][number][] = [];
  let block: Node | undefined;
  for (const syntax of written) {
    const at = spanOf(syntax);
    if (isOption(syntax)) args.push(keyword(syntax, context));
    else if (syntax.type === "block_argument") block = blockArgument(syntax, context);
    else if (syntax.type !== "forward_argument") args.push(lowerItem(syntax, context));
    else {
      args.push({ type: "spread", ...at, value: variable(at, "%*") });
      args.push({ type: "spread", ...at, value: variable(at, "%**"), keywords: true });
      block = variable(at, BLOCK);
    }
  }
  return block ? { args, block } : { args };
}

function call(syntax: Syntax, context: Context): Node {
  const at = spanOf(syntax);
  const method = syntax.childForFieldName("method");
  const name = method?.text ?? "call";
  const receiver = syntax.childForFieldName("receiver");
  const object = receiver ? context.lower(receiver) : self(at);
  const written = syntax.childForFieldName("arguments");
  const block = syntax.childForFieldName("block");
  if (!receiver && block && (name === "lambda" || name === "proc")) {
    return lowerBlock(block, context, name === "lambda" ? "lambda" : "block");
  }

  let passed = lowerArguments(childrenOf(written), context);
  if (block) passed = { ...passed, block: lowerBlock(block, context, name === "define_method" ? "lambda" : "block") };
  if (method?.type === "super") {
    return callSuper(at, written ? passed : { ...passed, args: context.method?.forwarded ?? [] }, context);
  }
  const special = typeTest(at, object, name, passed) ?? (receiver ? undefined : keywordLike(at, name, passed, context));
  if (special) return special;
  if (name === "new" && receiver && isConstant(receiver) && !BUILT_IN_NEW.test(receiver.text)) {
    return { type: "call", ...at, callee: object, ...passed, constructs: true };
  }

  const callee = member({ start: at.start, end: method?.endIndex ?? at.end }, object, name);
  if (fieldText(syntax, "operator") !== "&.")
    return withChangeOfText({ type: "call", ...at, callee, ...passed }, receiver, context);
  // These run their block for any receiver that is read, so the test for nil has to be made.
  if (block && (name === "then" || name === "tap")) {
    const args = [{ type: "literal", ...at, value: name } as const];
    return { type: "call", ...at, callee: { ...callee, name: "try" }, ...passed, args };
  }
  return { type: "call", ...at, callee: { ...callee, optional: true }, ...passed, optional: true };
}

function callSuper(at: Span, passed: Passed, context: Context): Node {
  const inherited = context.method ? { block: variable(at, BLOCK) } : {};
  return { type: "call", ...at, callee: { type: "super", ...at }, ...inherited, ...passed };
}

function typeTest(at: Span, operand: Node, name: string, { args }: Passed): Node | undefined {
  const [cls] = args;
  if (name === "nil?") return isNull(at, operand);
  if (!["is_a?", "kind_of?"].includes(name) || !isPlain(cls)) return undefined;
  return { type: "instanceOf", ...at, operand, class: cls };
}

/** Methods of `Kernel` that act as syntax. */
function keywordLike(at: Span, name: string, { args }: Passed, context: Context): Node | undefined {
  switch (name) {
    case "raise":
    case "fail": {
      const [error, ...rest] = args;
      if (!isPlain(error)) return { type: "throw", ...at };
      const details = rest.filter((arg) => arg.type !== "keyword" || arg.name !== "cause");
      const value: Node =
        details.length > 0 ? { type: "call", ...at, callee: error, args: details, constructs: true } : error;
      return { type: "throw", ...at, value };
    }
    // With fewer arguments it is far more often a method of the project's.
    case "format":
      return args.length > 1 && args[0]?.type === "literal"
        ? send(at, { type: "self", ...at }, "sprintf", args)
        : undefined;
    case "block_given?":
      return context.method ? not(at, isNull(at, variable(at, BLOCK))) : literal(at, false);
    case "__method__":
      return literal(at, context.method?.name ?? null);
    case "__FILE__":
    case "__dir__":
      return intrinsic(at, name);
    case "extend":
      if (args[0]?.type === "self") context.definesOn = "both";
      return undefined;
    case "module_function":
      if (args.length > 0) return undefined;
      context.definesOn = "both";
      return literal(at, null);
    default:
      return undefined;
  }
}

function keyword(syntax: Syntax, context: Context): CallNode["args"][number] {
  const entry = lowerEntry(syntax, context);
  if (entry.type === "spread") return entry;
  const { key, value, start, end } = entry;
  if (key.type === "literal" && typeof key.value === "string")
    return { type: "keyword", start, end, name: key.value, value };
  return { type: "spread", start, end, value: { type: "record", start, end, entries: [entry] }, keywords: true };
}

function blockArgument(syntax: Syntax, context: Context): Node {
  const at = spanOf(syntax);
  const [operand] = childrenOf(syntax);
  return operand ? intrinsic(at, "toBlock", context.lower(operand)) : variable(at, BLOCK);
}

function isConstant(syntax: Syntax): boolean {
  return syntax.type === "constant" || syntax.type === "scope_resolution";
}

function isPlain(argument: CallNode["args"][number] | undefined): argument is Node {
  return argument !== undefined && argument.type !== "spread" && argument.type !== "keyword";
}
