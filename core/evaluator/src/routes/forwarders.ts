// Middleware that only hands the request to a router, or to other middleware.
import type { Node } from "@suss/syntax";
import { declaredBy } from "../interpret/declared-types.js";
import type { Run } from "../run.js";
import type { Val } from "../values/types.js";

const LONGEST_FORWARDER = 200;

/** What a function such as `(req, res, next) => routes(req, res, next)` stands for. */
export function forwardedTo(run: Run, fn: Val): Val | undefined {
  if (fn.kind !== "function" || fn.node.parameters.length < 2 || fn.node.end - fn.node.start > LONGEST_FORWARDER)
    return undefined;
  const body = fn.node.body();
  const [statement, before, ...others] = body.type === "block" ? body.body.toReversed() : [body];
  const call = statement?.type === "return" ? statement.value : statement;
  if (others.length > 0 || call?.type !== "call") return undefined;
  const callee = before ? loadedBy(before, call.callee) : call.callee;
  const given = call.args.map((arg) => (arg.type === "name" ? arg.name : "?"));
  const taken = fn.node.parameters.map(({ target }) => (target.type === "name" ? target.name : ""));
  return callee && isFixed(callee) && given.join() === taken.join() ? declaredBy(run, fn, callee)?.() : undefined;
}

/** What a statement such as `const routes = require(path)` gives to the variable that is then called. */
function loadedBy(statement: Node, callee: Node): Node | undefined {
  if (statement.type !== "assign" || statement.target.type !== "name" || callee.type !== "name") return undefined;
  return statement.target.name === callee.name && statement.value.type !== "name" ? statement.value : undefined;
}

/** A variable, or a module that is loaded on the first request, as in `require("./routes").router`. */
function isFixed(node: Node): boolean {
  if (node.type === "member") return node.object.type !== "name" && isFixed(node.object);
  if (node.type !== "call")
    return node.type === "name" || (node.type === "intrinsic" && node.args[0]?.type === "import");
  const { callee, args } = node;
  if (callee.type !== "name") return false;
  return args.every(({ type }) => type === "literal" || (type === "name" && callee.name === "require"));
}
