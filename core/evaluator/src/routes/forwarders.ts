// Middleware that only hands the request to a router, or to other middleware.
import type { CallNode, Node } from "@suss/syntax";
import { declaredBy } from "../interpret/declared-types.js";
import { getMember } from "../interpret/members.js";
import { awaited } from "../interpret/promises.js";
import { callsIn, nodesIn } from "../library/outlines.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Fn, Val } from "../values/types.js";
import { viewOf } from "./registry.js";

/** In characters. It saves lowering the body of every middleware at set-up. */
const LONGEST_FORWARDER = 200;
const LOADS = /\b(import|require)\(/;

export function forwardedTo(run: Run, fn: Val): Val | undefined {
  if (fn.kind !== "function" || fn.node.parameters.length < 2) return undefined;
  return calledAtOnce(run, fn) ?? handedOnTo(run, fn);
}

/** What a function such as `(req, res, next) => routes(req, res, next)` stands for. */
function calledAtOnce(run: Run, fn: Fn): Val | undefined {
  if (fn.node.end - fn.node.start > LONGEST_FORWARDER) return undefined;
  const body = fn.node.body();
  const [statement, before, ...others] = body.type === "block" ? body.body.toReversed() : [body];
  const call = statement?.type === "return" ? statement.value : statement;
  if (others.length > 0 || call?.type !== "call") return undefined;
  const callee = before ? loadedBy(before, call.callee) : call.callee;
  return callee && isFixed(callee) && forwards(fn, call) ? declaredBy(run, fn, callee)?.() : undefined;
}

/** What a longer function may hand the request to: the router that its factory was given, or the one module that is loaded. */
function handedOnTo(run: Run, fn: Fn): Val | undefined {
  const given = fn.frame.call?.args ?? [];
  const source = [fn, ...given].find((each) => each.kind === "function" && LOADS.test(sourceOf(each)));
  const router = given.find((each) => viewOf(each) !== undefined);
  const callees = source || router ? callsIn(fn.node).filter((call) => forwards(fn, call)) : [];
  if (callees.length > 0 && source?.kind === "function") return loadedIn(run, source);
  return callees.some(({ callee }) => callee.type === "name" && declaredBy(run, fn, callee)?.() === router)
    ? router
    : undefined;
}

function loadedIn(run: Run, fn: Fn): Val | undefined {
  const [load, another] = nodesIn(fn.node).filter(isLoad);
  const loaded = another ? undefined : declaredBy(run, fn, load)?.();
  const module = loaded && awaited(run, loaded);
  return module?.kind === "module" ? getMember(run, module, "default") : module;
}

function isLoad(node: Node): boolean {
  if (node.type === "intrinsic") return node.name === "dynamicImport" || node.name === "require";
  return node.type === "call" && node.callee.type === "name" && node.callee.name === "require";
}

function forwards({ node: { parameters } }: Fn, { args }: CallNode): boolean {
  const given = args.map((arg) => (arg.type === "name" ? arg.name : "?"));
  return given.join() === parameters.map(({ target }) => (target.type === "name" ? target.name : "")).join();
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
