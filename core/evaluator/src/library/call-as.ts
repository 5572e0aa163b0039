// A library may finish what a function of the project only describes, as when it sends the request that one returns.
import type { FunctionNode, Node } from "@suss/syntax";
import { callValue } from "../interpret/calls.js";
import type { Run } from "../run.js";
import { cell, native, rebound } from "../values/make.js";
import { Scope } from "../values/scope.js";
import type { Fn, Val } from "../values/types.js";

const BODY = "%body";

/** Runs `body` as a function of this name that stands where `fn` is written. */
export function callAs(run: Run, fn: Val, name: string, body: () => Val | undefined): Val {
  if (fn.kind !== "function") return body() ?? run.nothing;
  const span = { start: fn.node.start, end: fn.node.end };
  const call: Node = { type: "call", ...span, callee: { type: "name", ...span, name: BODY }, args: [] };
  const node: FunctionNode = {
    type: "function",
    ...span,
    name,
    parameters: [],
    ownSelf: false,
    body: () => ({ type: "return", ...span, value: call }),
  };
  const scope = new Scope(fn.scope, true);
  scope.set(BODY, cell(run, native(run, name, body)));
  return callValue(run, Object.assign(rebound(fn, undefined), { node, scope, member: undefined }), { name, args: [] });
}

/** Such a function has no caller of its own, so its requests are listed wherever it is run. */
export function isCalledAs({ scope }: Fn): boolean {
  return scope.get(BODY) !== undefined;
}
