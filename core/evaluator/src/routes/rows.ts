import type { Row, Step } from "@suss/extractor";
import type { Context } from "../library/context.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { isNothing, list, literal, stringOf } from "../values/make.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { forwardedTo } from "./forwarders.js";
import { prefixesOf } from "./paths.js";
import { makeScope, viewOf } from "./registry.js";
import { servingMiddleware } from "./unread.js";

/** The name of a `next` that an error can be passed to. */
export const TAKES_ERRORS = "next(error)";
const ROOT_PATH = literal("");

export function applyRouterRow(run: Run, context: Context, row: Row, call: Args): Val | undefined {
  const { receiver } = call;
  if (row.type === "router")
    return context.router({ prefix: context.pick(call, row.prefix), application: row.application });
  if (row.type === "middleware") return libraryMiddleware(context, row, call);
  const view = viewOf(receiver);
  if (!receiver || !view) return undefined;
  switch (row.type) {
    case "route":
      return addRoute(context, row, call, receiver);
    case "use": {
      const [first, ...rest] = call.args;
      const prefixes = first?.kind === "regex" ? prefixesOf(first)?.map(literal) : undefined;
      const path = prefixes ? list(run, prefixes) : first && isPath(first, rest) ? first : undefined;
      for (const each of flatten(path ? rest : call.args)) {
        const child = forwardedTo(run, each) ?? each;
        if (context.isRouter(child)) context.mount(receiver, child, { path });
        else context.use(receiver, stepOf(context, each, call), path);
      }
      return receiver;
    }
    case "scope":
      return makeScope(view, context.kind(row.kind ?? "router") as Unknown, context.pick(call, row.path) ?? ROOT_PATH);
    case "catch": {
      const classes = context.pick(call, row.classes);
      context.use(receiver, { fn: context.pick(call, row.handler), catches: classes ? flatten([classes]) : [] });
      return receiver;
    }
    default:
      return undefined;
  }
}

function addRoute(context: Context, row: Extract<Row, { type: "route" }>, call: Args, receiver: Val): Val | undefined {
  const view = viewOf(receiver);
  const picked = context.pick(call, row.path);
  const position = Number.parseInt(row.path ?? "", 10) || 0;
  const hasPath = picked !== undefined && (row.decorates || isPath(picked, call.args.slice(position + 1), true));
  const path = hasPath ? picked : ((row.path ? view?.lastPath : undefined) ?? ROOT_PATH);
  const names = flatten([context.pick(call, row.method ?? "$name") ?? literal("get")]).map(stringOf);
  const methods = names.map((name) => (name === undefined || /^(all|any)$/i.test(name) ? "*" : name.toUpperCase()));
  const add = (given: readonly Val[]): void =>
    context.route(receiver, { methods, path, steps: given.map((each) => stepOf(context, each, call)) });
  if (row.decorates) {
    return context.native(call.name, ({ args }) => {
      add(args.slice(0, 1));
      return args[0];
    });
  }
  const steps = flatten([...call.args.slice(hasPath ? position + 1 : 0), ...(call.block ? [call.block] : [])]);
  if (steps.length === 0) return undefined;
  if (view) view.lastPath = path;
  // A router that is given as a handler sees the whole path.
  const last = steps.at(-1) as Val;
  if (context.isRouter(last) && context.pack.provider?.dispatch === "chain") context.mount(receiver, last);
  else add(steps);
  return receiver;
}

function stepOf(context: Context, fn: Val, { args }: Args): Step {
  const { dispatch, errorParameters } = context.pack.provider ?? {};
  const arity = fn.kind === "function" ? fn.node.parameters.length - (fn.bound?.args.length ?? 0) : 0;
  if (dispatch === "chain" && arity === errorParameters?.length) return { fn, catches: [] };
  return args.every((arg) => !isAlternativeIn(arg, fn)) ? { fn } : { fn, optional: true };
}

/** Whether a step is given only under a condition, as in `isClosed ? refuse : pass`. */
function isAlternativeIn(given: Val, step: Val): boolean {
  if (given.kind === "list") return given.items.some(({ value }) => isAlternativeIn(value, step));
  const holdsIt = alternatives(given).map((each) => flatten([each]).includes(step));
  return holdsIt.includes(true) && holdsIt.includes(false);
}

function flatten(values: readonly Val[]): Val[] {
  return values
    .flatMap(alternatives)
    .flatMap((each) =>
      each.kind === "list" ? flatten(each.items.map(({ value }) => value)) : isNothing(each) ? [] : [each],
    );
}

/** An unknown is a path when steps follow it and it does not look like one of them. */
function isPath(value: Val, following: readonly Val[], isExpected = false): boolean {
  const options = flatten([value]);
  if (options.some((each) => stringOf(each) !== undefined || each.kind === "text" || each.kind === "regex"))
    return true;
  // A reader of settings may give a switch or a number for other keys. No step is either.
  if (following.length > 0 && options.some(({ kind }) => kind === "literal")) return true;
  const [first] = options;
  if (first?.kind !== "unknown" || following.length === 0 || viewOf(first)) return false;
  if (first.variable !== undefined || first.initial !== undefined) return true;
  return isExpected ? !(first.access && first.madeBy) : !first.madeBy && following.some(viewOf);
}

function libraryMiddleware(context: Context, row: Extract<Row, { type: "middleware" }>, { name }: Args): Val {
  const middleware = context.native(name, ({ args }) => {
    const next =
      args.find((arg) => arg.kind === "native" && (arg.central || arg.name === "next")) ?? args.find(isCallback);
    const fail = (status: number): Val => {
      const error = context.error(row.error ?? "global.Error", { status });
      context.set(error, "name", literal(row.error?.replace(/^.*\./, "") ?? "Error"));
      for (const field of ["status", "statusCode"]) context.set(error, field, literal(status));
      const takesErrors =
        next?.kind === "native" ? next.name === TAKES_ERRORS : context.pack.provider?.dispatch === "chain";
      return next && takesErrors ? context.call(next, { args: [error] }) : context.raise(error);
    };
    const failures = [
      ...(row.responds ?? []).map((status) => ({
        status,
        fail: () => void context.respond({ status, shape: { type: "unknown" } }),
      })),
      ...(row.raises ?? []).map((status) => ({ status, fail: () => fail(status) })),
    ];
    const from = (at: number): Val | undefined => {
      const failure = failures[at];
      if (!failure) return next && context.call(next, { args: [] });
      return context.branch(context.undecided(`${name} answers ${failure.status}`), failure.fail, () => from(at + 1));
    };
    return from(0);
  });
  if (row.serves) servingMiddleware.set(middleware, row.serves);
  return middleware;
}

/** A project may call middleware itself, with a function of its own in place of `next`. */
function isCallback({ kind }: Val): boolean {
  return kind === "function";
}
