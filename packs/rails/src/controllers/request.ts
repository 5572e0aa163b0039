import { type Call, type PackContext, type Row, requestPath, type Value } from "@suss/extractor";
import { hook, inflect, names, projectClass, withOptions } from "../calls.js";
import { CONTROLLER } from "./declarations.js";
import { type Endpoint, endpointOf } from "./dispatch.js";
import { raiseError } from "./errors.js";

const PARAMS = "<request>.parameters**";

const PATH_TESTS = "start_with?,starts_with?,include?,match?,=~";

export const requestRows: Row[] = [
  { type: "extends", on: "ActionController.ParameterMissing", base: "KeyError" },
  hook("ActiveSupport.CurrentAttributes.*", currentRecord),
  hook(`${CONTROLLER}().request`, (_, context) => context.role("request")),
  hook(`{${CONTROLLER}(),<request>}.params`, (_, context) => context.get(context.role("request"), "parameters")),
  // The body is a stream, whose methods are not fields.
  hook("<request>.body", (_, context) => context.unknown()),
  hook(`<request>.{path,path_info,fullpath,original_fullpath}.{${PATH_TESTS}}`, askOfPath),
  hook(`${CONTROLLER}().{action_name,controller_name,controller_path}`, ({ name }, context) => routed(name, context)),

  {
    type: "read",
    on: "<request>.parameters.{action,controller}",
    run: (_, name, context) => routed(name === "action" ? "action_name" : "controller_path", context),
  },
  hook("<request>.{get?,post?,put?,patch?,delete?}", ({ name }, context) => {
    const method = methodOf(context);
    return method && context.compare("eq", method, context.literal(name.slice(0, -1).toUpperCase()));
  }),
  hook("<request>.{method,request_method}", (_, context) => methodOf(context)),
  hook(`${PARAMS}.{require,required}`, (call, context) => {
    const values = names(context, ...call.args).map((name) => required(call, name, context));
    return call.args[0]?.kind === "list" ? context.list(values) : values[0];
  }),
  hook(`${PARAMS}.expect`, (call, context) => {
    const { args, options } = withOptions(call, context);
    const values = [...names(context, ...args), ...options.keys()].map((name) => required(call, name, context));
    return values.length === 1 ? values[0] : context.list(values);
  }),
  hook(`${PARAMS}.fetch`, (call, context) => {
    const name = context.string(call.args[0]);
    const hasFallback = call.args.length > 1 || call.keywords?.size || call.block;
    if (name && !hasFallback) return required(call, name, context);
    return call.receiver && call.args[0] && withFallback(call, context.index(call.receiver, call.args[0]), context);
  }),
  hook(`${PARAMS}.{transform_keys,deep_transform_keys}{,!}`, ({ receiver }, context) => {
    context.annotate("http", { fieldsRewritten: true });
    return receiver;
  }),
  hook(`${PARAMS}.{permit,permit!,slice,except,to_h,to_unsafe_h,to_unsafe_hash}`, ({ receiver }) => receiver),
];

/** `Current.user` is taken to hold the model of that name. */
function currentRecord({ receiver, name, args }: Call, context: PackContext): Value | undefined {
  if (!receiver || args.length > 0 || context.nameOf(receiver) !== "Current" || !/^\w+$/.test(name)) return undefined;
  const model = projectClass(context, inflect(context, name, "camelize"));
  return model && context.derive(receiver, name, [], model);
}

function methodOf(context: PackContext): Value | undefined {
  const method = context.fromRoute("request.method", (route) => route.method);
  const isAny = context.truth(context.compare("eq", method, context.literal("*")));
  return isAny || context.isNothing(method) ? undefined : method;
}

function routed(name: string, context: PackContext): Value | undefined {
  if (!endpointOf(context)) return undefined;
  return context.fromRoute(name, ({ data }) => {
    const { action, path } = data as Endpoint;
    if (name === "action_name") return action;
    return name === "controller_name" ? path.replace(/.*\//, "") : path;
  });
}

function required({ receiver, name: method }: Call, name: string, context: PackContext): Value {
  if (!receiver) return context.unknown();
  const value = context.index(receiver, context.literal(name));
  const isInPath =
    context.libraryPath(receiver)?.endsWith(">.parameters") && context.current?.path.includes(`{${name}}`);
  // Rails wraps a flat JSON body in the name of the controller's model, so a client need not send that key.
  const stated = /\bwrap_parameters[ (]+:(\w+)/.exec(context.readText(context.file) ?? "")?.[1];
  const wrapper = stated ?? inflect(context, endpointOf(context)?.path.replace(/.*\//, "") ?? "", "singularize");
  const isWrapper = name === wrapper;
  const isWrapped = context.libraryPath(receiver)?.endsWith(`.parameters.${wrapper}`);
  const isGiven = isWrapper || isWrapped ? context.undecided(`the request has ${name} parameters`) : value;
  return isInPath
    ? value
    : context.branch(
        isGiven,
        () => (method === "fetch" ? value : asPresent(value, context)),
        () => raiseError("ActionController::ParameterMissing", context),
      );
}

/** `require` refuses a blank value as it does a missing one. */
function asPresent(value: Value, context: PackContext): Value {
  for (const test of ["blank?", "empty?"]) context.set(value, test, context.literal(false));
  context.set(value, "present?", context.literal(true));
  return value;
}

function withFallback({ args, keywords, block }: Call, value: Value, context: PackContext): Value {
  const fallback = (): Value =>
    block ? context.call(block, { args: [] }) : (args[1] ?? context.record(keywords ?? []));
  // A hash that is given as the fallback becomes parameters too.
  return args[1]?.kind === "object" || keywords?.size
    ? value
    : context.branch(context.isNull(value), fallback, () => value);
}

/**
 * A filter of the whole application may apply below one path only. Any other use of the path leaves it unknown, since a
 * filter that stored it or redirected to it would run again for each route. A format at its end is as unknown as a query.
 */
function askOfPath({ name, args }: Call, context: PackContext): Value | undefined {
  const path = requestPath(context, { query: true });
  const isWritten = args.every((arg) => arg.kind === "regex" || context.string(arg) !== undefined);
  return path && isWritten ? context.callMethod(path, name, { args }) : undefined;
}
