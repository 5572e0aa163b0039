// A route is named after the code that its author wrote for it, and placed there. A call that takes a function and gives a
// new one is seen to wrap it. These are the wrappers that come about in other ways.

import type { CallNode, FunctionNode, Node } from "@suss/syntax";
import { findCell } from "../interpret/assign.js";
import { wrappedBy } from "../interpret/classes.js";
import { getMember } from "../interpret/members.js";
import { callsIn } from "../library/outlines.js";
import { contains, siteOf, sourceOf, textAt } from "../project/places.js";
import type { Run } from "../run.js";
import { read } from "../values/cells.js";
import type { Fn, Val } from "../values/types.js";

const WRITTEN_PATH = /^[^{]*?\(\s*[fr]?["'`]|\b(url|path):\s*["'`]/;
const MOST_LAYERS = 8;

/** A decorator may register its wrapper itself, and return something else. It is given one function, which the wrapper calls. */
export function decoratedBy(wrapper: Fn): Fn | undefined {
  const { call } = wrapper.frame;
  return call?.args.length === 1 ? calledArgument(wrapper, 0) : undefined;
}

/** Looks through each layer around the handler of a route that is being registered. */
export function findHandlerIn(run: Run, step: Val | undefined): void {
  let layer = step;
  for (let count = 0; layer && count < MOST_LAYERS; count++) {
    if (layer.kind === "function" && !layer.wraps && layer.scope.parent && !isWrittenForOneRoute(run, layer))
      layer.wraps = writtenForIt(layer) ?? forwardedTo(run, layer);
    layer = wrappedBy(layer);
  }
}

/** It stands in the function that registers it, under a path that is spelled out there. */
function isWrittenForOneRoute({ frame, site }: Run, handler: Fn): boolean {
  return handler.frame.fn === frame.fn && WRITTEN_PATH.test(textAt(site.module, site));
}

/** In `defineEndpoint(schema, (input) => …)`, a factory is given a function that is written for this one call. */
function writtenForIt(wrapper: Fn): Fn | undefined {
  const given = wrapper.frame.call?.args ?? [];
  const [only, another] = given.filter(({ kind }) => kind === "function");
  const isInline = only?.kind === "function" && !another && only.node.name === undefined;
  return isInline ? calledArgument(wrapper, given.indexOf(only)) : undefined;
}

function calledArgument(wrapper: Fn, position: number): Fn | undefined {
  const { fn: factory, call } = wrapper.frame;
  const given = call?.args[position];
  const target = factory?.node.parameters[position]?.target;
  if (given?.kind !== "function" || given.node === wrapper.node || target?.type !== "name") return undefined;
  return sourceOf(wrapper).includes(` ${target.name}(`) ? given : undefined;
}

/** The one function from outside that a closure has captured, and calls with its own arguments. */
function forwardedTo(run: Run, wrapper: Fn): Fn | undefined {
  const home = siteOf(wrapper.frame.fn ?? wrapper);
  const targets = callsIn(wrapper.node).flatMap((call) => {
    const callee = forwardingCallee(wrapper, call);
    const target = callee && captured(run, wrapper, callee);
    return target?.kind === "function" && !contains(home, target.frame.module, target.node) ? target : [];
  });
  return new Set(targets).size === 1 ? targets[0] : undefined;
}

function forwardingCallee(wrapper: Fn, { callee, args, end }: CallNode): Node | undefined {
  const [first, second] = namesOfParameters(wrapper.node);
  const isApplied = callee.type === "member" && callee.name === "apply";
  const given = args.slice(isApplied ? 1 : 0).map((arg) => nameOf(arg.type === "spread" ? arg.value : arg));
  if (first === undefined || given[0] !== first) return undefined;
  if (wrapper.node.parameters[0]?.kind === "rest") return isApplied ? callee.object : callee;
  // A handler that goes on to answer for itself has only asked a guard.
  const goesOn = sourceOf(wrapper).includes(`${second}.`, end - wrapper.node.start);
  return second !== undefined && given[1] === second && !goesOn ? callee : undefined;
}

/** What a variable of an enclosing function or loop holds, or one of its members. */
function captured(run: Run, { scope, frame }: Fn, callee: Node): Val | undefined {
  const name = nameOf(callee.type === "member" ? callee.object : callee);
  const cell = name === undefined ? undefined : findCell(scope, name);
  if (!cell || cell === frame.module.scope.get(name ?? "")) return undefined;
  const held = read(run, cell);
  if (callee.type !== "member") return held;
  return held.kind === "object" || held.kind === "module" ? getMember(run, held, callee.name) : undefined;
}

function namesOfParameters({ parameters }: FunctionNode): (string | undefined)[] {
  return parameters.map(({ target }) => (target.type === "name" ? target.name : undefined));
}

function nameOf(node: CallNode["args"][number]): string | undefined {
  return node.type === "name" ? node.name : undefined;
}
